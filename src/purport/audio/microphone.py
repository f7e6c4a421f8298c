"""A microphone as an endless series of chunks."""

import logging
import queue
from collections.abc import Iterator

import soxr

from purport.audio.samples import SAMPLE_RATE, Samples
from purport.errors import AudioError

_log = logging.getLogger(__name__)

_CHUNK_SECONDS = 0.064
_BACKLOG = round(60 / _CHUNK_SECONDS)  # chunks that may wait while the caller is busy
_PATIENCE = 5.0  # seconds
_OVERFLOW = "The microphone overflowed, and some audio was lost. The machine may be too busy."
_BEHIND = "Recognition is a minute behind the microphone; that audio is dropped."
_CHOOSE = "`python -m sounddevice` lists the devices; choose one by its number or name."


def microphone(device: int | str | None = None) -> Iterator[Samples]:
    """Mono chunks at 16 kHz from a device, given by its number or a part of its name."""
    try:
        import sounddevice
    except ImportError as error:
        raise AudioError("the microphone needs an extra: pip install 'purport[mic]'") from error
    except OSError as error:
        message = "the microphone needs PortAudio. On Debian: apt install libportaudio2"
        raise AudioError(message) from error
    waiting: queue.Queue[tuple[Samples, str]] = queue.Queue(_BACKLOG)  # with any loss before it

    def keep(
        frames: Samples, _count: int, _time: object, status: "sounddevice.CallbackFlags"
    ) -> None:
        """It runs in the audio thread, where waiting for a log would lose more."""
        loss = _OVERFLOW if status.input_overflow else ""
        if waiting.full():
            waiting.queue.clear()
            loss = _BEHIND
        waiting.put_nowait((frames[:, 0].copy(), loss))

    try:
        # Many devices refuse every rate but their own.
        rate = sounddevice.query_devices(device, "input")["default_samplerate"]
        resampler = soxr.ResampleStream(rate, SAMPLE_RATE, 1)
        size = round(rate * _CHUNK_SECONDS)
        with sounddevice.InputStream(rate, size, device, 1, "float32", callback=keep):
            while True:
                samples, loss = waiting.get(timeout=_PATIENCE)
                if loss:
                    _log.warning(loss)
                yield resampler.resample_chunk(samples)
    except (sounddevice.PortAudioError, ValueError) as error:
        raise AudioError(f"the microphone cannot be opened ({error}). {_CHOOSE}") from error
    except queue.Empty as error:
        raise AudioError("the microphone has stopped. Check that it is plugged in.") from error
