"""Fits a head's rejection models, on utterances that it was not trained on.

Each utterance is tried against three small grammars: one that has its sentence, one that has it
only with a word changed (a near miss), and one of unrelated sentences. Noises are tried against
single words.
"""

import json
import random
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_expit

from purport.acoustic.head import HeadFiles
from purport.acoustic.lexicon import lexicon_words
from purport.acoustic.models import Models
from purport.acoustic.profiles import Profile
from purport.audio.endpoints import find_speech
from purport.building.compiled_app import CompiledApp
from purport.files import replacing
from purport.grammar.cfg import GrammarBuilder
from purport.grammar.network import compile_network
from purport.meaning.confidence import decoder_evidence, path_evidence
from purport.recognition.hearing import Sound
from purport.recognition.rescoring import rescore
from purport.recognition.strategies import GrammarStrategy
from purport.text.numbers import Words
from purport.text.spoken import usual_words
from purport.training.alignment import variants_of
from purport.training.features import augmenter_for, training_noises
from purport.training.prompts import prompts
from purport.training.speech import VOICES, Utterance, recorded
from purport.training.synthesis import load_voice

_SEED = 1  # training draws its text from other seeds
_PROMPTS_PER_VOICE = 30
_UNRELATED = 40  # sentences in each grammar
_NEAR_MISSES = 8
# How often each case is taken to occur, against a sentence that the grammar has.
_UNRELATED_RATE = _NEAR_MISS_RATE = 0.3
_SHORT_NEAR_MISS_RATE = 0.05  # one or two words with one changed are mostly just unrelated


class _Trial(NamedTuple):
    first_pass: list[float]
    decoder: list[float]
    is_right: bool
    rate: float


def calibration_speech(data: Path) -> list[Utterance]:
    rng, texts = np.random.default_rng(_SEED), prompts(data, lexicon_words(), _SEED)
    speech = list(recorded(data, held_back=True))
    for voice in map(load_voice, VOICES):
        speech += [Utterance(t, voice.speak(t, rng)) for t in islice(texts, _PROMPTS_PER_VOICE)]
    return speech


def calibrate(profile: Profile, heads: Path, speech: list[Utterance], data: Path) -> None:
    trials = list(_trials(Models(profile, 1, [HeadFiles.read(profile, heads)]), speech, data))
    weights = {
        "first_pass": _logistic([trial.first_pass for trial in trials], trials),
        "rescored": _logistic([trial.first_pass + trial.decoder for trial in trials], trials),
    }
    with replacing(heads / f"{profile.name}.json") as file:
        file.write_text(json.dumps(weights) + "\n", encoding="utf-8")


def _trials(models: Models, speech: list[Utterance], data: Path) -> Iterator[_Trial]:
    rng, augmenter = random.Random(_SEED), augmenter_for(speech, data, _SEED)
    sentences = sorted({usual_words(utterance.text) for utterance in speech})
    spellings = variants_of(sentences)
    vocabulary = list(spellings)
    window = models.profile.window
    said_aloud = ((augmenter.distort(u.samples), usual_words(u.text)) for u in speech)
    for samples, said in chain(said_aloud, ((noise, ()) for noise in training_noises(data))):
        if not (heard := find_speech(samples, window.margins)):
            continue
        sound = Sound(heard, models)
        scores = sound.phone_scores(models.heads[0])
        for grammar, rate in _grammars(said, sentences, vocabulary, rng):
            builder = GrammarBuilder()
            network = compile_network(builder.build(builder.define("sentence", grammar)))
            app = CompiledApp(network, [spellings[word] for word in network.words], "en", "")
            for best in GrammarStrategy(app).hear(scores)[:1]:
                (best,) = rescore(sound, [best])
                evidence = (
                    path_evidence(best.path, heard.certainty),
                    decoder_evidence(best.token_scores),
                )
                yield _Trial(*evidence, best.reading.text == " ".join(said), rate)


def _grammars(
    said: Words, sentences: list[Words], vocabulary: list[str], rng: random.Random
) -> list[tuple[list[Words], float]]:
    """The sentences of each grammar to try, and how often that case occurs."""
    if not said:
        return [([sentence for sentence in sentences if len(sentence) == 1], 1.0)]
    unrelated = [other for other in rng.sample(sentences, _UNRELATED) if other != said]
    place = max(range(len(said)), key=lambda index: len(said[index]))
    others = [word for word in vocabulary if len(word) > 3 and word != said[place]]
    near = [(*said[:place], word, *said[place + 1 :]) for word in rng.sample(others, _NEAR_MISSES)]
    return [
        ([said, *near, *unrelated], 1.0),
        ([*near, *unrelated], _NEAR_MISS_RATE if len(said) > 2 else _SHORT_NEAR_MISS_RATE),
        (unrelated, _UNRELATED_RATE),
    ]


def _logistic(evidence: Sequence[list[float]], trials: Sequence[_Trial]) -> list[float]:
    signed = np.array(evidence) * [[1 if trial.is_right else -1] for trial in trials]
    rates = np.array([trial.rate for trial in trials])

    def loss(weights: np.ndarray) -> float:
        return float(-rates @ log_expit(signed @ weights) + 0.05 * weights @ weights)

    return [round(weight, 3) for weight in minimize(loss, np.zeros(signed.shape[1])).x.tolist()]
