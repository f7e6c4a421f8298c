"""Finds the speech in one utterance, and the utterances in a long recording."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
import numpy.typing as npt

from purport.audio.reading import MAX_SECONDS
from purport.audio.samples import SAMPLE_RATE, Samples, levelled
from purport.audio.vad import CHUNK, VoiceActivity

PAUSE = 0.8  # seconds without speech that end an utterance

_THRESHOLD = 0.35  # tighter settings clip words in noise
_SURE = 0.9  # of the highest probability in the utterance
_NEAR = round(0.6 * SAMPLE_RATE / CHUNK)
_MARGIN = 0.4  # seconds
_PADDING = round(_MARGIN * SAMPLE_RATE / CHUNK)  # chunks
_SILENT_LEAD = 0.2  # seconds
_LEAD_IN = 2  # chunks, for the detector
_SILENCE = np.zeros(4 * CHUNK, np.float32)
_FAINT, _STEADY = 0.01, 3  # hiss is 40 dB under the loudest sound, and within 10 dB of the quiet
_SETTLING = 16  # chunks of it that the detector still hears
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
    at_level = levelled(samples)
    first, stop = _unsteady_part(at_level)
    # The detector misses a word that is cut tightly, unless it hears silence around it.
    heard = np.concatenate(
        [_SILENCE[: _LEAD_IN * CHUNK], at_level[first * CHUNK : stop * CHUNK], _SILENCE]
    )
    speech = VoiceActivity().feed(heard)[_LEAD_IN:]
    voiced = np.flatnonzero(speech > _THRESHOLD)
    if not len(voiced):
        return None
    # Noise trips the detector too, but less surely. A doubtful burst counts only near sure speech.
    bursts = np.split(voiced, np.flatnonzero(np.diff(voiced) > _NEAR) + 1)
    sure = [burst for burst in bursts if speech[burst].max() >= _SURE * speech.max()]
    before, after = (round(margin * SAMPLE_RATE / CHUNK) for margin in margins)
    start = max(first + int(sure[0][0]) - before, 0) * CHUNK
    end = (first + sure[-1][-1] + 1 + after) * CHUNK
    return Speech(samples[start:end], start / SAMPLE_RATE, float(speech.max()))


def _unsteady_part(samples: Samples) -> tuple[int, int]:
    """The chunks that are left without the faint, steady hiss at either end of a recording."""
    count = len(samples) // CHUNK
    if count <= _SETTLING:
        return 0, count + 1
    spreads = np.ptp(samples[: count * CHUNK].reshape(count, CHUNK), axis=1)
    ordered = np.sort(spreads)
    hiss = min(_FAINT * ordered[-1], _STEADY * ordered[count // 4])
    sounding = np.flatnonzero(spreads >= hiss)
    return max(int(sounding[0]) - _SETTLING, 0), int(sounding[-1]) + 1 + _SETTLING


@dataclass(frozen=True)
class Stretch:
    """Speech between two pauses, unless the limit of 30 s cut it."""

    speech: Speech
    starts_cut: bool = False
    ends_cut: bool = False


class Endpointer:
    """Cuts audio wherever `pause` seconds hold no speech, in constant memory.

    Speech that runs on for 30 s is cut at its quietest point, and none of it is dropped.
    """

    def __init__(self, pause: float = PAUSE) -> None:
        self._detector = VoiceActivity()
        self._gap = max(round(pause * SAMPLE_RATE / CHUNK), 1)
        self._held = self._speech = np.zeros(0, np.float32)
        self._offset = 0  # chunks before those that are held
        self._cut = -1  # the chunk where the limit last cut

    @property
    def held_seconds(self) -> float:
        return len(self._held) / SAMPLE_RATE

    def feed(self, samples: Samples, at_level: Samples) -> list[Stretch]:
        """The stretches that these samples end. The detector hears their levelled copy."""
        self._held = np.concatenate([self._held, samples])
        self._speech = np.concatenate([self._speech, self._detector.feed(at_level)])
        ended: list[Stretch] = []
        while True:
            start, end, is_cut = _next_utterance(self._speech, self._gap)
            if end is None:
                self._drop(start)
                return ended
            if start * CHUNK < len(self._held):
                ended.append(self._stretch(start, end, is_cut))
            self._drop(end)
            self._cut = self._offset if is_cut else self._cut

    def finish(self) -> list[Stretch]:
        silence = np.zeros((self._gap + _PADDING + 5) * CHUNK, np.float32)
        return self.feed(silence[:0], silence)

    def unfinished(self) -> tuple[Stretch, bool] | None:
        """The stretch under way, and whether it is what `feed` will give if the pause lasts."""
        voiced = np.flatnonzero(self._speech > _THRESHOLD)
        if not len(voiced):
            return None
        end = int(voiced[-1]) + 1 + _trail(self._gap)
        return self._stretch(0, min(end, len(self._speech)), False), end <= len(self._speech)

    def _stretch(self, start: int, end: int, is_cut: bool) -> Stretch:
        samples, first = self._held[start * CHUNK : end * CHUNK], self._offset + start
        speech = Speech(samples, first * CHUNK / SAMPLE_RATE, float(self._speech[start:end].max()))
        return Stretch(speech, first == self._cut, is_cut)

    def _drop(self, chunks: int) -> None:
        self._held, self._speech = self._held[chunks * CHUNK :], self._speech[chunks:]
        self._offset += chunks


def split_at_pauses(blocks: Iterable[Samples], pause: float = PAUSE) -> Iterator[Speech]:
    """The utterances of a recording of any length; see `Endpointer`."""
    endpointer = Endpointer(pause)
    for block in blocks:
        for piece in np.array_split(block, max(len(block) // _LEVEL_SAMPLES, 1)):
            yield from (stretch.speech for stretch in endpointer.feed(piece, levelled(piece)))
    yield from (stretch.speech for stretch in endpointer.finish())


def _next_utterance(speech: npt.NDArray[np.float32], gap: int) -> tuple[int, int | None, bool]:
    """The chunks where it starts and, if that is known yet, where it ends; and if it is cut."""
    voiced = np.flatnonzero(speech > _THRESHOLD)
    if not len(voiced):
        return max(len(speech) - _PADDING, 0), None, False
    start = max(int(voiced[0]) - _PADDING, 0)
    silences = np.diff(voiced, append=len(speech)) - 1
    pauses = np.flatnonzero(silences >= gap)
    if len(pauses):
        end = int(voiced[pauses[0]]) + 1 + _trail(gap)
        if end - start <= _LONGEST:
            return start, end, False
    if len(speech) - start < _LONGEST:
        return start, None, False
    middle = start + _LONGEST // 2
    smoothed = np.convolve(speech[middle : start + _LONGEST], np.ones(5), "valid")
    return start, middle + 2 + int(smoothed.argmin()), True


def _trail(gap: int) -> int:
    """The chunks of a pause that belong to the speech before it."""
    return min(_PADDING, gap // 2)
