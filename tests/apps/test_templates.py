import itertools
import json

import pytest
from hassil import parse_sentence
from hassil.sample import sample_sentence
from hypothesis import given, settings
from hypothesis import strategies as st

import purport
from purport.errors import Location
from purport.formats.source import Source
from purport.formats.templates import read_template
from purport.grammar.cfg import Ref


def test_the_result_of_a_typed_command(coffee):
    text = "Can I get a 12 ounce Caffè Latte at 85°, please?"
    result = purport.load(coffee, strategy="grammar").parse(text)
    assert (result.accepted, result.intent, result.text) == (True, "order", text)
    assert result.slots == {"size": "twelve ounce", "drink": "latte", "degrees": 85}
    assert [(text[start:end], slot) for start, end, slot in result.spans] == [
        ("12 ounce", "size"),
        ("Caffè Latte", "drink"),
        ("85", "degrees"),
    ]
    assert result.confidence == 1


@pytest.mark.parametrize(
    "text", ["", "?!", "a large pizza", "a latte latte", "how much is a latte"]
)
def test_a_rejection_has_no_meaning(coffee, text):
    result = purport.load(coffee, strategy="grammar").parse(text)
    assert (result.accepted, result.intent, result.slots, result.spans) == (False, None, {}, [])
    assert result.text == text
    assert result.reason


def test_a_reject_wins_over_a_template(templates):
    app = templates("open {thing}", lists={"thing": ["door", "safe"]}, reject=["open safe"])
    assert app.parse("open door").accepted
    assert not app.parse("open safe").accepted


def test_of_equal_meanings_the_first_written_is_only_the_guess(write):
    app = purport.load(write("intents: {z: {templates: [stop]}, a: {templates: [stop]}}"))
    result = app.parse("stop")
    assert [hypothesis.intent for hypothesis in result.nbest] == ["z", "a"]
    assert (result.reason, result.guess.intent) == ("unsure", "z")
    assert result.confidence == pytest.approx(0.5)


def test_recursive_rules_give_every_value(templates):
    for rule in ("{item} [and <items>]", "[<items> and] {item}", "(<items> and <items>|{item})"):
        app = templates("buy <items>", rules={"items": rule}, lists={"item": ["tea", "jam", "oil"]})
        result = app.parse("buy oil and tea and jam and tea")
        assert result.commands == [purport.Command("go", {"item": ["oil", "tea", "jam", "tea"]})]
        assert result.slots == {"item": "oil"}


def test_slot_names_inline_ranges_and_built_in_lists(templates):
    app = templates("move {room:to} by {0..50,10:step}% {number:n} times", lists={"room": ["hall"]})
    assert app.parse("move hall by 20% 3 times").slots == {"to": "hall", "step": 20, "n": 3}
    assert not app.parse("move hall by 25% 3 times").accepted


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("PM2.5", "p m two point five"),
        ("Café 42", "cafe forty two"),
        ("HVAC", "h v a c"),
        ("HVAC", "h vac"),
        ("Room 101", "room one oh one"),
        ("R&D lab", "r and d lab"),
        ("Zoë’s lamp", "zoe's lamp"),
        ("007", "oh oh seven"),
        ("Straße", "strasse"),
    ],
)
def test_a_slot_keeps_the_written_name(templates, name, said):
    app = templates("check {name}", lists={"name": [name, "other"]})
    for text in (name, name.lower(), said):
        assert app.parse(f"check {text}").slots == {"name": name}


def test_a_name_of_several_words_takes_a_pronunciation(templates):
    app = templates(
        "to {city}", lists={"city": ["San José"]}, pronunciations={"San Jose": "san ho zay"}
    )
    assert (
        app.parse("to san ho zay").slots == app.parse("to San José").slots == {"city": "San José"}
    )


def test_lists_given_at_load_replace_or_define(write):
    path = write("""
        lists: {size: [small, large]}
        intents: {order: {templates: ["{size} {drink}"]}}
    """)
    app = purport.load(path, lists={"size": ["tall"], "drink": {"tea": ["chai"]}})
    assert app.parse("tall chai").slots == {"size": "tall", "drink": "tea"}
    assert not app.parse("small tea").accepted
    assert not purport.load(path, lists={"drink": []}).parse("small").accepted


def test_size_follows_the_grammar_and_not_its_language(templates):
    items = ["".join(letters) for letters in itertools.product("bdfgklmnps", "aeiou", "bdgklmnt")]
    sentences = [f"{verb} {{count}} {{item}} [and {{count}} {{item}}]" for verb in ("add", "drop")]
    app = templates(*sentences, lists={"item": items, "count": {"range": [1, 1500]}})
    assert len(app._compiled.network.arcs.word) < 5000
    assert app.parse("drop 1499 lot and 3 bad").commands[0].slots == {
        "count": [1499, 3],
        "item": ["lot", "bad"],
    }


@pytest.mark.parametrize(
    ("template", "text", "slots"),
    [
        ("find {name}'s phone", "find Mary Ann’s phone", {"name": "Mary Ann"}),
        ("find {name}['s] phone", "find bob phone", {"name": "Bob"}),
        ("ask d'{name}[s]", "ask d'bobs", {"name": "Bob"}),
        ("un<verb>[s] it", "unlocks it", {}),
        ("<who>'s <verb>ed", "bob's locked", {"name": "Bob"}),
        ("run {1..9:n}k", "run 5k", {"n": 5}),
        ("the {1..31:day}(st|nd|rd|th)", "the 22nd", {"day": 22}),
        ("the {1..31:day}(st|nd|rd|th)", "the third", {"day": 3}),
        ("{text}'s timer", "Zed's timer", {"text": "Zed's"}),
        ("greet {@name}", "greet bob", {}),
        ("find {name}'s phone", "find bob phone", None),
        ("run {1..9:n}k", "run 5", None),
    ],
)
def test_lists_and_rules_join_the_letters_that_touch_them(write, template, text, slots):
    app = {
        "lists": {"name": ["Bob", "Mary Ann"]},
        "rules": {"verb": "(lock|load)", "who": "[my] {name}"},
        "intents": {"go": {"templates": [template]}},
    }
    result = purport.load(write(json.dumps(app)), strategy="grammar").parse(text)
    assert (result.slots if result.accepted else None) == slots


def test_a_rule_that_touches_letters_and_uses_itself_is_refused(templates):
    with pytest.raises(purport.PurportError, match="uses itself"):
        templates("<ha>s", rules={"ha": "ha[<ha>]"})


def test_a_callers_list_takes_hassils_notation(templates):
    names = [{"in": "[big] lamp", "out": "L1"}, {"in": "Fan :)", "out": "F"}, "Joe[']s"]
    app = templates("{name} {way}", lists={"name": names, "way": {"in": "inside", "out": []}})
    assert app.parse("lamp inside").slots == {"name": "L1", "way": "in"}
    assert app.parse("fan out").slots == {"name": "F", "way": "out"}
    assert app.parse("joes in").slots == {"name": "Joe[']s", "way": "in"}


def test_a_slot_named_like_a_type_gets_it_only_if_its_examples_fit(write):
    def app(*said):
        examples = [f"book room [{words}](number)" for words in said]
        path = write(json.dumps({"intents": {"book": {"examples": examples}}}))
        return purport.load(path, strategy="grammar")

    assert app("two", "nine", "dozen").parse("book room 45").slots == {"number": 45}
    named = app("alpha", "beta", "two")
    assert named.parse("book room two").slots == {"number": "two"}
    assert named.parse("book room alpha").slots == {"number": "alpha"}


def test_overlong_text_is_refused(coffee):
    with pytest.raises(purport.PurportError, match="limit is 2,000"):
        purport.load(coffee).parse("latte " * 400)


pieces = st.recursive(
    st.sampled_from(["a", "b ", " c", " d e "]),
    lambda inner: st.builds(
        str.format,
        st.sampled_from(["{}{}", "({}|{})", "[{}]{}", "{}[{}]", " ({};{}) "]),
        inner,
        inner,
    ),
    max_leaves=6,
)


@settings(max_examples=300)
@given(pieces)
def test_templates_mean_what_they_mean_to_hassil(template):
    source = Source()

    def sentences(symbols):
        rules = source.builder.rules
        options = [
            [s for rule in rules[symbol.name] for s in sentences(rule.symbols)]
            if isinstance(symbol, Ref)
            else [(symbol,)]
            for symbol in symbols
        ]
        return {sum(parts, ()) for parts in itertools.product(*options)}

    expected = {tuple(text.split()) for text in sample_sentence(parse_sentence(template))}
    assert sentences(read_template(template, source, {}, Location("test"))) == expected
