import pytest

import purport
from purport.grammar.generation import generate

JSGF = "#JSGF V1.0;\ngrammar app;\n"


def accepted(app, *texts):
    return [text for text in texts if app.parse(text).accepted]


def meaning(app, text):
    result = app.parse(text)
    return result.intent, result.slots


def test_the_sample_grammars_accept_their_own_sentences(data):
    files = sorted((data / "formats" / "jsgf").glob("*/*.gram"))
    assert files
    for file in files:
        app = purport.load(file)
        sentences = generate(app.grammar, 0)
        texts = [text for _ in range(10) if (text := " ".join(next(sentences).words))]
        assert accepted(app, *texts, "no such thing") == texts


def test_jsgf_operators_and_public_rules(write):
    rules = """public <a> = /2/ go+ "New York" | /0/ never | /1/ <b>* stop;
        <b> = [very] fast; public <c> = help <NULL> | no <VOID>;"""
    app = purport.load(write(JSGF + rules, "app.gram"))
    good = ["go go new york", "stop", "very fast fast stop", "help"]
    assert accepted(app, *good, "never", "fast", "no", "new york") == good


@pytest.mark.parametrize(
    "text",
    [
        JSGF + "public <a> = sleep /5/ tight;",
        JSGF + "public <a> = /2/ sleep /.5/ (tight | well) /1e-3/ now* | /1/ rest;",
        JSGF + "public <a> = sleep <how so>;;\n# a remark\nprivate <how so> = tight;",
        JSGF + "public <a> = sleep <b>; <b> = tight; <b> = loose;",
        "// mine\n/* too */\n#JSGF V1.1\n UTF-8 en_US;\ngrammar a; public <a> = sleep tight;",
    ],
)
def test_jsgf_as_pocketsphinx_reads_it(write, text):
    path = write(text, "app.gram")
    assert accepted(purport.load(path), "sleep tight", "sleep loose") == ["sleep tight"]
    peer = pytest.importorskip("pocketsphinx").Decoder(lm=None).read_jsgf(str(path))
    assert peer.accept("sleep tight")
    assert not peer.accept("sleep loose")


def test_jsgf_tags(write):
    rules = r"public <a> = (turn on | start) {On} <what>; <what> = fan {a\}b} | lamp;"
    app = purport.load(write(JSGF + rules, "app.jsgf"))
    assert meaning(app, "start fan") == ("On", {"what": "a}b"})


@pytest.fixture
def importing(write, tmp_path):
    (tmp_path / "shop").mkdir()
    write("#JSGF V1.0; grammar shop.tea; public <kind> = green; <own> = x;", "shop/tea.gram")
    write("#JSGF V1.0; grammar cups; public <kind> = big; public <cup> = mug;", "cups.jsgf")
    return lambda text: purport.load(write(JSGF + text, "app.jsgf"))


@pytest.mark.parametrize(
    "text",
    [
        "import <shop.tea.kind>; import <cups.cup>; public <a> = <kind> <cup>;",
        "import <shop.tea.*>; import <cups.*>; public <a> = <tea.kind> <cup>;",
        "import <cups.*>; public <a> = <kind> <cup>; <kind> = <shop.tea.kind>;",
    ],
)
def test_jsgf_imports(importing, text):
    assert accepted(importing(text), "green mug", "big mug", "mug") == ["green mug"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("import <shop.tea.*>; import <cups.*>; public <a> = <kind>;", "more than once"),
        ("import <shop.tea.own>; public <a> = <own>;", "private"),
        ("import <pots.*>; public <a> = <pot>;", "there is no file"),
        ("public <a> = <b>;", "app.jsgf:3: the rule 'b' is not defined"),
        ("<a> = go;", "no public rule"),
        ("public <a> = go | ;", "app.jsgf:3: cannot read"),
    ],
)
def test_jsgf_faults_are_named(importing, text, message):
    with pytest.raises(purport.PurportError, match=message):
        importing(text)


def test_gsl(write):
    write('City [boston {return(BOS)} (new york)~2 {return("New York")}]', "cities.gsl")
    text = """
        ;GSL2.0
        #include "cities.gsl"
        .Travel [
          (?please~.1 fly Leg:leg) {<intent fly> <to $leg.to> <stops 0>}  ; a comment
          (say (+[ah oh]) {<noise $string>})~0.2
          (dtmf-1 *dtmf-pound) {<intent key>}
        ]
        Leg (to City:c) {return([<to $c>])}
    """
    app = purport.load(write(text, "app.gsl"))
    assert meaning(app, "please fly to new york") == ("fly", {"to": "New York", "stops": 0})
    assert meaning(app, "say ah oh") == (None, {"noise": "ah oh"})
    assert meaning(app, "1 # #") == ("key", {})
    assert accepted(app, "boston", "say", "fly to boston") == ["fly to boston"]


def test_gsl_may_be_one_bare_expression(write):
    app = purport.load(write("[yes (of course)] {<answer true>}", "app.gsl"))
    assert meaning(app, "of course") == (None, {"answer": True})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no rules"),
        (".Main (go Far)", "'Far' is not defined"),
        (".Main (go\nfar", "app.gsl:2: more must follow"),
        (".Main Two:n {<n add($n 1)>} Two two", "Commands may be"),
        (".Main go {<n $n>}", "does not use"),
    ],
)
def test_gsl_faults_are_named(write, text, message):
    with pytest.raises(purport.PurportError, match=message):
        purport.load(write(text, "app.gsl"))
