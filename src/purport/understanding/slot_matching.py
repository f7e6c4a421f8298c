"""Finds every stretch of a sentence that could fill a slot."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from purport.grammar.cfg import Production, Ref, Symbols
from purport.grammar.hollowing import kind_token
from purport.grammar.tags import Tag

Rules = Mapping[str, Sequence[Production]]
_Endings = dict[int, tuple[Tag, ...]]  # where a match can end, with its tags

_LONGEST = 16  # words


class Match(NamedTuple):
    start: int
    end: int
    kind: str  # the name of a list or, for words that a grammar spells out, of the slot
    tags: tuple[Tag, ...]


Matcher = Callable[[tuple[str, ...]], list[Match]]


class SlotMatcher:
    """A top-down chart parser that tries only the productions that can start with a word.

    Kinds that it lacks are left to the matcher `beside` it.
    """

    def __init__(
        self,
        kinds: Mapping[str, Sequence[Symbols]],
        rules: Rules,
        beside: "SlotMatcher | None" = None,
    ) -> None:
        self._beside = beside
        self._kinds = kinds
        self._rules = rules
        self._indexes: dict[str, dict[str | None, list[Symbols]]] = {}

    def matches(self, said: Sequence[str]) -> list[Match]:
        """Longest first."""
        chart: dict[tuple[str, int], _Endings] = {}

        def endings(symbols: Symbols, start: int) -> _Endings:
            reached: _Endings = {start: ()}
            for symbol in symbols:
                before, reached = reached, {}
                for at, tags in before.items():
                    if isinstance(symbol, Ref):
                        for end, more in rule_endings(symbol.name, at).items():
                            reached[end] = tags + more
                    elif not isinstance(symbol, str):
                        reached[at] = (*tags, symbol)
                    elif words[at] == symbol:
                        reached[at + 1] = tags
                if not reached:
                    break
            return reached

        def rule_endings(name: str, start: int) -> _Endings:
            if (found := chart.get((name, start))) is None:
                found = chart[name, start] = {}  # left recursion finds this empty
                index = self._index(name)
                for symbols in (*index.get(words[start], ()), *index.get(None, ())):
                    # Thousands of names may start with "the", so the second word is tried here.
                    has_two = len(symbols) > 1 and type(symbols[1]) is str is type(symbols[0])
                    if not has_two or symbols[1] == words[start + 1]:
                        found = endings(symbols, start) | found  # of equals, the first written wins
                chart[name, start] = found
            return found

        others = self._beside.matches(said) if self._beside else ()
        found = {match[:3]: match for match in others if match.kind not in self._kinds}
        for offset in range(0, len(said), _LONGEST):  # windows bound the depth of recursion
            words = [*said[offset : offset + 3 * _LONGEST], "", ""]
            chart.clear()
            for start in range(min(_LONGEST, len(words) - 2)):
                for kind, body in (
                    *self._bodies.get(words[start], ()),
                    *self._bodies.get(None, ()),
                ):
                    for end, tags in endings(body, start).items():
                        if end > start:
                            match = Match(offset + start, offset + end, kind, tags)
                            found.setdefault(match[:3], match)
        return sorted(found.values(), key=lambda match: (match.start - match.end, match.start))

    @cached_property
    def _bodies(self) -> dict[str | None, list[tuple[str, Symbols]]]:
        """Each kind's bodies by their first word, in the order of the kinds."""
        bodies: dict[str | None, list[tuple[str, Symbols]]] = {}
        for kind, body in ((kind, body) for kind, own in self._kinds.items() for body in own):
            firsts = set(self._first_words(body))
            for word in {None} if None in firsts else firsts:
                bodies.setdefault(word, []).append((kind, body))
        return bodies

    def _index(self, name: str) -> dict[str | None, list[Symbols]]:
        """A rule's productions by their first word; under None, those that may have none."""
        if name not in self._indexes:
            index: dict[str | None, list[Symbols]] = {}
            self._indexes[name] = {None: [p.symbols for p in self._rules.get(name, ())]}
            for symbols in self._indexes[name][None]:
                firsts = set(self._first_words(symbols))
                for word in {None} if None in firsts else firsts:
                    index.setdefault(word, []).append(symbols)
            self._indexes[name] = index
        return self._indexes[name]

    def _first_words(self, symbols: Symbols) -> Iterator[str | None]:
        for symbol in symbols:
            if isinstance(symbol, str):
                yield symbol
                return
            if isinstance(symbol, Ref):
                yield from self._index(symbol.name)
                return
        yield None


def longest_apart(matches: Sequence[Match]) -> list[list[Match]]:
    """From matches in order of preference, stretches that do not overlap, each with its kinds."""
    stretches: dict[tuple[int, int], list[Match]] = {}
    taken: set[int] = set()
    for match in matches:
        if match[:2] in stretches or taken.isdisjoint(range(match.start, match.end)):
            stretches.setdefault(match[:2], []).append(match)
            taken.update(range(match.start, match.end))
    return [stretches[place] for place in sorted(stretches)]


def generic_tokens(said: Sequence[str], stretches: Sequence[Sequence[Match]]) -> list[str]:
    """The words, with each stretch as the token of its first kind."""
    tokens = list(said)
    for match, *_ in reversed(stretches):
        tokens[match.start : match.end] = [kind_token(match.kind)]
    return tokens
