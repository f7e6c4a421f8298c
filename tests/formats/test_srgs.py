import json
import math

import pytest

import purport
from purport.grammar.generation import generate

HEADER = "#ABNF 1.0 UTF-8;\nlanguage en-US;\nroot $main;\n"
XML = '<grammar xmlns="http://www.w3.org/2001/06/grammar" version="1.0" xml:lang="en" root="main">'
# The first four need a rule besides the root to be active, and the last two a vendor's element.
KNOWN_TO_DIFFER = {
    "conformance-3.gram-2",
    "conformance-3.grxml-2",
    "conformance-4.gram-2",
    "conformance-4.grxml-2",
    "conformance-5.grxml-1",
    "conformance-5.grxml-2",
}


@pytest.fixture
def abnf(write):
    return lambda rules, header=HEADER: purport.load(write(header + rules, "app.gram"))


@pytest.fixture
def grxml(write):
    return lambda rules, before="": purport.load(
        write(f"{before}{XML}{rules}</grammar>", "a.grxml")
    )


def accepted(app, *texts):
    return [text for text in texts if app.parse(text).accepted]


@pytest.mark.parametrize("strategy", ["auto", "grammar"])
def test_the_conformance_cases_agree(data, strategy):
    folder, differing = data / "formats" / "srgs", set()
    for line in (folder / "cases.jsonl").read_text(encoding="utf-8").splitlines():
        case = json.loads(line)
        try:
            app = purport.load(folder / case["grammar"], strategy=strategy)
            is_accepted = app.parse(case["text"]).accepted
        except purport.PurportError:
            is_accepted = False
        if is_accepted == (case["expected"] == "REJECT"):
            differing.add(case["id"])
    assert differing == KNOWN_TO_DIFFER


def test_only_the_root_is_a_sentence_and_without_one_each_public_rule_is(abnf):
    rules = "public $main = go $way; public $way = left; $hidden = stop;"
    assert accepted(abnf(rules), "go left", "left", "stop") == ["go left"]
    rootless = abnf(rules, "#ABNF 1.0;\nlanguage en;\n")
    assert accepted(rootless, "go left", "left", "stop") == ["go left", "left"]


@pytest.mark.parametrize(
    ("repeat", "counts"),
    [
        ("<0>", [0]),
        ("<2>", [2]),
        ("<1-3 /0.9/>", [1, 2, 3]),
        ("<2->", [2, 3, 4]),
        ("<0-1 /1.0/>", [0, 1]),
        ("<0- /.0/>", [0, 1, 2, 3, 4]),
        ("<2><2>", [4]),
    ],
)
def test_repeats(abnf, repeat, counts):
    app = abnf(f"$main = go far{repeat};")
    assert [n for n in range(5) if app.parse("go" + " far" * n).accepted] == counts


def test_repeats_are_not_multiplied_out(abnf):
    app = abnf("$main = ((go | stop)<1-100> now)<1-100>;")
    assert len(app.grammar.rules) < 250
    assert accepted(app, "go stop now go now", "now") == ["go stop now go now"]


def test_weights_and_repeat_probabilities_are_kept(abnf):
    sentences = generate(abnf("$main = (/3/ red | blue) please<0-1 /0.1/>;").grammar, 0)
    drawn = [next(sentences).words for _ in range(2000)]
    assert math.isclose(sum("red" in words for words in drawn) / 2000, 0.75, abs_tol=0.04)
    assert math.isclose(sum("please" in words for words in drawn) / 2000, 0.1, abs_tol=0.03)


def test_garbage_is_any_words_or_none(abnf):
    app = abnf("$main = $GARBAGE help;")
    assert accepted(app, "help", "oh dear help", "help me") == ["help", "oh dear help"]


@pytest.mark.parametrize(
    "rules",
    [
        "$main = [$main and] go;",
        "$main = $main and go | go;",
        "$main = [and] $main | ([go] [and])<0-> go;",
        "$main = $other | go; $other = $main | go and go | $VOID;",
    ],
)
def test_recursion_and_empty_loops_end(abnf, rules):
    assert accepted(abnf(rules), "go and go", "go and") == ["go and go"]


def test_keys_are_typed_or_named(abnf):
    app = abnf('$main = 1 ("#" | star 2);', "#ABNF 1.0;\nmode dtmf;\nroot $main;\n")
    texts = ["1 #", "one pound", "1 * 2", "one star two"]
    assert accepted(app, *texts, "1", "1 2", "2 #") == texts


@pytest.mark.parametrize("encoding", ["UTF-8", "UTF-16", "Shift_JIS", "EUC-JP"])
def test_the_declared_encoding_is_used(write, encoding):
    xml = f'<?xml version="1.0" encoding="{encoding}"?>{XML}<rule id="main">はい</rule></grammar>'
    text = f"#ABNF 1.0 {encoding};\r\nlanguage ja;\r\npublic $main = はい;"
    for content, name in [(xml, "a.grxml"), (text, "a.gram")]:
        app = purport.load(write(content.encode(encoding), name))
        assert accepted(app, "はい", "いいえ") == ["はい"]


def test_a_word_in_the_wrong_encoding_is_refused(write):
    with pytest.raises(purport.PurportError, match=r"a.gram:4: .* Save the file as UTF-8"):
        purport.load(write(f"{HEADER}$main = café;".encode("latin-1"), "a.gram"))


def test_files_may_refer_to_each_other_and_an_edit_takes_effect(write, abnf):
    other = XML + '<rule id="main">{} <item repeat="0-1"><ruleref uri="app.gram"/></item></rule>'
    for word in ("left", "right"):
        write(other.format(word) + "</grammar>", "two words.grxml")
        app = abnf("$main = go $<two%20words.grxml>~<application/srgs+xml>;")
        assert accepted(app, "go left go left", "go right go right") == [f"go {word} go {word}"]


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ("$main = $mian;", "app.gram:4: the rule 'mian' is not defined. Did you mean 'main'"),
        ("$main = a;\n$main = b;", "app.gram:5: .* already defined on line 4"),
        ("$main = a\n$b = c;", "app.gram:5: cannot read this"),
        ("$main = a", "app.gram:4: more must follow"),
        ("$main = a+;", "write repeats as"),
        ("$other = a;", "'main' is not defined"),
        ("$main = a<3-2>;", "not a count of repeats"),
        ("$main = a<1001>;", "up to 1,000"),
        ("$main = a<1- /2/>;", "over 1"),
        ("$main = /much/ a | b;", "not a weight"),
        ("$main = $VOID | a $main;", "no sentence can match"),
        ("$main = $<missing.gram>;", "there is no file"),
        ("$main = $<.>;", "there is no file"),
        ("$main = $<%00>;", "there is no file"),
        ("$main = $<builtin:digits>;", "not a local file"),
        ("$main = $<http://grammars.invalid/a.gram>;", "not a local file"),
        ("$main = $<//grammars.invalid/a.gram>;", "not a local file"),
        pytest.param("$main = " + "[" * 9999 + "a" + "]" * 9999 + ";", "nested", id="deep"),
    ],
)
def test_faults_are_named(abnf, rules, message):
    with pytest.raises(purport.PurportError, match=message):
        abnf(rules)


@pytest.mark.parametrize(
    ("before", "rules", "message"),
    [
        ('<!DOCTYPE grammar [<!ENTITY a "go">]>', '<rule id="main">&a;</rule>', "never expanded"),
        ('<!DOCTYPE grammar [<!ENTITY a SYSTEM "a.txt">]>', "", "never expanded"),
        ('<!DOCTYPE grammar SYSTEM "a.dtd">', '<rule id="main">go &a;</rule>', "never expanded"),
        ("", '<rule id="main">\nfish & chips</rule>', "a.grxml:2:7: invalid XML"),
        ("", '<rule id="main"><one-of>go</one-of></rule>', "cannot hold the text 'go'"),
        ("", '<rule id="main"><ruleref/></rule>', "needs either a uri"),
        ("", '<rule id="main"><optional>go</optional></rule>', "no part of an SRGS rule"),
        pytest.param("", "<item>" * 9999, "nested more than", id="deep"),
    ],
)
def test_faults_in_xml_are_named(grxml, before, rules, message):
    with pytest.raises(purport.PurportError, match=message):
        grxml(rules, before)


def test_xml_text_is_joined_across_references_and_comments(grxml):
    app = grxml('<rule id="main">fi&#115;h &amp; ch<!-- so -->ips <token>to go</token></rule>')
    assert app.parse("fish and chips to go").accepted


def test_a_file_past_the_limit_is_refused(write):
    with pytest.raises(purport.PurportError, match="up to 16 MB"):
        purport.load(write(HEADER.encode() + b" " * 2**24, "a.gram"))
