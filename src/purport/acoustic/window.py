"""The encoder's input: the speech alone, with a few frames that stand in for the rest of 30 s."""

import numpy as np

from purport.acoustic.mel import HOP, power_spectra
from purport.acoustic.profiles import Window
from purport.audio.samples import SAMPLE_RATE, Samples, levelled

FRAME = 2 * HOP  # samples in one position of the encoder
POSITIONS = 1500

# A filler draws more attention, as it stands for many positions. At the full count the few that
# happen to be attention sinks dominate; this power came closest to the whole window's features.
_FILLER_POWER = 0.6


def heard_positions(samples: Samples, window: Window) -> int:
    """How many positions hold the speech and the short silence after it."""
    count = (len(samples) + round(window.silence * SAMPLE_RATE)) // FRAME
    return min(count + -count % window.pool, POSITIONS)


def window_inputs(samples: Samples, window: Window) -> dict[str, np.ndarray]:
    heard = heard_positions(samples, window)
    fillers = min(window.fillers, POSITIONS - heard)
    padded = np.pad(levelled(samples), (0, SAMPLE_RATE))[: heard * FRAME]
    silent = heard - 2  # the last frame that the convolutions' padding does not touch
    spread = np.linspace(heard, POSITIONS - 1, fillers).round().astype(np.int64)
    bias = np.zeros(heard + fillers, np.float32)
    if fillers:
        bias[heard:] = _FILLER_POWER * np.log((POSITIONS - heard) / fillers)
    first = np.concatenate([np.arange(0, heard, window.pool), np.arange(heard, len(bias))])
    is_pooled = first < heard
    pooled_bias = bias[first] + is_pooled * np.float32(np.log(window.pool))
    return {
        "power": power_spectra(padded)[None],
        "frames": np.concatenate([np.arange(heard), np.full(fillers, silent)]),
        "positions": np.concatenate([np.arange(heard), spread]),
        "attention_bias": np.tile(bias, (1, 1, len(bias), 1)),
        "pools": first + np.arange(window.pool)[:, None] * is_pooled,
        "pooled_bias": np.tile(pooled_bias, (1, 1, len(first), 1)),
    }
