"""The one interface between language models and the search: a weighted word network."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Generic, NamedTuple, TypeVar

import numpy as np
import numpy.typing as npt

NO_WORD = -1
NO_CALL = -1

Ints = npt.NDArray[np.int32]
Floats = npt.NDArray[np.float32]
Spellings = Sequence[Sequence[Sequence[int]]]  # for each word, its variants, each a row of units
TagT = TypeVar("TagT", bound=Hashable)


class Arcs(NamedTuple):
    """A network as arrays, for compiled code. State 0 is the start.

    An arc reads a word, or calls a sub-network, or does neither; then it emits its tags.
    A call runs from the state `call` to that sub-network's final state, and goes on at `target`.
    """

    first: Ints  # the arcs of state s are first[s] to first[s + 1]
    word: Ints  # an index into the vocabulary, or NO_WORD
    call: Ints  # the entry state of a sub-network, or NO_CALL
    target: Ints
    weight: Floats  # natural log
    first_tag: Ints  # the tags of arc a are tag[first_tag[a] : first_tag[a + 1]]
    tag: Ints
    final: Ints  # for an entry state, and state 0, the one state where it ends; else -1


@dataclass(frozen=True)
class WordNetwork(Generic[TagT]):
    """From a state, the next words, each with its score, state and tags."""

    arcs: Arcs
    words: Sequence[str]
    tags: Sequence[TagT]

    def without_tags(self) -> "WordNetwork[TagT]":
        arcs = self.arcs._replace(first_tag=np.zeros_like(self.arcs.first_tag))
        return WordNetwork(arcs, self.words, [])


class NetworkBuilder(Generic[TagT]):
    """Builds a `WordNetwork` that runs from the state `START` to the state `END`."""

    START = 0
    END = 1

    def __init__(self) -> None:
        self._finals = [self.END, -1]
        self._arcs: list[tuple[int, int, int, int, float, Sequence[TagT]]] = []
        self._words: dict[str, int] = {}

    def state(self) -> int:
        self._finals.append(-1)
        return len(self._finals) - 1

    def sub_network(self) -> tuple[int, int]:
        """The entry and the final state of a new network that arcs can call."""
        entry, final = self.state(), self.state()
        self._finals[entry] = final
        return entry, final

    def arc(
        self,
        source: int,
        target: int,
        weight: float = 0.0,
        *,
        word: str | None = None,
        call: int = NO_CALL,
        tags: Sequence[TagT] = (),
    ) -> None:
        index = NO_WORD if word is None else self._words.setdefault(word, len(self._words))
        self._arcs.append((source, index, call, target, weight, tags))

    def build(self) -> WordNetwork[TagT]:
        ordered = sorted(self._arcs, key=lambda arc: arc[0])
        source, word, call, target = (ints(arc[i] for arc in ordered) for i in range(4))
        tags: dict[TagT, int] = {}
        arcs = Arcs(
            first=group_starts(source, len(self._finals)),
            word=word,
            call=call,
            target=target,
            weight=np.array([arc[4] for arc in ordered], np.float32),
            first_tag=offsets(len(arc[5]) for arc in ordered),
            tag=ints(tags.setdefault(tag, len(tags)) for arc in ordered for tag in arc[5]),
            final=ints(self._finals),
        )
        return WordNetwork(arcs, list(self._words), list(tags))


def ints(values: Iterable[object]) -> Ints:
    return np.fromiter(values, np.int32)


def offsets(lengths: Iterable[int]) -> Ints:
    """Where each of a row of pieces starts, and then where the last ends."""
    return np.cumsum(ints(chain([0], lengths)), dtype=np.int32)


def group_starts(sorted_keys: Ints, groups: int) -> Ints:
    """Where each key from 0 to `groups` first appears, or would."""
    return np.cumsum(np.bincount(sorted_keys + 1, minlength=groups + 1), dtype=np.int32)
