"""Mixes the channels of a recording into one."""

import numpy as np

from purport.audio.samples import Samples

_OPPOSED = -0.5  # a correlation; microphones that merely stand apart stay above it
_LEAST_FRAMES = 1_024  # fewer may be opposed by chance


class Downmix:
    """The mean of the channels. One that is wired in reverse is turned over, or it would cancel."""

    def __init__(self) -> None:
        self._frames = 0
        self._products = np.zeros((0, 0))  # of each two channels, summed over all blocks so far

    def __call__(self, block: Samples) -> Samples:
        """From (frame, channel)."""
        channels = block.shape[1]
        if channels == 1 or not len(block):
            return np.ascontiguousarray(block[:, 0])
        if len(self._products) != channels:
            self._frames, self._products = 0, np.zeros((channels, channels))
        centred = block - block.mean(axis=0, dtype=np.float64)
        self._frames += len(block)
        self._products += centred.T @ centred
        powers = self._products.diagonal()
        loudest = powers.argmax()
        is_opposed = self._products[loudest] < _OPPOSED * np.sqrt(powers * powers[loudest])
        if self._frames >= _LEAST_FRAMES and is_opposed.any():
            block = np.where(is_opposed == is_opposed[0], block, -block)
        return np.asarray(block.mean(axis=1))
