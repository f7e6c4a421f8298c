"""Labelled speech for adaptation: synthesised from an app, or recorded by its users."""

import logging
import random
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from purport.app import App
from purport.audio.endpoints import find_speech
from purport.audio.reading import read_utterance
from purport.audio.samples import SAMPLE_RATE, Samples
from purport.batch import Executor
from purport.errors import AudioError, Location, ModelError, PurportError
from purport.evaluation.trials import Trial
from purport.formats.manifest import Row, read_manifest
from purport.languages.english.spoken import read_aloud, usual_words
from purport.synthesis.voices import Piper, piper_files
from purport.training.app_prompts import Prompt, app_prompts, respelled
from purport.training.speech import Utterance

_TURNS_A_VOICE = 2  # so that the work divides evenly
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Case:
    speech: Utterance  # its text is empty if the words are not known
    label: Row | None  # what the app should make of it, if that is certain
    is_recorded: bool = False


def synthetic_cases(
    app: App, minutes: float, voices: Sequence[str], executor: Executor
) -> list[Case]:
    prompts, names = list(app_prompts(app, minutes)), list(_fetched(voices)) * _TURNS_A_VOICE
    turns = [(name, prompts[index :: len(names)]) for index, name in enumerate(names)]
    turns = [turn for turn in turns if turn[1]]
    cases: list[Case] = []
    for (_, texts), takes in zip(turns, executor.map(_speak, turns), strict=True):
        for prompt, samples in zip(texts, takes, strict=True):
            cases.append(Case(Utterance(prompt.aloud, samples), _label(app, prompt)))
        _log.info("Spoke %d of %d sentences.", len(cases), len(prompts))
    return cases


def recorded_cases(app: App, manifest: Path) -> list[Case]:
    """A line with a meaning but no text takes the words of the hypothesis with that meaning."""
    readings, rng = read_aloud(app.definition.pronunciations), random.Random(0)
    cases = []
    for row in read_manifest(manifest):
        if not row.audio:
            raise PurportError('this line has no "audio". Add it.', row.where)
        if not row.text and not row.is_labelled:
            raise PurportError('nothing says what was said. Add "text" or "intent".', row.where)
        speech = find_speech(read_utterance(row.audio))
        if speech is None:
            raise AudioError("this recording holds no speech. Leave its line out.", row.where)
        text = row.text or _heard_text(app, row, speech.samples)
        aloud = " ".join(respelled(usual_words(text), readings, rng))
        label = row if row.is_labelled else _parsed(app, text)
        cases.append(Case(Utterance(aloud, speech.samples), label, is_recorded=True))
    if unknown := sum(not case.speech.text for case in cases):
        _log.warning('The words of %d recordings are not known. Add "text" to learn them.', unknown)
    return cases


def _fetched(voices: Sequence[str]) -> Iterator[str]:
    """The voices that can be had. Fewer voices still help; none is an error."""
    failures = 0
    for name in voices:
        try:
            piper_files(name)
        except ModelError:
            if (failures := failures + 1) == len(voices):
                raise
            _log.warning("The voice %s cannot be downloaded, and is left out.", name)
        else:
            yield name


def _speak(turn: tuple[str, list[Prompt]]) -> list[Samples]:
    name, prompts = turn
    voice, rng = Piper(name), np.random.default_rng(zlib.crc32(repr(turn).encode()))
    return [voice.speak(prompt.aloud, rng) for prompt in prompts]


def _label(app: App, prompt: Prompt) -> Row | None:
    """None where the text itself is ambiguous, as when a changed sentence keeps its meaning."""
    row = _parsed(app, prompt.text)
    is_rejected = row.is_labelled and row.intent is None
    return row if is_rejected != prompt.is_command else None


def _parsed(app: App, text: str) -> Row:
    meant = app.parse(text)
    row = Row(text, Location(text), None, text, True, meant.intent, meant.slots, None)
    # In an app without intents, the words are the meaning.
    return replace(row, is_labelled=False) if meant.accepted and not meant.intent else row


def _heard_text(app: App, row: Row, samples: Samples) -> str:
    if row.intent is None:
        return ""
    trial = Trial(row, app.recognize(samples, SAMPLE_RATE))
    return trial.result.nbest[trial.rank - 1].text if trial.rank else ""
