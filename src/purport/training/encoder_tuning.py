"""Tunes an encoder together with its phone head.

The head's loss alone would fit the encoder to a few synthetic voices, and leave its output of no
use to Whisper's decoder. So it also learns to give, for noisy speech, what Whisper's own encoder
gives for the same speech with no noise and no pooling.
"""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from purport.acoustic.encoder import Encoder
from purport.acoustic.model_cache import weights_file
from purport.acoustic.profiles import Profile
from purport.acoustic.window import window_inputs
from purport.audio.samples import SAMPLE_RATE, Samples
from purport.training.augment import Augmenter
from purport.training.descent import Descent, phone_loss
from purport.training.encoder_model import TunableEncoder
from purport.training.model import PhoneHead

_BATCH = 8
_SORTED_TOGETHER = 100 * _BATCH
_RATE = 4e-4  # at three times this, the encoder forgets more than it learns
_USUAL_PHONES = 20  # in an utterance; a fixed divisor gives every phone the same weight
_TEACHER_WEIGHT = 6.0
_TEACHER_FILLERS = 16
_NOISE_ONLY = 0.03  # for each utterance
_WARP_CHANCE, _WARP_KNOTS, _WARP_BANDS = 0.7, 6, 1.2
_MASK_CHANCE, _MASK_BANDS = 0.3, 10
_REPORT_EVERY = 100  # batches
_log = logging.getLogger(__name__)


class Lesson(NamedTuple):
    samples: Samples
    phones: list[int]
    is_clipped: bool = False  # a single word, to be cut as a noise gate would


class _Take(NamedTuple):
    clean: Samples
    noisy: Samples  # as long, with every sound at the same time
    phones: list[int]

    def padded(self, length: int) -> "_Take":
        clean, noisy = (np.pad(each, (0, length - len(each))) for each in (self.clean, self.noisy))
        return _Take(clean, noisy, self.phones)


def tune_encoder(
    profile: Profile, head: PhoneHead, lessons: Sequence[Lesson], augmenter: Augmenter
) -> bytes:
    """Go through the lessons once, in order. The head changes; the encoder's changes come back."""
    torch.manual_seed(0)
    rng, encoder = np.random.default_rng(0), TunableEncoder(profile, weights_file(profile))
    pupil = _Pupil(profile, encoder, head.train(), Encoder(profile))
    descent = Descent([*encoder.changes.values(), *head.parameters()], _RATE, warm_up=0.05)
    steps, losses = len(lessons) * (1 + _NOISE_ONLY) / _BATCH, []
    for step, batch in enumerate(_batches(lessons, augmenter, rng)):
        losses.append(descent.step(pupil.loss(batch, rng), (step + 0.5) / steps))
        if step % _REPORT_EVERY == 0:
            _log.info("batch %d of %d: loss %.3f", step, steps, np.mean(losses[-_REPORT_EVERY:]))
    head.eval()
    return encoder.stored()


@dataclass(frozen=True)
class _Pupil:
    profile: Profile
    encoder: TunableEncoder
    head: PhoneHead
    teacher: Encoder

    def loss(self, batch: Sequence[_Take], rng: np.random.Generator) -> Tensor:
        inputs = [window_inputs(take.noisy, self.profile.window) for take in batch]
        power = torch.from_numpy(np.concatenate([each["power"] for each in inputs]))
        features, memory = self.encoder(_varied(self.encoder.log_mel(power), rng), inputs[0])
        wanted = torch.stack([self._taught(take.clean) for take in batch])
        frames = wanted.shape[1]
        distance = (memory[:, :frames] - wanted).square().mean() / wanted.square().mean()
        scores = self.head(features[:, :frames])
        total = phone_loss(scores, [frames] * len(batch), [take.phones for take in batch])
        return total / (len(batch) * _USUAL_PHONES) + _TEACHER_WEIGHT * distance

    def _taught(self, clean: Samples) -> Tensor:
        window = self.profile.window
        memory = self.teacher.encode(
            clean, replace(window, fillers=_TEACHER_FILLERS, pool=1)
        ).memory
        whole = len(memory) // window.pool * window.pool
        return torch.from_numpy(
            memory[:whole].reshape(-1, window.pool, self.profile.width).mean(axis=1)
        )


def _batches(
    lessons: Sequence[Lesson], augmenter: Augmenter, rng: np.random.Generator
) -> Iterator[list[_Take]]:
    """The takes of a batch are of about one length, and are padded to the longest."""
    for first in range(0, len(lessons), _SORTED_TOGETHER):
        part = lessons[first : first + _SORTED_TOGETHER]
        takes = [take for lesson in part for take in _takes(lesson, augmenter, rng)]
        takes.sort(key=lambda take: len(take.noisy))
        for start in rng.permutation(range(0, len(takes), _BATCH)):
            batch = takes[start : start + _BATCH]
            yield [take.padded(len(batch[-1].noisy)) for take in batch]


def _takes(lesson: Lesson, augmenter: Augmenter, rng: np.random.Generator) -> Iterator[_Take]:
    if lesson.is_clipped:
        clipped = augmenter.clip(lesson.samples)
        yield _Take(clipped, clipped, lesson.phones)
    else:
        paced = augmenter.paced(lesson.samples)
        yield _Take(paced, augmenter.degraded(paced), lesson.phones)
    if rng.random() < _NOISE_ONLY:
        noise = augmenter.noise(round(rng.uniform(1, 3) * SAMPLE_RATE))
        yield _Take(noise, noise, [])


def _varied(log_mel: Tensor, rng: np.random.Generator) -> Tensor:
    """As from other vocal tracts: the bands are shifted along a random curve, and a few hidden."""
    bands = np.arange(log_mel.shape[2])
    knots = np.linspace(0, bands[-1], _WARP_KNOTS)
    for row in log_mel:
        if rng.random() < _WARP_CHANCE:
            shifts = np.interp(bands, knots, rng.normal(0, _WARP_BANDS, len(knots)))
            mixing = 1 - np.abs(bands[:, None] - (bands + shifts).clip(0, bands[-1]))
            row[:] = row @ torch.from_numpy(mixing.clip(0).astype(np.float32))
        if rng.random() < _MASK_CHANCE:
            start = int(rng.integers(len(bands)))
            row[:, start : start + int(rng.integers(_MASK_BANDS))] = row.mean()
    return log_mel
