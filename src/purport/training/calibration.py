"""Fits a head's rejection models, on utterances that it was not trained on.

Each utterance is tried against three small grammars: one that has its sentence, one that has it
only with a word changed or left out (a near miss), and one of unrelated sentences. Noises are
tried against single words.
"""

import json
import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import fields
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_expit

from purport.acoustic.head import HeadFiles
from purport.acoustic.models import Models
from purport.acoustic.profiles import Profile
from purport.audio.endpoints import find_speech
from purport.audio.samples import Samples
from purport.building.compiled_app import compile_app
from purport.definition.definition import Definition
from purport.files import replacing
from purport.formats.manifest import read_manifest
from purport.grammar.cfg import GrammarBuilder
from purport.languages.english import ENGLISH
from purport.languages.english.pronunciation.dictionary import lexicon_words
from purport.languages.english.spoken import usual_words
from purport.options import Settings
from purport.recognition.confidence import Calibration, decoder_evidence, path_evidence
from purport.recognition.contest import Contest
from purport.recognition.hearing import Heard, Sound
from purport.recognition.rescoring import with_decoder
from purport.search.network import Floats
from purport.synthesis.voices import load_voice
from purport.training.features import augmenter_for, training_noises
from purport.training.prompts import prompts, punctuated
from purport.training.speech import VOICES, Utterance, recorded
from purport.understanding.request import Request
from purport.understanding.understander import Understander
from purport.words import Words

_SEED = 1  # training draws its text from other seeds
_CORPORA = ("clinc/train.jsonl", "snips/train-full.jsonl")
_SENTENCES, _SHORT = 26, 9  # for each voice
_LONGEST = 12  # words
_DEPTH = Settings().depth
_UNRELATED = 40  # sentences in each grammar
_NEAR_MISSES = 24
_LEFT_OUT = 0.35  # the share of near misses in which the grammar lacks the word
# How often each case is taken to occur, against a sentence that the grammar has.
_UNRELATED_RATE = _NEAR_MISS_RATE = 0.3
_PULL, _PULL_TO_GENERAL = 0.05, 2.0  # on the weights: to zero, and to those of the general head
_SHORT_NEAR_MISS_RATE = 0.05  # one or two words with one changed are mostly just unrelated


class _Trial(NamedTuple):
    first_pass: list[float]
    rescored: list[float]
    contested: list[float]
    is_right: bool
    rate: float


def calibration_speech(data: Path) -> list[Utterance]:
    """Sentences that people wrote, since the decoder expects those, and some of a word or two."""
    rng, picker = np.random.default_rng(_SEED), random.Random(_SEED)
    known = lexicon_words()
    rows = (row for name in _CORPORA for row in read_manifest(data / name))
    sentences = [words for row in rows if known.issuperset(words := usual_words(row.text or ""))]
    sentences = [words for words in sentences if 2 < len(words) <= _LONGEST]
    short = (text for text in prompts(data, known, _SEED) if len(text.split()) <= 2)
    speech = list(recorded(data, held_back=True))
    for voice in map(load_voice, VOICES):
        texts = [punctuated(words, picker) for words in picker.sample(sentences, _SENTENCES)]
        speech += [Utterance(t, voice.speak(t, rng)) for t in [*texts, *islice(short, _SHORT)]]
    return speech


def calibrate(profile: Profile, heads: Path, speech: list[Utterance], data: Path) -> None:
    augmenter = augmenter_for(speech, data, _SEED)
    distorted = [Utterance(each.text, augmenter.distort(each.samples)) for each in speech]
    models = Models(profile, general=heads)
    with replacing(heads / f"{profile.name}.json") as file:
        file.write_bytes(_fitted(list(_trials(models, distorted, training_noises(data)))))


def recalibrated(models: Models, speech: Sequence[Utterance], noises: Iterable[Samples]) -> bytes:
    """For an adapted head, from utterances that are already noisy. They are few, so the weights
    stay near the general head's."""
    general = Calibration.read(HeadFiles.read(models.profile).calibration)
    return _fitted(list(_trials(models, speech, noises)), general)


def _trials(
    models: Models, speech: Sequence[Utterance], noises: Iterable[Samples]
) -> Iterator[_Trial]:
    rng = random.Random(_SEED)
    sentences = sorted({usual_words(utterance.text) for utterance in speech})
    vocabulary = sorted({word for sentence in sentences for word in sentence})
    said_aloud = ((each.samples, usual_words(each.text)) for each in speech)
    for samples, said in chain(said_aloud, ((noise, ()) for noise in noises)):
        if heard := find_speech(samples, models.profile.window.margins):
            sound = Heard(heard).sound(models)
            scores = sound.phone_scores(models.heads[0])
            for grammar, rate in _grammars(said, sentences, vocabulary, rng):
                if grammar:
                    yield from _trial(sound, scores, grammar, " ".join(said), rate)


def _trial(
    sound: Sound, scores: Floats, grammar: list[Words], said: str, rate: float
) -> Iterator[_Trial]:
    builder = GrammarBuilder(ENGLISH.spoken)
    sentences = builder.build(builder.define("sentence", grammar))
    app = compile_app(Definition("en", sentences, {}, {}, {}, (), (), {}, ()))
    understander = Understander(app, Settings(), is_robust=False, text_models=lambda: None)
    understand = partial(understander.of_path, request=Request())
    for path in understander.grammar.of(None).sound.search(scores, 1):
        (best,) = with_decoder(sound, understand(path))
        contest = Contest(sound, scores, app.pronounce, understand, _DEPTH, 0.0, may_mix=True)
        outcome = contest.hold([best], [path])
        evidence, (winner, *_) = (
            path_evidence(path, scores, sound.speech.certainty),
            outcome.commands,
        )
        rescored = evidence + decoder_evidence(best.token_scores)
        contested = path_evidence(winner.path, scores, sound.speech.certainty)
        contested += decoder_evidence(winner.token_scores) + outcome.evidence()
        if winner.reading.text == best.reading.text:
            yield _Trial(evidence, rescored, contested, best.reading.text == said, rate)


def _grammars(
    said: Words, sentences: list[Words], vocabulary: list[str], rng: random.Random
) -> list[tuple[list[Words], float]]:
    """The sentences of each grammar to try, and how often that case occurs."""
    if not said:
        return [([sentence for sentence in sentences if len(sentence) == 1], 1.0)]
    unrelated = [
        other for other in rng.sample(sentences, min(_UNRELATED, len(sentences))) if other != said
    ]
    place = rng.choice([at for at, word in enumerate(said) if len(word) > 2] or [0])
    others = [word for word in vocabulary if word[:3] != said[place][:3]]
    near = [
        (*said[:place], word, *said[place + 1 :])
        for word in rng.sample(others, min(_NEAR_MISSES, len(others)))
    ]
    if len(said) > 2 and rng.random() < _LEFT_OUT:
        near = [(*said[:place], *said[place + 1 :])]
    return [
        ([said, *near, *unrelated], 1.0),
        ([*near, *unrelated], _NEAR_MISS_RATE if len(said) > 2 else _SHORT_NEAR_MISS_RATE),
        (unrelated, _UNRELATED_RATE),
    ]


def _fitted(trials: Sequence[_Trial], general: Calibration | None = None) -> bytes:
    signs = np.array([[1 if trial.is_right else -1] for trial in trials])
    rates = np.array([trial.rate for trial in trials])

    def logistic(name: str) -> list[float]:
        signed = np.array([getattr(trial, name) for trial in trials]) * signs
        start = np.array(getattr(general, name)) if general else np.zeros(signed.shape[1])

        def loss(weights: np.ndarray) -> float:
            pull = (_PULL_TO_GENERAL if general else _PULL) * np.square(weights - start).sum()
            return float(-rates @ log_expit(signed @ weights) + pull)

        return [round(weight, 3) for weight in minimize(loss, start).x.tolist()]

    return (
        json.dumps({field.name: logistic(field.name) for field in fields(Calibration)}).encode()
        + b"\n"
    )
