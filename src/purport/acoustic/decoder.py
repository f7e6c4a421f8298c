"""Whisper's attention decoder, over a tree of tokens."""

import math
from collections.abc import Sequence

import numpy as np
import numpy.typing as npt

from purport._support.once import shared
from purport._support.onnx_session import open_session
from purport.acoustic.encoder import Encoding
from purport.acoustic.model_cache import whisper_file
from purport.acoustic.profiles import Profile
from purport.acoustic.tokenizer import Tokenizer

ROOT = -1  # the parent of a tree's first token
MAX_DEPTH = 448  # tokens, the preamble included
NOT_SPOKEN = frozenset("[](){}*♪♫_<>|\n")  # how Whisper marks sounds, as in "[Music]"

Scores = npt.NDArray[np.float32]

_START = "<|startoftranscript|><|en|><|transcribe|><|notimestamps|>"
_SILENCE_STRIDE = 12
_KINDS = ("keys", "values")


class Decoder:
    def __init__(self, profile: Profile, threads: int = 1) -> None:
        self.profile = profile
        self.tokenizer = Tokenizer(whisper_file(profile, "tokens.txt"))
        (self.end,) = self.tokens("<|endoftext|>")  # all above it are special
        self._cross = open_session(whisper_file(profile, "cross.onnx"), threads)
        self._sound_names = [output.name for output in self._cross.get_outputs()]
        silence = np.load(whisper_file(profile, "silence.npy"), mmap_mode="r")[::_SILENCE_STRIDE]
        self._silence = self._cross.run(None, {"memory": np.array(silence[None])})
        self.layers = open_session(whisper_file(profile, "decoder.onnx"), threads)
        self._common = open_session(whisper_file(profile, "common.onnx"), threads)
        vocabulary = whisper_file(profile, "vocabulary.onnx")
        self._vocabulary = shared(lambda: open_session(vocabulary, threads))
        self._embeddings = whisper_file(profile, "embeddings.npy")

    def sound_inputs(self, encoding: Encoding) -> dict[str, Scores]:
        """Without the rest of the 30 s, Whisper repeats itself. Encoded silence serves for it."""
        heard = len(encoding.memory)
        first = math.ceil(heard * encoding.pool / _SILENCE_STRIDE)
        projected = self._cross.run(None, {"memory": encoding.memory[None]})
        joined = [
            np.concatenate([sound, silence[:, first:]], axis=1)
            for sound, silence in zip(projected, self._silence, strict=True)
        ]
        bias = np.zeros(joined[0].shape[1], np.float32)
        bias[heard:] = np.log(_SILENCE_STRIDE / encoding.pool)
        return dict(zip(self._sound_names, joined, strict=True), sound_bias=bias)

    def embed(self, tokens: Sequence[int]) -> Scores:
        # Mapped anew each time, so that the pages of rare words do not pile up in memory.
        return np.asarray(np.load(self._embeddings, mmap_mode="r")[list(tokens)], np.float32)

    def predict(self, states: Scores) -> Scores:
        """The next token's log probabilities, for each state."""
        return np.asarray(self._vocabulary().run(None, {"states": states})[0])

    def common_total(self, states: Scores) -> Scores:
        """For each state, the log of the summed odds of the first `COMMON_TOKENS`."""
        return np.asarray(self._common.run(None, {"states": states})[0])

    def tokens(self, text: str) -> list[int]:
        return self.tokenizer.encode(text)

    def preamble(self) -> list[int]:
        """The tokens before a transcript."""
        return self.tokens(_START)


class TokenTree:
    """The decoder's state on one utterance. Each token sees its ancestors and the sound.

    Nodes are numbered from 0 in the order in which they are added.
    """

    def __init__(self, decoder: Decoder, encoding: Encoding) -> None:
        self._decoder = decoder
        self._sound = decoder.sound_inputs(encoding)
        self._names = [f"{k}{layer}" for layer in range(decoder.profile.layers) for k in _KINDS]
        shape = (len(self._names), decoder.profile.attention_heads, 0, 64)
        self._past = np.empty(shape, np.float32)
        self._lines: list[list[int]] = []  # for each node, its ancestors and itself

    def __len__(self) -> int:
        return len(self._lines)

    def extend(
        self, tokens: Sequence[int], parents: Sequence[int], wanted: Sequence[int]
    ) -> Scores:
        """Add nodes, and give the next token's log probabilities after the `wanted` ones.

        A parent is an earlier node, of this call too, or `ROOT`. `wanted` indexes `tokens`.
        """
        return self._decoder.predict(self.advance(tokens, parents)[list(wanted)])

    def advance(self, tokens: Sequence[int], parents: Sequence[int]) -> Scores:
        """Add nodes, and give the state after each."""
        known = len(self._lines)
        for parent in parents:
            self._lines.append([*(self._lines[parent] if parent != ROOT else ()), len(self._lines)])
        lines = self._lines[known:]
        mask = np.full((len(lines), len(self._lines)), -np.inf, np.float32)
        for row, line in zip(mask, lines, strict=True):
            row[line] = 0
        seen = np.flatnonzero(mask.max(axis=0) == 0)  # abandoned branches cost nothing
        past = self._past.take(seen[: -len(lines)], axis=2)
        inputs = {
            "embedded": self._decoder.embed(tokens)[None],
            "positions": np.array([len(line) - 1 for line in lines], np.int64),
            "mask": mask.take(seen, axis=1),
            **dict(zip(self._names, past, strict=True)),
            **self._sound,
        }
        states, *new = self._decoder.layers.run(
            ["states", *(f"new_{n}" for n in self._names)], inputs
        )
        self._store(known, new)
        return np.asarray(states[0])

    def _store(self, first: int, new: list[Scores]) -> None:
        if len(self) > self._past.shape[2]:
            grown = np.empty((*self._past.shape[:2], len(self) + first, 64), np.float32)
            grown[:, :, :first] = self._past[:, :, :first]
            self._past = grown
        for stored, added in zip(self._past, new, strict=True):
            stored[:, first : len(self)] = added
