import pytest

import purport

HEADER = "#ABNF 1.0;\nlanguage en;\nroot $main;\n"
SCRIPTS = "tag-format <semantics/1.0>;\n"
SIZE = '$size = small {out="S"} | large {out="L"}; $city = boston | new york;'


@pytest.fixture
def load(write):
    return lambda rules: purport.load(write(HEADER + rules, "app.gram"))


def meaning(app, text):
    result = app.parse(text)
    assert result.accepted
    return result.intent, result.slots


@pytest.mark.parametrize(
    ("rule", "text", "intent", "slots"),
    [
        ('go {out.intent="Go"; out.fast=true; out.n=-2.5}', "go", "Go", {"fast": True, "n": -2.5}),
        ('go {out="Go"}', "go", "Go", {}),
        ("go {out=3}", "go", None, {"value": 3}),
        (
            "$size {out.a=rules.size} $size {out.b=rules.size}",
            "small large",
            None,
            {"a": "S", "b": "L"},
        ),
        ("$size $size {out.a=rules.size}", "small large", None, {"a": "L"}),
        ("$size {out.a=rules.size; out['b']=rules.latest()}", "small", None, {"a": "S", "b": "S"}),
        ("$size {out.a=meta.size.text}", "small", None, {"a": "small"}),
        ("to $city {out.to=rules.city}", "to New York", None, {"to": "New York"}),
        ("to $city {out.all=meta.current().text}", "to boston", None, {"all": "to boston"}),
        ("$size {out.intent=rules.size}", "large", "L", {}),
        ("please $size", "please large", "L", {}),
        ("[$size] tea {out.a=rules.size}", "tea", None, {}),
        ('{out.a="M"} [$size {out.a=rules.size}] tea', "tea", None, {"a": "M"}),
        ('{out.a="M"} [$size {out.a=rules.size}] tea', "large tea", None, {"a": "L"}),
        ("($size {out.a=rules.size})<1->", "small small large", None, {"a": "L"}),
        ("go {out.a=1} {out=new Object(); out.b=2}", "go", None, {"b": 2}),
        ("go {out.a=1; out.a=undefined}", "go", None, {}),
        (
            "$size {!{ out = {intent: 'Buy', cup: {size: rules.size}} }!}",
            "small",
            "Buy",
            {"cup.size": "S"},
        ),
        ("$size {$.a = $size; // as in the drafts\n}", "small", None, {"a": "S"}),
        (r'go {out.a="it\'s \u00e9"}', "go", None, {"a": "it's é"}),
    ],
)
def test_assignments(load, rule, text, intent, slots):
    assert meaning(load(f"{SCRIPTS}$main = {rule}; {SIZE}"), text) == (intent, slots)


def test_objects_pass_through_rules_and_unused_values_leave_no_trace(load):
    app = load(
        SCRIPTS
        + SIZE
        + """
        $main = $cup {out=rules.cup; out.intent="Buy"} [not $cup]
              | two $cup {out.first=rules.cup} $cup {out.last=rules.cup.size};
        $cup = $size cup {out.size=rules.size; out.intent="Cup"};"""
    )
    assert meaning(app, "small cup not large cup") == ("Buy", {"size": "S"})
    slots = {"first.size": "S", "first.intent": "Cup", "last": "L"}
    assert meaning(app, "two small cup large cup") == (None, slots)


def test_a_slot_spans_the_words_of_the_rule_that_gives_its_value(load):
    rules = "$main = $to {out.to=rules.to} $size {out.size=rules.size}; $to = to $city;"
    result = load(SCRIPTS + SIZE + rules).parse("to new york large")
    assert result.slots == {"to": "new york", "size": "L"}
    assert result.spans == [(3, 11, "to"), (12, 17, "size")]


@pytest.mark.parametrize("declaration", ["", "tag-format <semantics/1.0-literals>;"])
def test_literals_are_the_intent_of_a_sentence_and_slots_in_its_parts(load, declaration):
    rules = '$main = $paint | stop {Stop}; $paint = paint $color {Paint}; $color = red {"R"} | tan;'
    app = load(declaration + rules)
    assert meaning(app, "stop") == ("Stop", {})
    assert meaning(app, "paint red") == ("Paint", {"color": "R"})
    assert meaning(app, "paint tan") == ("Paint", {})


def test_undeclared_tags_may_be_scripts_or_plain_pairs(load):
    app = load("$main = $color {out.color=rules.color} {intent=Paint}; $color = red {R};")
    assert meaning(app, "red") == ("Paint", {"color": "R"})


def test_plain_pairs_reach_the_sentence_from_any_rule(load):
    app = load("$main = $a $b; $a = {size=M} [big {size=L}] tea; $b = hot {heat=90};")
    assert meaning(app, "big tea hot") == (None, {"size": "L", "heat": 90})


@pytest.mark.parametrize("declaration", ["", SCRIPTS])
@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("out = rules.size * 2", "never run"),
        ("out -= rules.size", "never run"),
        ("out.a = rules.main + 1", "only for rules with up to"),
        ("out.a = rules.szie + 1", "Did you mean 'size'"),
        ("if (rules.size) out.a = 1", "never run"),
        ("out.a = rules.size.toLowerCase()", "cannot follow"),
        ("out.a = out.b", "cannot follow"),
        ("out.a = 010", "never run"),
        ("require('fs').unlinkSync('a')", "never run"),
        ("out.a = rules.szie", "Did you mean 'size'"),
        ("out.intent = rules.city", "fixed name"),
        ("out.a = rules.main; out.b = 1", "nest more than"),
        ("/*purport Close []*/", "not a tag that Purport writes"),
        ('/*purport Add ["x"]*/', "not a tag that Purport writes"),
    ],
)
def test_a_script_that_is_not_understood_is_refused(load, declaration, script, message):
    with pytest.raises(purport.PurportError, match=rf"app.gram:\d: .*{message}"):
        load(f"{declaration}{SIZE}\n$main = $size $city [$main] {{{script}}};")


NUMBERS = "$tens = twenty {out=20} | thirty {out=30}; $ones = one {out=1} | two {out=2};"


@pytest.mark.parametrize(
    ("main", "text", "meant"),
    [
        ('$city {out = "to_" + rules.city}', "new york", ("to_new york", {})),
        ('$size $city {out.a = rules.city + "/" + rules.size}', "large boston", {"a": "boston/L"}),
        ("$tens $ones {out.a = rules.tens + rules.ones}", "thirty two", {"a": 32}),
        ('$tens $ones {out.a = "" + rules.tens + rules.ones}', "thirty two", {"a": "302"}),
        ("$tens {out.a = rules.tens} [$ones {out.a += rules.ones}]", "twenty one", {"a": 21}),
        ("$tens {out.a = rules.tens} [$ones {out.a += rules.ones}]", "twenty", {"a": 20}),
        ("$tens [$ones] {out.a = rules.tens + rules.ones; out.b = 1}", "twenty", {"b": 1}),
        ('$pin {out.a = "#" + rules.pin}', "two one two", {"a": "#212"}),
        ('$size {out.a = meta.size.text + "r"} go<1->', "large go go", {"a": "larger"}),
        (
            "$cup {out.a = rules.cup.size + 1; out.b = rules.cup.n}",
            "small cup",
            {"a": "S1", "b": 3},
        ),
    ],
)
def test_sums_and_joined_strings(load, main, text, meant):
    more = '$pin = {out = ""} ($ones {out += rules.ones})<1-4>; '
    more += "$cup = $size cup {out.size = rules.size; out.n = 3};"
    app = load(f"{SCRIPTS}{SIZE}{NUMBERS}{more} $main = {main};")
    assert meaning(app, text) == (meant if isinstance(meant, tuple) else (None, meant))


def test_many_optional_slots_cost_no_more_than_their_sum(load):
    slots = " ".join(f"[a $size {{out.s{n}=rules.size}}]" for n in range(30))
    assert len(load(f"{SIZE} $main = go {slots};").grammar.rules) < 300


def test_too_many_overwritten_slots_are_refused(load):
    slots = " | ".join(f"$size {{out.s{n}=rules.size}}" for n in range(30))
    with pytest.raises(purport.PurportError, match="too many cases"):
        load(f"{SIZE} $main = ({slots})<1->;")
