"""The cheapest alignment of many pairs of sentences, with the costs and ties of NIST's sclite.

A sentence is a graph in topological order. Node 0 is its start; any other is a word after one
node, or a join of two.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import chain
from typing import NamedTuple

import numpy as np
import numpy.typing as npt

from purport.errors import PurportError
from purport.formats.nist import tokens

Longs = npt.NDArray[np.int64]

UNPAIRED = -1
_NO_WORD = hash("@")
_PAIRED, _INSERTED, _DELETED, _FIRST, _SECOND = range(5)
_SUBSTITUTION, _GAP, _NOTHING = np.float32(4), np.float32(3), np.float32(0.001)
_FEW_CELLS = 30_000
_MOST_CELLS = 2**31  # of one pair; each takes a byte


class Graphs(NamedTuple):
    """The nodes of many sentences in a row, without their starts."""

    sizes: Longs
    words: Longs  # hashes: two of 64 bits never meet by chance
    back: Longs  # how far before a node the one that leads to it stands
    second: Longs  # likewise for the other way into a join; 0 for a word

    @staticmethod
    def of_words(sentences: Sequence[Sequence[str]]) -> "Graphs":
        sizes = np.fromiter(map(len, sentences), np.int64, len(sentences))
        return Graphs._in_line(sizes, chain.from_iterable(sentences))

    @staticmethod
    def of_texts(texts: Sequence[str]) -> "Graphs":
        """Texts in trn's notation."""
        branching = {i: _branches(text) for i, text in enumerate(texts) if "{" in text}
        sizes: list[int] = []

        def words_of(index: int, text: str) -> list[str]:
            words = branching[index][0] if index in branching else text.split()
            sizes.append(len(words))
            return words

        graphs = Graphs._in_line(
            sizes, chain.from_iterable(map(words_of, range(len(texts)), texts))
        )
        ends = np.cumsum(graphs.sizes)
        for index, (words, back, second) in branching.items():
            nodes = slice(ends[index] - len(words), ends[index])
            graphs.back[nodes], graphs.second[nodes] = back, second
        return graphs

    @staticmethod
    def _in_line(sizes: npt.ArrayLike, words: Iterable[str]) -> "Graphs":
        hashes = np.fromiter(map(hash, words), np.int64)
        none = np.zeros(len(hashes), np.int64)
        return Graphs(np.asarray(sizes, np.int64), hashes, np.ones_like(hashes), none)


def aligned(said: Graphs, heard: Graphs) -> tuple[Longs, Longs]:
    """For each pair its correct words, substitutions, deletions and insertions; and for each node
    of `said`, the place in its sentence of the word opposite."""
    cells = (said.sizes + 1) * (heard.sizes + 1)
    if (most := int(cells.max(initial=0))) > _MOST_CELLS:
        longest = max(said.sizes[cells.argmax()], heard.sizes[cells.argmax()])
        raise PurportError(f"a sentence has {longest:,} words. Cut it into parts of up to 40,000.")
    counts = np.zeros((len(cells), 4), np.int64)
    opposite = np.full(len(said.words), UNPAIRED, np.int64)
    # Costs are kept only as far back as a node looks. A power of two makes a ring by masking.
    rows = 1 << int(max(said.back.max(initial=1), said.second.max(initial=1))).bit_length()
    costs = np.zeros((rows, heard.sizes.max(initial=0) + 1), np.float32)
    kernel = _kernel.for_cells(int(cells.sum()))
    kernel(said, heard, _NO_WORD, costs, np.zeros(most, np.int8), counts, opposite)
    return counts, opposite


def _branches(text: str) -> tuple[list[str], list[int], list[int]]:
    words: list[str] = []
    back: list[int] = []
    second: list[int] = []

    def add(word: str, after: int, also_after: int | None = None) -> int:
        words.append(word)
        back.append(len(words) - after)
        second.append(0 if also_after is None else len(words) - also_after)
        return len(words)

    last = 0
    opened: list[tuple[int, int | None]] = []  # where a set starts, and where its ways so far end
    for token in tokens(text):
        if token == "{":
            opened.append((last, None))
        elif token in ("/", "}") and opened:
            start, end = opened.pop()
            if last != start:  # sclite takes an empty way as no way
                end = last if end is None else add("@", end, last)
            if token == "/":
                opened.append((start, end))
            last = start if token == "/" or end is None else end
        else:
            last = add(token, last)
    return words, back, second


class _Kernel:
    """Runs as Python until that has cost as much as importing numba would."""

    def __init__(self) -> None:
        self._cells = 0

    def for_cells(self, cells: int) -> Callable[..., None]:
        self._cells += cells
        return _align if self._cells < _FEW_CELLS else self._compiled

    @cached_property
    def _compiled(self) -> Callable[..., None]:
        from purport._support.compiled import compiled

        return compiled(_align)


_kernel = _Kernel()


def _align(
    said: Graphs,
    heard: Graphs,
    no_word: int,
    costs: npt.NDArray[np.float32],
    moves: npt.NDArray[np.int8],
    counts: Longs,
    opposite: Longs,
) -> None:
    """One function, so that it also runs uncompiled."""
    ring, ours, theirs = len(costs) - 1, -1, -1  # node n of a sentence is at `ours + n`
    for pair in range(len(counts)):
        height, width = said.sizes[pair] + 1, heard.sizes[pair] + 1
        for i in range(height):
            word = said.words[ours + i] if i else no_word
            row, above = i & ring, (i - said.back[ours + i]) & ring if i else 0
            is_join, deletion = i and said.second[ours + i], _NOTHING if word == no_word else _GAP
            for j in range(width):
                if is_join:
                    one, other = costs[above, j], costs[(i - said.second[ours + i]) & ring, j]
                    cost, move = min(one, other), _FIRST if one <= other else _SECOND
                elif j == 0:
                    cost, move = costs[above, 0] + deletion if i else np.float32(0), _DELETED
                elif heard.second[theirs + j]:
                    one = costs[row, j - heard.back[theirs + j]]
                    other = costs[row, j - heard.second[theirs + j]]
                    cost, move = min(one, other), _FIRST if one <= other else _SECOND
                else:
                    rival, left = heard.words[theirs + j], j - heard.back[theirs + j]
                    cost = costs[row, left] + (_NOTHING if rival == no_word else _GAP)
                    move = _INSERTED
                    if i and costs[above, j] + deletion < cost:
                        cost, move = costs[above, j] + deletion, _DELETED
                    paired = costs[above, left] + (
                        np.float32(0) if word == rival else _SUBSTITUTION
                    )
                    if paired <= cost and word != no_word and rival != no_word:
                        cost, move = paired, _PAIRED
                costs[row, j], moves[i * width + j] = cost, move
        i, j = height - 1, width - 1
        while i or j:
            move = moves[i * width + j]
            if move >= _FIRST and i and said.second[ours + i]:
                i -= said.back[ours + i] if move == _FIRST else said.second[ours + i]
            elif move >= _FIRST:
                j -= heard.back[theirs + j] if move == _FIRST else heard.second[theirs + j]
            elif move == _PAIRED:
                counts[pair, int(said.words[ours + i] != heard.words[theirs + j])] += 1
                opposite[ours + i] = j - 1
                i, j = i - said.back[ours + i], j - heard.back[theirs + j]
            elif move == _DELETED:
                counts[pair, 2] += said.words[ours + i] != no_word
                i -= said.back[ours + i]
            else:
                counts[pair, 3] += heard.words[theirs + j] != no_word
                j -= heard.back[theirs + j]
        ours, theirs = ours + height - 1, theirs + width - 1
