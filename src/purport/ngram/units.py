"""Tokens that stand for phrases: a class has many members, a compound has one."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self, TypeVar

from purport.errors import PurportError
from purport.ngram.vocabulary import Sentence, words_of

KeyT = TypeVar("KeyT")
Phrase = tuple[str, ...]
Members = Iterable[str] | Mapping[str, float]  # phrases, equally likely or with weights


@dataclass(frozen=True)
class Units:
    """For each token, the probability of each phrase that it stands for."""

    members: Mapping[str, Mapping[Phrase, float]] = field(default_factory=dict)

    @classmethod
    def of_classes(cls, classes: Mapping[str, Members]) -> Self:
        """The class `size` becomes the token `[size]`."""
        return cls({f"[{'_'.join(name.split())}]": _shares(name, m) for name, m in classes.items()})

    @classmethod
    def of_compounds(cls, phrases: Iterable[Sentence]) -> Self:
        """The phrase `san francisco` becomes the token `san_francisco`."""
        split = (tuple(words_of(phrase)) for phrase in phrases)
        return cls({"_".join(words): {words: 1.0} for words in split if len(words) > 1})

    def __bool__(self) -> bool:
        return bool(self.members)

    def __or__(self, other: "Units") -> "Units":
        return Units({**self.members, **other.members})

    def vocabulary(self) -> Iterator[str]:
        """The tokens, and the words of their phrases."""
        for token, phrases in self.members.items():
            yield token
            for phrase in phrases:
                yield from phrase

    def join(self, words: Sequence[str]) -> list[str]:
        """Replace phrases by tokens: from the left, the longest phrase, its likeliest token."""
        tokens, start = [], 0
        while start < len(words):
            token, after = words[start], start + 1
            for end in range(after, len(words) + 1):
                step = self.steps.get(tuple(words[start:end]))
                if step is None:
                    break
                if step.ending:
                    token, after = max(step.ending, key=step.ending.__getitem__), end
            tokens.append(token)
            start = after
        return tokens

    @cached_property
    def steps(self) -> dict[Phrase, "Step"]:
        """For every start of a phrase, the tokens that it can belong to."""
        steps: defaultdict[Phrase, Step] = defaultdict(Step)
        for token, phrases in self.members.items():
            for phrase, probability in phrases.items():
                steps[phrase].ending[token] = probability
                for length in range(1, len(phrase)):
                    going_on = steps[phrase[:length]].going_on
                    going_on[token] = going_on.get(token, 0.0) + probability
        return dict(steps)


@dataclass(frozen=True)
class Step:
    """By token, the probability of the phrase that ends here and of those that go on."""

    ending: dict[str, float] = field(default_factory=dict)
    going_on: dict[str, float] = field(default_factory=dict)


def _shares(name: str, members: Members) -> dict[Phrase, float]:
    weights = members.items() if isinstance(members, Mapping) else Counter(members).items()
    shares: defaultdict[Phrase, float] = defaultdict(float)
    for phrase, weight in weights:
        if not phrase.split() or not 0 < weight < math.inf:
            message = f"class {name} has the member {phrase!r} with weight {weight}."
            raise PurportError(f"{message} Give each member words and a weight above 0.")
        shares[tuple(phrase.split())] += weight
    if not shares:
        raise PurportError(f"class {name} is empty. Give it members, or remove it.")
    total = sum(shares.values())
    return {phrase: weight / total for phrase, weight in shares.items()}


@dataclass(frozen=True)
class Readings:
    """Every way to read the words so far as tokens, with its share of the probability."""

    units: Units
    log_probability: Callable[[str, Phrase], float]
    order: int
    closed: Mapping[Phrase, float]  # by the last tokens
    open: Mapping[tuple[Phrase, Phrase], float]  # by the last tokens and the phrase begun

    def after(self, word: str) -> tuple["Readings", float]:
        """The readings with one more word, and that word's log probability."""
        closed: defaultdict[Phrase, float] = defaultdict(float)
        begun: defaultdict[tuple[Phrase, Phrase], float] = defaultdict(float)
        for (tokens, phrase), weight in self.open.items():
            begun[tokens, (*phrase, word)] += weight
        first = self.units.steps.get((word,), _NO_STEP)
        for tokens, weight in self.closed.items():
            closed[self._last(tokens, word)] += weight * self._probability(word, tokens)
            for token in first.ending | first.going_on:
                entered = weight * self._probability(token, tokens)
                begun[self._last(tokens, token), (word,)] += entered
        still_open, total = {}, 0.0
        for (tokens, phrase), weight in begun.items():
            step = self.units.steps.get(phrase, _NO_STEP)
            if tokens[-1] in step.ending:
                closed[tokens] += weight * step.ending[tokens[-1]]
            if tokens[-1] in step.going_on:
                still_open[tokens, phrase] = weight
                total += weight * step.going_on[tokens[-1]]
        total += sum(closed.values())
        scaled = (_divided(closed, total), _divided(still_open, total))
        return Readings(self.units, self.log_probability, self.order, *scaled), math.log(total)

    def _probability(self, token: str, tokens: Phrase) -> float:
        return math.exp(self.log_probability(token, tokens))

    def _last(self, tokens: Phrase, token: str) -> Phrase:
        return (*tokens, token)[-max(self.order - 1, 1) :]


_NO_STEP = Step()


def _divided(weights: Mapping[KeyT, float], total: float) -> dict[KeyT, float]:
    return {key: weight / total for key, weight in weights.items()}
