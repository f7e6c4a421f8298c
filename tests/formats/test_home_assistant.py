import json
import textwrap

import numpy as np
import pytest
import yaml

import purport

LAMP = {"in": "Desk Lamp", "out": "Desk Lamp", "context": {"domain": "light"}}
BLIND = {"in": "Skylight", "out": "Skylight", "context": {"domain": "cover"}}


@pytest.fixture
def tree(tmp_path):
    """Writes files by their paths, and gives their folder."""

    def write_files(files):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(textwrap.dedent(text), encoding="utf-8")
        return tmp_path

    return write_files


@pytest.fixture
def custom(write):
    """Loads a custom_sentences file with one block for each intent."""

    def load(blocks, given=None, language="en", **sections):
        intents = {name: {"data": [block]} for name, block in blocks.items()}
        content = json.dumps({"language": language, "intents": intents, **sections})
        return purport.load(write(content, "own.yaml"), lists=given, strategy="grammar")

    return load


def meaning(app, text, **options):
    result = app.parse(text, **options)
    return result.intent, result.slots


def test_values_are_templates_with_outputs(custom):
    values = ["red", "(teal|cyan)", {"in": "<very> dark [blue]", "out": 7}]
    app = custom(
        {"Paint": {"sentences": ["paint it {color}"]}},
        lists={"color": {"values": values}},
        expansion_rules={"very": "[very]"},
    )
    said = ["red", "cyan", "dark", "very dark blue"]
    assert [app.parse(f"paint it {c}").slots["color"] for c in said] == ["red", "cyan", 7, 7]


@pytest.mark.parametrize(
    ("written", "values", "refused"),
    [
        ({"from": 0, "to": 100, "step": 5}, {"35": 35, "a hundred": 100}, ["36", "105"]),
        ({"from": -5, "to": 30, "fractions": "halves"}, {"20.5": 20.5, "-4.5": -4.5}, ["20.3"]),
        ({"from": 0, "to": 30, "fractions": "tenths"}, {"20.3": 20.3, "7": 7}, ["31"]),
        ({"from": 0, "to": 30, "step": 10, "fractions": "halves"}, {"10.5": 10.5}, ["11", "11.5"]),
        ({"from": 0, "to": 100, "multiplier": -1}, {"20": -20, "zero": 0}, ["-20"]),
        ({"from": -9, "to": 9, "multiplier": -1}, {"-2": 2, "3": -3}, ["10"]),
        ({"from": 0, "to": 100, "multiplier": 0.01}, {"57": 0.57, "a hundred": 1}, ["0.5"]),
    ],
)
def test_ranges(custom, written, values, refused):
    app = custom({"Set": {"sentences": ["set {n}"]}}, lists={"n": {"range": written}})
    assert {text: app.parse(f"set {text}").slots.get("n") for text in values} == values
    assert not any(app.parse(f"set {text}").accepted for text in refused)


def test_wildcards_keep_the_text_and_yield_to_known_words(custom):
    app = custom(
        {"Play": {"sentences": ["play {album}", "play {album} by {artist} [in the {area}]"]}},
        {"area": ["Den"]},
        lists={"album": {"wildcard": True}, "artist": {"wildcard": True}},
        skip_words=["please"],
    )
    slots = {"album": "Back in Black", "artist": "AC/DC", "area": "Den"}
    assert app.parse("Please play Back in Black by AC/DC in the den.").slots == slots
    assert not app.parse("play").accepted


def test_fixed_slots_are_defaults(custom):
    block = {"sentences": ["dim <to> now"], "slots": {"level": 50, "kinds": ["a", True]}}
    app = custom({"Dim": block}, expansion_rules={"to": "[to {0..100:level}]"})
    for text, level in {"dim now": 50, "dim to 80 now": 80}.items():
        result = app.parse(text)
        assert result.commands[0].slots == {"level": [level], "kinds": ["a", True]}
        assert len(result.nbest) == 1


def test_context_chooses_the_names_also_inside_rules(custom):
    blocks = {
        "Light": {"sentences": ["set <it>"], "requires_context": {"domain": ["light", "switch"]}},
        "Other": {"sentences": ["set <it>"], "excludes_context": {"domain": "light"}},
        "Open": {
            "sentences": ["open <it>"],
            "requires_context": {"domain": {"value": "cover", "slot": "kind"}},
        },
    }
    app = custom(blocks, {"name": [LAMP, BLIND, "Thing"]}, expansion_rules={"it": "[the] {name}"})
    assert meaning(app, "set the desk lamp") == ("Light", {"name": "Desk Lamp"})
    assert meaning(app, "set skylight") == ("Other", {"name": "Skylight"})
    assert meaning(app, "open skylight") == ("Open", {"name": "Skylight", "kind": "cover"})
    assert meaning(app, "open thing") == ("Open", {"name": "Thing"})
    assert not app.parse("open the desk lamp").accepted
    swapped = {"name": [LAMP | {"context": {"domain": "cover"}}]}
    assert app.parse("open the desk lamp", lists=swapped).intent == "Open"
    assert not app.parse("open skylight", lists=swapped).accepted


def test_a_plain_name_is_judged_by_its_noun(custom):
    blocks = {
        domain: {"sentences": ["set {name}"], "requires_context": {"domain": domain}}
        for domain in ("fan", "cover", "light")
    }
    names = {"Attic Fan": "fan", "Fan Light": "light", "Blind 2": "cover", "Nook": "light"}
    app = custom(blocks, {"name": list(names)})
    assert {name: app.parse(f"set {name}").nbest[0].intent for name in names} == names
    assert app.parse("set Attic Fan").accepted
    assert app.parse("set Nook").reason == "unsure"


def test_the_satellite_gives_its_area(custom):
    blocks = {
        "On": {"sentences": ["lights on"], "requires_context": {"area": {"slot": True}}},
        "Cook": {"sentences": ["cook"], "requires_context": {"area": "Kitchen"}},
    }
    nowhere, kitchen = custom(blocks), custom(blocks, {"context_area": ["Kitchen"]})
    assert meaning(nowhere, "lights on") == ("On", {})
    assert meaning(kitchen, "lights on") == ("On", {"area": "Kitchen"})
    assert meaning(kitchen, "lights on", lists={"context_area": ["Den"]}) == ("On", {"area": "Den"})
    assert meaning(kitchen, "cook") == ("Cook", {})
    assert not nowhere.parse("cook").accepted
    assert not kitchen.parse("cook", lists={"context_area": ["Den"]}).accepted


def test_a_block_has_its_own_rules_and_lists(custom):
    own = {"lists": {"x": {"values": ["tea"]}}, "expansion_rules": {"verb": "brew"}}
    app = custom(
        {"A": {"sentences": ["<order>"], **own}, "B": {"sentences": ["<order>"]}},
        lists={"x": {"values": ["jam"]}},
        expansion_rules={"order": "<verb> {x} [and <order>]", "verb": "buy"},
    )
    assert meaning(app, "brew tea and brew tea") == ("A", {"x": "tea"})
    assert meaning(app, "buy jam") == ("B", {"x": "jam"})
    assert not any(app.parse(text).accepted for text in ("buy tea", "brew tea and buy jam"))


def test_another_language_parses_text_and_refuses_audio(custom):
    app = custom(
        {"Hell": {"sentences": ["{area}licht auf {n} Prozent"]}},
        {"area": ["Büro"]},
        language="de",
        lists={"n": {"range": {"from": 0, "to": 100}}},
    )
    for number in ("35", "fünfunddreißig"):
        assert app.parse(f"Bürolicht auf {number} Prozent").slots == {"area": "Büro", "n": 35}
    with pytest.raises(purport.PurportError, match="English"):
        app.recognize(np.zeros(16000, np.float32), 16000)


def test_a_built_file_keeps_contexts(custom, tmp_path):
    block = {"sentences": ["open {name}"], "requires_context": {"domain": "cover"}}
    custom({"Open": block}, {"name": [LAMP, BLIND]}).save(tmp_path / "home.purport")
    app = purport.load(tmp_path / "home.purport", strategy="grammar")
    assert [app.parse(f"open {name}").accepted for name in ("skylight", "desk lamp")] == [1, 0]


REPOSITORY = {
    "intents.yaml": "On: {slot_combinations: {named: {name_domain_groups: {default: [light]}}}}",
    "lists/all.yaml": "lists: {mood: {values: [calm]}}",
    "rules/en/verbs.yaml": "{language: en, expansion_rules: {turn: (turn|switch)}}",
    "sentences/en/On/named.yaml": """
        language: en
        data: [{sentences: ["<turn> on {name}", "be {mood}"], name_domains: default}]
    """,
    "sentences/en/On/all.yaml": "data: [{sentences: [lights, be calm], inferred_domain: light}]",
    "sentences/nl/On/all.yaml": "{language: nl, data: [{sentences: [lampen aan]}]}",
}


def test_the_repository_gives_english_and_a_language_folder_its_own(tree):
    root = tree(REPOSITORY)
    for path in (root, root / "sentences", root / "sentences/en"):
        app = purport.load(path, lists={"name": [LAMP, BLIND]}, strategy="grammar")
        assert meaning(app, "switch on desk lamp") == ("On", {"name": "Desk Lamp"})
        assert meaning(app, "lights") == ("On", {"domain": "light"})
        assert not app.parse("switch on skylight").accepted
    dutch = purport.load(root / "sentences/nl")
    assert (dutch.definition.language, dutch.parse("lampen aan").intent) == ("nl", "On")


def test_custom_sentences_use_the_repository_and_win_over_it(tree):
    own = """
        intents: {Mine: {data: [{sentences: ["[<turn>] lights", "feel {mood}"]}]}}
        lists: {mood: {values: [jolly]}}
    """
    root = tree(REPOSITORY | {"custom_sentences/en/own.yaml": own})
    app = purport.load(root, lists={"name": []})
    texts = ("lights", "feel calm", "feel jolly", "be calm")
    assert [app.parse(text).intent for text in texts] == ["Mine", "Mine", "Mine", "On"]


def test_a_folder_of_custom_sentences_is_one_app(tree):
    root = tree(
        {
            "configuration.yaml": "automation: !include automations.yaml",
            "custom_sentences/en/a.yaml": "intents: {A: {data: [{sentences: ['<go> {x}']}]}}",
            "custom_sentences/en/more/b.yaml": "{lists: {x: {values: [up]}}, skip_words: [please]}",
            "custom_sentences/en/_rules.yaml": "expansion_rules: {go: go}",
            "custom_sentences/en/empty.yaml": "",
        }
    )
    for path in (root, root / "custom_sentences", root / "custom_sentences/en"):
        assert meaning(purport.load(path), "go up please") == ("A", {"x": "up"})


def sentence(text):
    return f"intents:\n  A:\n    data:\n      - sentences: ['{text}']\n"


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"notes.txt": ""}, "this folder is not an app"),
        ({"ci.yaml": "jobs: []"}, "this folder is not an app"),
        ({"a.yaml": sentence("<tunr>") + "expansion_rules: {turn: a}"}, "a.yaml:4: <tunr>.*'turn'"),
        ({"a.yaml": sentence("go {area}")}, "a.yaml:4: the list 'area' is not defined.*--lists"),
        ({"a.yaml": sentence("<r>") + "expansion_rules: {r: '(a'}"}, "a.yaml:5: this \\( is never"),
        ({"a.yaml": sentence("a") + "        slot: {}"}, "a.yaml:5: .*Did you mean 'slots'"),
        ({"a.yaml": sentence("a") + "        slots: {x: {}}"}, "a.yaml:5: the slot 'x' must be"),
        ({"a.yaml": sentence("a") + "lists: {x: {value: []}}"}, "a.yaml:5: the list 'x' needs"),
        ({"a.yaml": sentence("a") + "lists: {x: {range: {to: 5}}}"}, "a.yaml:5: .*needs `from`"),
        ({"a.yaml": sentence("a") + "lists: {x: {values: [{out: 1}]}}"}, "a.yaml:5: .*under `in`"),
        ({"a.yaml": sentence("a") + f"lists: {{x: {{values: ['{'(a|b)' * 40}']}}}}"}, "phrases"),
        (
            {"a.yaml": sentence("a") + "language: en", "b.yaml": "language: de"},
            "b.yaml:1: this is in 'de'",
        ),
        ({"custom_sentences/de/a.yaml": "", "custom_sentences/fr/a.yaml": ""}, "languages .de, fr"),
    ],
)
def test_a_fault_names_its_place_and_cause(tree, files, message):
    with pytest.raises(purport.PurportError, match=message):
        purport.load(tree(files))


def test_every_english_test_sentence(data):
    root = data / "home"
    app = purport.load(root, lists={"name": [], "area": [], "floor": []}, strategy="grammar")
    paths = sorted(root.glob("tests/en/*/*.yaml"))
    assert paths
    for path in paths:
        file = yaml.safe_load(path.read_text(encoding="utf-8"))
        lists = {key: [x["name"] for x in file.get(key + "s", [])] for key in ("area", "floor")}
        lists["name"] = [
            {"in": e["name"], "out": e["name"], "context": {"domain": e["domain"]}}
            for e in file.get("entities", [])
        ]
        for test in file["tests"]:
            for text in test["sentences"]:
                intent, slots = meaning(app, text, lists=lists)
                implied = {"domain": slots["domain"]} if "domain" in slots else {}
                assert (intent, slots) == (path.parent.name, implied | test.get("slots", {})), text


def test_a_file_includes_the_packaged_sentences_and_folders_that_may_come_later(tree):
    pytest.importorskip("home_assistant_intents")
    root = tree({"home.yaml": "{language: de-AT, include: [home-assistant-intents, own/de]}"})
    lists = {"name": [LAMP], "area": [], "floor": []}
    app = purport.load(root / "home.yaml", lists, strategy="grammar")
    assert meaning(app, "schalte Desk Lamp ein") == ("HassTurnOn", {"name": "Desk Lamp"})
    tree({"own/de/more/a.yaml": sentence("zack {brightness}")})
    app = purport.load(root / "home.yaml", lists, strategy="grammar")
    assert meaning(app, "zack 5") == ("A", {"brightness": 5})


@pytest.mark.parametrize("language", ["fr", "nb", "tr"])
def test_packaged_languages_with_unusual_lists_and_words_load(tree, language):
    pytest.importorskip("home_assistant_intents")
    root = tree({"home.yaml": f"{{language: {language}, include: home-assistant-intents}}"})
    app = purport.load(
        root / "home.yaml", {"name": [], "area": [], "floor": []}, strategy="grammar"
    )
    assert "HassTurnOn" in app.intents
