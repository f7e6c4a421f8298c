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
    waiting: queue.Queue[Samples] = queue.Queue(_BACKLOG)

    def keep(frames: Samples, *_: object) -> None:
        if waiting.full():
            _log.warning("Recognition is a minute behind the microphone; that audio is dropped.")
            waiting.queue.clear()
        waiting.put_nowait(frames[:, 0].copy())

    try:
        # Many devices refuse every rate but their own.
        rate = sounddevice.query_devices(device, "input")["default_samplerate"]
        resampler = soxr.ResampleStream(rate, SAMPLE_RATE, 1)
        size = round(rate * _CHUNK_SECONDS)
        with sounddevice.InputStream(rate, size, device, 1, "float32", callback=keep):
            while True:
                yield resampler.resample_chunk(waiting.get(timeout=_PATIENCE))
    except (sounddevice.PortAudioError, ValueError) as error:
        raise AudioError(f"the microphone cannot be opened ({error}). {_CHOOSE}") from error
    except queue.Empty as error:
        raise AudioError("the microphone has stopped. Check that it is plugged in.") from error
