"""Training samples of single words, clipped and mostly in the telephone band.

Such words are the hardest commands, and the corpus has few from real speakers. A first head finds
them inside the recorded sentences.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from purport.acoustic.head import FRAME_SECONDS
from purport.acoustic.models import Models
from purport.audio.samples import SAMPLE_RATE
from purport.languages.english.spoken import usual_words
from purport.training.alignment import align, variants_of
from purport.training.augment import Augmenter
from purport.training.features import Sample
from purport.training.speech import Utterance

_RECORDED_WORDS = 2_200
_SYNTHETIC_WORDS = 1_000
_COPIES = 2
_BEFORE, _AFTER = 0.1, 0.2  # seconds around a word's phones, unless a neighbour is nearer


def short_words(
    models: Models, recorded: Sequence[Utterance], synthetic: Sequence[Utterance]
) -> list[Utterance]:
    rng = np.random.default_rng(0)
    # Spelled letters are most of the recorded words, and would crowd out the rest.
    cut = [word for word in _words(models, recorded) if len(word.text) > 1 or rng.random() < 0.25]
    single = [utterance for utterance in synthetic if " " not in utterance.text]
    return [
        words[index]
        for words, count in ((cut, _RECORDED_WORDS), (single, _SYNTHETIC_WORDS))
        for index in rng.permutation(len(words))[:count].tolist()
    ]


def clipped_sample(word: Utterance, models: Models, augmenter: Augmenter) -> Sample:
    takes = (augmenter.clip(word.samples) for _ in range(_COPIES))
    features = (models.encoder.encode(take, models.profile.window).features for take in takes)
    return Sample(word.text, [frames.astype(np.float16) for frames in features])


def _words(models: Models, speech: Sequence[Utterance]) -> Iterator[Utterance]:
    variants = variants_of(usual_words(utterance.text) for utterance in speech)
    for utterance in speech:
        scores = models.heads[0].score(
            models.encoder.encode(utterance.samples, models.profile.window)
        )
        words = align(usual_words(utterance.text), variants, [scores])
        starts = np.array([word.start * FRAME_SECONDS for word in words])
        ends = np.array([word.end * FRAME_SECONDS for word in words])
        borders = [0, *(starts[1:] - np.minimum((starts[1:] - ends[:-1]) / 2, _BEFORE)), np.inf]
        for index, word in enumerate(words):
            start = max(starts[index] - _BEFORE, borders[index])
            end = min(ends[index] + _AFTER, borders[index + 1])
            samples = utterance.samples[round(start * SAMPLE_RATE) : round(end * SAMPLE_RATE)]
            if len(samples) > SAMPLE_RATE // 6:
                yield Utterance(word.text, samples)
