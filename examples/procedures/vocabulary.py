"""The words of the user's own documents by which a procedure or a supply can be asked for."""

import re
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from itertools import combinations, pairwise

from .procedure import Procedure

_WORD = re.compile(r"[^\W\d_][\w'’-]*")
_PLAIN = frozenset(
    """a an the and or of for to in on at by with from if is it you your need all more step
    time""".split()
)
_TITLE_WORDS = 6  # of which any choice, in their order, names a procedure


def short_titles(titles: Collection[str]) -> dict[str, list[str]]:
    """Such as "lasagne" for "Weeknight Lasagne". One that fits several titles is its own value."""
    short: dict[str, list[str]] = {title: [] for title in titles}
    named = (_words(title)[:_TITLE_WORDS] for title in titles)
    choices = (c for words in named for n in range(len(words)) for c in combinations(words, n + 1))
    for name in dict.fromkeys(map(" ".join, choices)):
        fitting = having(name, titles)
        whole = [title for title in fitting if having(title, [name])] or fitting
        short.setdefault(whole[0] if len(whole) == 1 else name, []).append(name)
    return short


def supply_names(procedure: Procedure) -> list[str]:
    """Each word, and each pair, of the lines that can give an amount."""
    lines = [*map(_words, measured_lines(procedure))]
    pairs = (" ".join(pair) for words in lines for pair in pairwise(words))
    return sorted({*pairs, *(word for words in lines for word in words if len(word) > 2)})


def measured_lines(procedure: Procedure) -> Iterator[str]:
    yield from procedure.supplies
    yield from (step.text for step in procedure.steps if any(map(str.isnumeric, step.text)))


def having(name: str, texts: Iterable[str]) -> list[str]:
    """The texts that have every word of the name, in the singular or the plural."""
    return [text for text in texts if _stems(name) <= _stems(text)]


@lru_cache(4_096)
def _stems(text: str) -> frozenset[str]:
    return frozenset(word.removesuffix("s") for word in _words(text))


def _words(text: str) -> list[str]:
    return [word for word in _WORD.findall(text.lower()) if word not in _PLAIN]
