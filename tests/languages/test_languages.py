"""Apps in a language that has no folder of its own, and how a caller names the language."""

import json

import pytest
from typer.testing import CliRunner

import purport
from purport import cli
from purport.languages import language_of

TEMPLATES = """
lists: {grad: {range: [5, 30]}}
intents:
  heizen: {templates: ["stelle die Küche auf {grad} Grad"]}
"""
GRAMMAR = """
category top, np, det, n, v;
start top;
top -> v np => $1(object=$2);
np -> det n => $2;
det -> "das";
n -> "tor";
v -> "offne";
"""
TAUGHT = """
language: de
learning: {grammar: de.fg, lexicon: {Fenster: n}}
intents:
  auf: {examples: [öffne das Tor, öffne das Fenster]}
"""
SOURCES = {
    "app.yaml": TEMPLATES,
    "app.jsgf": "#JSGF V1.0;\ngrammar app;\npublic <heizen> = stelle die Küche auf 21 Grad;",
    "app.ini": "[heizen]\nstelle die Küche auf (5..30){grad} Grad",
    "app.txt": "stelle die Küche auf 21 Grad",
    "app.jsonl": json.dumps({"text": "stelle die Küche auf 21 Grad", "intent": "heizen"}),
    "rhino.yaml": "context: {expressions: {heizen: [stelle die Küche auf 21 Grad]}}",
    "hass.yaml": "intents: {heizen: {data: [{sentences: [stelle die Küche auf 21 Grad]}]}}",
}


@pytest.mark.parametrize("code", ["en", "EN", "en-GB", "en_US"])
def test_a_region_has_its_language_parts(code):
    language = language_of(code)
    assert language.code == code
    assert language.grammar and language.inferring_lexicon and language.pronouncer


def test_a_language_without_a_folder_has_no_english_grammar_or_sounds():
    german = language_of("de")
    assert (german.grammar, german.inferring_lexicon, german.pronouncer) == (None, None, None)


@pytest.mark.parametrize("name", SOURCES)
def test_the_caller_names_the_language_of_a_source_that_states_none(write, name):
    path = write(SOURCES[name].encode(), name)
    assert purport.load(path, strategy="grammar").definition.language == "en"
    app = purport.load(path, strategy="grammar", language="de")
    assert app.definition.language == "de"
    assert app.parse("Stelle die Küche auf 21 Grad.").accepted
    assert not app.definition.learned_start
    assert "Guessed pronunciations" not in app.report()
    with pytest.raises(purport.AppError, match="speech must be English"):
        app.recognize([0.0], 16_000)


def test_a_language_that_is_not_the_apps_own_is_refused(write, tmp_path):
    source = write(f"language: de{TEMPLATES}".encode(), "app.yaml")
    purport.load(source).save(built := tmp_path / "app.purport")
    for path in (source, built):
        result = purport.load(path, language="de-AT").parse("stelle die Küche auf 7 Grad")
        assert result.slots == {"grad": 7}
        with pytest.raises(purport.AppError, match="is in 'de', not 'fr'"):
            purport.load(path, language="fr")


@pytest.mark.parametrize("code", ["German", "", "../de", 7])
def test_a_language_is_named_by_its_code(write, code):
    with pytest.raises(purport.PurportError, match="Give its code"):
        purport.load(write(TEMPLATES.encode(), "app.yaml"), language=code)


def test_the_language_chooses_among_home_assistants_folders(tmp_path):
    for code, sentence in {"en": "lights on", "nl": "lampen aan"}.items():
        (folder := tmp_path / "custom_sentences" / code).mkdir(parents=True)
        intents = {"On": {"data": [{"sentences": [sentence]}]}}
        (folder / "on.yaml").write_text(json.dumps({"language": code, "intents": intents}))
    assert purport.load(tmp_path).parse("lights on").accepted
    assert purport.load(tmp_path, language="nl").parse("lampen aan").accepted


def test_any_language_learns_from_the_apps_own_feature_grammar(write):
    write(GRAMMAR.encode(), "de.fg")
    app = purport.load(write(TAUGHT.encode(), "app.yaml"), strategy="grammar")
    assert "2, of which 100.0% have a full parse" in app.report()
    assert app.parse("öffne das tor").intent == "auf"


def test_the_command_line_takes_the_language(write, tmp_path):
    source, built = write(TEMPLATES.encode(), "app.yaml"), tmp_path / "app.purport"
    CliRunner().invoke(cli.app, ["build", str(source), "--language", "de", "-o", str(built)])
    assert purport.load(built).definition.language == "de"
