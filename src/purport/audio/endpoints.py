"""Finds the speech in one utterance, and the utterances in a long recording."""

import itertools
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
import numpy.typing as npt

from purport.audio.reading import MAX_SECONDS
from purport.audio.samples import SAMPLE_RATE, Samples, levelled
from purport.audio.vad import CHUNK, VoiceActivity

_THRESHOLD = 0.35  # tighter settings clip words in noise
_SURE = 0.9  # of the highest probability in the utterance
_NEAR = round(0.6 * SAMPLE_RATE / CHUNK)
_MARGIN = 0.4  # seconds
_PADDING = round(_MARGIN * SAMPLE_RATE / CHUNK)  # chunks
_SILENT_LEAD = 0.2  # seconds
_LEAD_IN = 2  # chunks, for the detector
_LONGEST = MAX_SECONDS * SAMPLE_RATE // CHUNK
_LEVEL_SAMPLES = 5 * SAMPLE_RATE


@dataclass(frozen=True)
class Speech:
    samples: Samples
    start: float  # seconds into the recording
    certainty: float = 1.0  # the detector's highest probability of speech

    @property
    def end(self) -> float:
        return self.start + len(self.samples) / SAMPLE_RATE

    def led_in(self) -> "Speech":
        """Whisper mishears a word that starts with the recording, so silence is put before it."""
        if self.start > 0:
            return self
        samples = np.pad(levelled(self.samples), (round(_SILENT_LEAD * SAMPLE_RATE), 0))
        return Speech(samples, -_SILENT_LEAD, self.certainty)


def find_speech(
    samples: Samples, margins: tuple[float, float] = (_MARGIN, _MARGIN)
) -> Speech | None:
    """From the first speech to the last, with margins in seconds before and after."""
    # The detector misses a word that is cut tightly, unless it hears silence around it.
    padded = np.pad(levelled(samples), (_LEAD_IN * CHUNK, 4 * CHUNK))
    speech = VoiceActivity().feed(padded)[_LEAD_IN:]
    voiced = np.flatnonzero(speech > _THRESHOLD)
    if not len(voiced):
        return None
    # Noise trips the detector too, but less surely. A doubtful burst counts only near sure speech.
    bursts = np.split(voiced, np.flatnonzero(np.diff(voiced) > _NEAR) + 1)
    sure = [burst for burst in bursts if speech[burst].max() >= _SURE * speech.max()]
    before, after = (round(margin * SAMPLE_RATE / CHUNK) for margin in margins)
    start, end = max(int(sure[0][0]) - before, 0) * CHUNK, (sure[-1][-1] + 1 + after) * CHUNK
    return Speech(samples[start:end], start / SAMPLE_RATE, float(speech.max()))


def split_at_pauses(blocks: Iterable[Samples], pause: float = 0.8) -> Iterator[Speech]:
    """Cut wherever `pause` seconds hold no speech, in constant memory.

    Speech that runs on for 30 s is cut at its quietest point, and none of it is dropped.
    """
    detector = VoiceActivity()
    gap = max(round(pause * SAMPLE_RATE / CHUNK), 1)
    held, speech, offset = np.zeros(0, np.float32), np.zeros(0, np.float32), 0
    ending = np.zeros((gap + _PADDING + 5) * CHUNK, np.float32)
    for block in itertools.chain(_pieces(blocks), [ending]):
        if block is not ending:
            held = np.concatenate([held, block])
        speech = np.concatenate([speech, detector.feed(levelled(block))])
        while True:
            start, end = _next_utterance(speech, gap)
            if end is not None and len(samples := held[start * CHUNK : end * CHUNK]):
                seconds = (offset + start) * CHUNK / SAMPLE_RATE
                yield Speech(samples, seconds, float(speech[start:end].max()))
            used = start if end is None else end
            held, speech, offset = held[used * CHUNK :], speech[used:], offset + used
            if end is None:
                break


def _next_utterance(speech: npt.NDArray[np.float32], gap: int) -> tuple[int, int | None]:
    """The chunks where it starts and, if that is known yet, where it ends."""
    voiced = np.flatnonzero(speech > _THRESHOLD)
    if not len(voiced):
        return max(len(speech) - _PADDING, 0), None
    start = max(int(voiced[0]) - _PADDING, 0)
    silences = np.diff(voiced, append=len(speech)) - 1
    pauses = np.flatnonzero(silences >= gap)
    if len(pauses):
        end = int(voiced[pauses[0]]) + 1 + min(_PADDING, gap // 2)
        if end - start <= _LONGEST:
            return start, end
    if len(speech) - start < _LONGEST:
        return start, None
    middle = start + _LONGEST // 2
    smoothed = np.convolve(speech[middle : start + _LONGEST], np.ones(5), "valid")
    return start, middle + 2 + int(smoothed.argmin())


def _pieces(blocks: Iterable[Samples]) -> Iterator[Samples]:
    for block in blocks:
        yield from np.array_split(block, max(len(block) // _LEVEL_SAMPLES, 1))
