"""Questions through the logical form and the interlingua into French."""

import subprocess
import sys
from itertools import islice

import pytest

import purport
from examples.clinic.interlingua import SORTS
from examples.clinic.scoring import is_right_french
from examples.clinic.translator import APP, Translator
from purport.grammar.generation import generate


@pytest.fixture(scope="module")
def translator():
    return Translator(purport.load(APP))


def translate(translator, text):
    return translator.translate(translator.app.parse(text, accept=translator.accept))


CONSULTATION = """
is it a sharp pain | Is the pain sharp? | la douleur est aiguë
does your right shoulder hurt | Do you have pain in the right shoulder? | vous avez une douleur à l'épaule droite
do both knees ache | Do you have pain in both knees? | vous avez une douleur aux deux genoux
is it on one side of your neck | Is the pain located on one side of the neck? | la douleur se situe d'un seul côté du cou
does the chest pain radiate down your left arm | Does the pain in the chest spread to the left arm? | la douleur à la poitrine irradie vers le bras gauche
have you had it for over a week | Have you had this pain for more than one week? | vous avez cette douleur depuis plus d'une semaine
did it begin two months ago | Did the pain start two months ago? | la douleur a commencé il y a deux mois
has the pain ever woken you up | Has the pain ever woken you? | la douleur vous a déjà réveillé
is it made worse by coughing | Is the pain made worse by coughing? | la douleur est aggravée par le fait de tousser
does rest help | Is the pain relieved by rest? | la douleur est soulagée par le repos
do you have a fever with the pain | Is the pain accompanied by a fever? | la douleur s'accompagne de fièvre
okay, are you often dizzy | Do you often have dizziness? | vous avez souvent des vertiges
"""  # noqa: E501


@pytest.mark.parametrize("line", CONSULTATION.strip().splitlines())
def test_a_consultation(translator, line):
    said, english, french = line.split(" | ")
    translation = translate(translator, said)
    assert (translation.english, translation.french) == (english, f"Est-ce que {french} ?")


@pytest.mark.parametrize(
    "text",
    [
        "is the pain in your left chest",
        "is the sharp pain dull",
        "does the pain start yesterday",
        "does coffee have pain",
        "do you have a fever in your knee",
    ],
)
def test_what_the_recogniser_allows_but_the_interlingua_does_not_is_refused(translator, text):
    assert translator.app.parse(text).accepted
    assert not translator.is_well_formed(text)
    assert translate(translator, text) is None


@pytest.mark.parametrize(
    "text",
    ["where is the pain", "is the pain not sharp", "is it sharp or dull", "do you smoke", ""],
)
def test_other_questions_are_refused(translator, text):
    assert not translator.is_well_formed(text)
    assert translate(translator, text) is None


def test_a_doubtful_hearing_is_refused(translator):
    result = translator.app.parse("is the pain dull")
    assert translator.translate(result)
    guess = purport.Hypothesis(result.text, result.commands, 0.7)
    unsure = purport.Result(result.text, [], 0.7, reason="unsure", guess=guess)
    assert translator.translate(unsure) is None


@pytest.mark.parametrize(("answer", "start"), [("yes", "EN  Is the pain dull?"), ("no", "Not tr")])
def test_a_doubtful_hearing_is_asked_about(translator, monkeypatch, answer, start):
    app, dialogue = translator.app, translator.app.dialogue()
    (guess,) = app.parse("is the pain dull").nbest
    unsure = purport.Result(guess.text, [], 0.7, reason="unsure", guess=guess)
    with monkeypatch.context() as patch:
        patch.setattr(app, "parse", lambda *_, **__: unsure)
        reply = dialogue.parse(guess.text, accept=translator.accept)
    assert translator.respond(reply) == "Did you mean: Is the pain dull?"
    assert translator.respond(dialogue.parse(answer, accept=translator.accept)).startswith(start)


def test_every_example_is_translated_and_every_concept_has_french(translator):
    definition = translator.app.definition
    assert [e.text for e in definition.examples if not translator.is_well_formed(e.text)] == []
    assert {e.value for each in definition.lists.values() for e in each.entries} <= SORTS.keys()


def test_the_check_filters_generated_text(translator):
    texts = [" ".join(each.words) for each in islice(generate(translator.app.grammar), 100)]
    kept = list(filter(translator.is_well_formed, texts))
    assert 10 < len(kept) < 90
    assert all(translate(translator, text).french.startswith("Est-ce que") for text in kept)


def test_the_judge_wants_each_entry_and_no_other():
    listed = ["douleur", "dure", "plus de", "une heure"]
    assert is_right_french("La douleur a duré plus d’une heure ?", listed)
    assert not is_right_french("La douleur a duré une heure ?", listed)
    assert not is_right_french("La douleur a souvent duré plus d'une heure ?", listed)
    assert not is_right_french("La douleur ?", None)


def test_the_command_shows_the_back_translation_first(translator):
    done = subprocess.run(
        [sys.executable, "-X", "utf8", "-m", "examples.clinic"],
        input="is it dull\nwhat is your name\n",
        cwd=APP.parent.parent,
        capture_output=True,
        encoding="utf-8",
        check=True,
    )
    assert "no medical device" in done.stderr
    assert [line[:14] for line in done.stdout.splitlines()] == [
        "EN  Is the pai",
        "FR  Est-ce que",
        "Not translated",
    ]
