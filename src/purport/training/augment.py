"""Makes clean speech sound like many speakers, rooms, microphones and noises."""

from collections.abc import Sequence

import numpy as np
import soxr
from scipy import fft, signal

from purport.audio.noise import mix
from purport.audio.samples import SAMPLE_RATE, Samples, peak_normalised

_TELEPHONE_RATE = 8000


class Augmenter:
    def __init__(self, noises: Sequence[Samples], talk: Sequence[Samples], seed: int) -> None:
        """`noises` are recorded sounds, if any, and `talk` is speech from which babble is mixed."""
        self._noises = noises
        self._talk = talk
        self._rng = np.random.default_rng(seed)

    def distort(self, speech: Samples) -> Samples:
        return self.degraded(self.paced(speech))

    def paced(self, speech: Samples) -> Samples:
        """At another speed and pitch, with new margins."""
        rng = self._rng
        samples = _resampled(_trimmed(speech), SAMPLE_RATE * rng.uniform(0.85, 1.18), SAMPLE_RATE)
        tight = self._chance(0.15)  # as a push-to-talk button or an editor cuts it
        return np.pad(samples, rng.integers(0, SAMPLE_RATE // (30 if tight else 2), 2))

    def degraded(self, samples: Samples) -> Samples:
        """Through a room and a microphone, with noise. Every sound stays at its time."""
        rng = self._rng
        if self._chance(0.5):
            samples = self._reverberate(samples)
        if self._chance(0.8):
            samples = self._filtered(samples, rng.normal(0, 4.5, 9))
        if self._chance(0.7):
            samples = mix(samples, self.noise(len(samples)), rng.uniform(0, 18), rng)
        elif self._chance(0.8):
            samples = mix(samples, self._coloured(len(samples)), rng.uniform(22, 50), rng)
        if self._chance(0.1):  # an overdriven microphone
            samples = np.tanh(peak_normalised(samples, rng.uniform(1, 4)))
        return self._telephone(samples) if self._chance(0.2) else samples

    def clip(self, word: Samples) -> Samples:
        """As a noise gate on a poor line leaves a word: its faint edges cut, and silence around."""
        rng = self._rng
        samples = _resampled(word, SAMPLE_RATE * rng.uniform(0.85, 1.18), SAMPLE_RATE)
        samples = self._filtered(
            samples, rng.normal(0, 5, 9) + np.linspace(0, rng.uniform(-20, 0), 9)
        )
        if self._chance(0.3):
            samples = self._reverberate(samples)
        samples = mix(samples, self._coloured(len(samples)), rng.uniform(10, 45), rng)
        if self._chance(0.75):
            samples = self._telephone(samples)
        return np.pad(_trimmed(samples, rng.uniform(0.02, 0.25)), rng.integers(2000, 6400, 2))

    def noise(self, length: int) -> Samples:
        """One to three kinds of noise at once."""
        recorded = self._recorded if self._noises else self._clatter
        kinds = (recorded, self._clatter, self._babble, self._coloured)
        chosen = self._rng.choice(len(kinds), self._rng.integers(1, 4), p=(0.4, 0.25, 0.15, 0.2))
        total = np.zeros(length, np.float32)
        for kind in chosen:
            layer = kinds[kind](length)
            total += layer * np.float32(self._rng.uniform(0.3, 1) / (layer.std() + 1e-6))
        return total + self._rng.normal(0, 1e-3, length).astype(np.float32)

    def _chance(self, probability: float) -> bool:
        return self._rng.random() < probability

    def _stretch(self, sources: Sequence[Samples], length: int) -> Samples:
        source = sources[int(self._rng.integers(len(sources)))]
        start = self._rng.integers(len(source))
        return source.take(np.arange(start, start + length) % len(source))

    def _recorded(self, length: int) -> Samples:
        return self._filtered(self._stretch(self._noises, length), self._rng.normal(0, 5, 6))

    def _babble(self, length: int) -> Samples:
        voices = [self._stretch(self._talk, length) for _ in range(self._rng.integers(3, 8))]
        return self._reverberate(np.sum(voices, axis=0))

    def _coloured(self, length: int) -> Samples:
        slope = np.linspace(0, self._rng.uniform(-35, 5), 9) + self._rng.normal(0, 3, 9)
        return self._filtered(self._rng.standard_normal(length, np.float32), slope)

    def _clatter(self, length: int) -> Samples:
        """Things being struck: each blow is a click and a few ringing, decaying partials."""
        rng = self._rng
        time = np.arange(SAMPLE_RATE // 3, dtype=np.float32) / SAMPLE_RATE
        total = np.zeros(length + len(time), np.float32)
        for start in rng.integers(length, size=1 + int(length / SAMPLE_RATE * rng.uniform(1, 6))):
            pitches = rng.uniform(200, 7500, (4, 1)).astype(np.float32)
            ring = np.sin(2 * np.pi * pitches * time).mean(axis=0) * np.exp(
                -time * rng.uniform(12, 90)
            )
            click = rng.standard_normal(len(time), np.float32) * np.exp(
                -time * rng.uniform(25, 300)
            )
            total[start : start + len(time)] += rng.lognormal(0, 0.7) * (
                ring + rng.random() * click
            )
        return self._reverberate(total[:length])

    def _reverberate(self, samples: Samples) -> Samples:
        decay_time = self._rng.uniform(0.1, 0.7)  # seconds to fall by 60 dB
        time = np.arange(int(decay_time * SAMPLE_RATE)) / SAMPLE_RATE
        response = self._rng.standard_normal(len(time)) * 10 ** (-3 * time / decay_time)
        response *= 10 ** (-self._rng.uniform(-1, 14) / 20) / np.sqrt(np.square(response).sum())
        response[0] = 1
        heard = signal.fftconvolve(samples, response.astype(np.float32))
        return np.asarray(heard[: len(samples)], np.float32)

    def _telephone(self, samples: Samples) -> Samples:
        narrow = peak_normalised(_resampled(samples, SAMPLE_RATE, _TELEPHONE_RATE), 1.0)
        if self._chance(0.5):
            high_pass = signal.butter(3, 300, "highpass", fs=_TELEPHONE_RATE, output="sos")
            narrow = signal.sosfilt(high_pass, narrow)
            levels = np.rint(np.log1p(255 * np.abs(narrow)) / np.log(256) * 127)  # 8-bit mu-law
            narrow = np.sign(narrow) * np.expm1(levels / 127 * np.log(256)) / 255
        return _resampled(narrow, _TELEPHONE_RATE, SAMPLE_RATE)

    @staticmethod
    def _filtered(samples: Samples, gains: np.ndarray) -> Samples:
        """Apply gains in dB, given from the lowest frequency to the highest."""
        size = fft.next_fast_len(len(samples), real=True)
        spectrum = fft.rfft(samples, size)
        place = np.sqrt(np.linspace(0, 1, len(spectrum)))  # finer at low frequencies
        curve = 10 ** (np.interp(place, np.linspace(0, 1, len(gains)), gains) / 20)
        return np.asarray(fft.irfft(spectrum * curve.astype(np.float32), size)[: len(samples)])


def _resampled(samples: Samples, rate: float, new_rate: float) -> Samples:
    return np.asarray(soxr.resample(samples, rate, new_rate), np.float32)


def _trimmed(samples: Samples, threshold: float = 0.02) -> Samples:
    loud = np.flatnonzero(np.abs(samples) > threshold * np.abs(samples).max())
    margin = SAMPLE_RATE // 50
    return samples[max(loud[0] - margin, 0) : loud[-1] + margin]
