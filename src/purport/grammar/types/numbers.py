"""Subgrammars for numbers. Their size follows the count of digits, not of values."""

import math
from collections.abc import Iterator
from fractions import Fraction

from purport.grammar.cfg import GrammarBuilder, Ref, Symbols
from purport.grammar.tags import Add, Decimal, Negate, Scale
from purport.text.numbers import SCALES, TENS, UNITS

_ANY = range(10**9)


class NumberRules:
    def __init__(self, builder: GrammarBuilder) -> None:
        self._builder = builder
        self._plain_rules: dict[range, Symbols] = {}

    def any_number(self) -> Symbols:
        """Below a billion, with an optional sign and decimals."""
        builder, more = self._builder, Ref("number:decimals")
        digit = builder.choice([*((UNITS[n], Decimal(n)) for n in range(10)), ("oh", Decimal(0))])
        builder.define(more.name, [digit, (*digit, more)])
        fraction = builder.choice([(), ("point", more), ("and", "a", "half", Decimal(5))])
        size = builder.choice([(*self._whole(_ANY), *fraction), ("point", more)])
        return (*builder.optional(self._minus()), *size)

    def between(self, low: Fraction, high: Fraction, step: Fraction) -> Symbols:
        """`low`, `low + step` and so on, up to `high`."""
        last = low + (high - low) // step * step
        first_unsigned = low + max(math.ceil(-low / step), 0) * step
        last_negative = min(first_unsigned - step, last)
        negative = self._sizes(-last_negative, -low, step)
        signed = [(*self._minus(), *size) for size in negative]
        return self._builder.choice([*self._sizes(first_unsigned, last, step), *signed])

    def _minus(self) -> Symbols:
        return (*self._builder.choice([("minus",), ("negative",)]), Negate())

    def _sizes(self, low: Fraction, high: Fraction, step: Fraction) -> Iterator[Symbols]:
        """One alternative for each fractional part that occurs."""
        for index in range(step.denominator):
            whole, part = divmod(low + index * step, 1)
            if wholes := range(whole, math.floor(high - part) + 1, step.numerator):
                yield (*self._whole(wholes), *self._fraction(part))

    def _fraction(self, part: Fraction) -> Symbols:
        if not part:
            return self._builder.optional(("point", "zero"), probability=0.01)
        digits = [int(digit) for digit in f"{float(part):.9f}".rstrip("0")[2:]]
        ways: list[Symbols] = [("point", *(s for n in digits for s in (UNITS[n], Decimal(n))))]
        ways.append((*ways[0], "zero"))
        if digits == [5]:
            ways.append(("and", "a", "half", Decimal(5)))
        return self._builder.choice(ways)

    def _whole(self, numbers: range) -> Symbols:
        """With the forms of a whole number only: "a hundred", "fifteen hundred", "three fifty"."""
        ways = [self._plain(numbers)]
        for scale, word in SCALES.items():
            if rest := _block(numbers, 1, scale):
                ways.append(("a", Add(1), word, Scale(scale), *self._rest(rest)))
        for counts, rest in _blocks(numbers, 100, range(11, 100)):
            ways.append((*self._plain(counts), "hundred", Scale(100), *self._rest(rest)))
        for counts, rest in _blocks(numbers, 100, range(1, 100)):
            if ones := _clipped(rest, 1, 10):
                ways.append((*self._plain(counts), "oh", Scale(100), *self._plain(ones)))
            if tens := _clipped(rest, 10, 100):
                ways.append((*self._plain(counts), Scale(100), *self._plain(tens)))
        return self._builder.choice(ways)

    def _plain(self, numbers: range) -> Symbols:
        if numbers not in self._plain_rules:
            ways: list[Symbols] = [(UNITS[n], Add(n)) for n in _clipped(numbers, 0, 20)]
            for tens, word in TENS.items():
                if ones := _block(numbers, tens // 10, 10):
                    ways.append((word, Add(tens), *self._rest(ones, may_join=False)))
            for scale, word in SCALES.items():
                for counts, rest in _blocks(numbers, scale, range(1, 10 if scale == 100 else 1000)):
                    ways.append((*self._plain(counts), word, Scale(scale), *self._rest(rest)))
            self._plain_rules[numbers] = self._builder.choice(ways)
        return self._plain_rules[numbers]

    def _rest(self, numbers: range, *, may_join: bool = True) -> Symbols:
        """What follows "twenty" or "hundred". Zero is not said."""
        ways: list[Symbols] = [()] if 0 in numbers else []
        if said := _clipped(numbers, 1, numbers.stop):
            joiner = self._builder.optional(("and",)) if may_join else ()
            ways.append((*joiner, *self._plain(said)))
        return self._builder.choice(ways)


def _clipped(numbers: range, start: int, stop: int) -> range:
    skipped = len(range(numbers.start, start, numbers.step))
    return range(numbers.start + skipped * numbers.step, min(stop, numbers.stop), numbers.step)


def _block(numbers: range, count: int, scale: int) -> range:
    """What is left of those numbers that begin with `count` times `scale`."""
    base = count * scale
    inside = _clipped(numbers, base, base + scale)
    return range(inside.start - base, inside.stop - base, inside.step)


def _blocks(numbers: range, scale: int, counts: range) -> Iterator[tuple[range, range]]:
    """The counts of `scale`, grouped by what may follow them. Each group is evenly spaced."""
    groups: dict[range, list[int]] = {}
    for count in _clipped(counts, numbers.start // scale, numbers.stop // scale + 1):
        if rest := _block(numbers, count, scale):
            groups.setdefault(rest, []).append(count)
    for rest, group in groups.items():
        yield range(group[0], group[-1] + 1, group[1] - group[0] if group[1:] else 1), rest
