"""The speech that an encoder is tuned on, with its phones, in the order in which it is heard."""

import random
from collections.abc import Iterator, Sequence

import numpy as np

from purport.acoustic.models import Models
from purport.audio.samples import SAMPLE_RATE
from purport.languages.english.spoken import usual_words
from purport.training.alignment import align, variants_of
from purport.training.encoder_tuning import Lesson
from purport.training.speech import Utterance

_EPOCHS = 4


def course(models: Models, speech: Sequence[Utterance], words: Sequence[Utterance]) -> list[Lesson]:
    """An epoch has all the speech, and half of the single words."""
    rng, whole = random.Random(0), list(_lessons(models, speech))
    clipped = [lesson._replace(is_clipped=True) for lesson in _lessons(models, words)]
    lessons: list[Lesson] = []
    for _ in range(_EPOCHS):
        epoch = [*whole, *rng.sample(clipped, len(clipped) // 2)]
        lessons += rng.sample(epoch, len(epoch))
    return lessons


def _lessons(models: Models, speech: Sequence[Utterance]) -> Iterator[Lesson]:
    """Where a word has several pronunciations, alignment picks one or drops the utterance."""
    texts = [usual_words(utterance.text) for utterance in speech]
    variants = variants_of(texts)
    for utterance, words in zip(speech, texts, strict=True):
        said = [variants[word][0] for word in words]
        if any(len(variants[word]) > 1 for word in words):
            samples = np.pad(utterance.samples, SAMPLE_RATE // 8)
            scores = models.heads[0].score(models.encoder.encode(samples, models.profile.window))
            said = [tuple(word.units) for word in align(words, variants, [scores])]
        if said:
            yield Lesson(utterance.samples, [unit for units in said for unit in units])
