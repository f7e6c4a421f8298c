"""Subgrammars for numbers. Their size follows the count of digits, not of values."""

import math
from collections.abc import Iterator
from fractions import Fraction

from purport.grammar.cfg import GrammarBuilder, Ref, Symbols
from purport.grammar.tags import Add, As, Decimal, Negate, Part, Scale
from purport.grammar.weights import RARE, phrases, weighted, words
from purport.languages.english.numbers import PARTS, SCALES, TENS, UNITS, fractions, ordinal

_ANY = range(10**9)


def number(builder: GrammarBuilder) -> Symbols:
    return NumberRules(builder).signed(_ANY)


def decimal(builder: GrammarBuilder) -> Symbols:
    return (*number(builder), As("decimal"))


def percentage(builder: GrammarBuilder) -> Symbols:
    half = ("half", "a", Part(1, 2))
    size = weighted(builder, {NumberRules(builder).signed(range(10_000)): 1, half: RARE})
    # "Per cent" sounds the same as "percent".
    return (*size, *words(builder, "percent", written="per cent, pct"))


def ordinal_number(builder: GrammarBuilder) -> Symbols:
    """Below a million."""
    rules = NumberRules(builder)
    smaller = rules.ordinals(100)
    for scale, counts in ((100, range(1, 10)), (1000, range(1, 1000))):
        count = builder.choice([rules.plain(counts), (*phrases(builder, "a, "), Add(1))])
        rest = (SCALES[scale], Scale(scale), *builder.optional(("and",)), *smaller)
        larger = (*count, *builder.choice([(ordinal(scale)[-1], Scale(scale)), rest]))
        smaller = weighted(builder, {smaller: 1, larger: 0.1})
    return smaller


class NumberRules:
    def __init__(self, builder: GrammarBuilder) -> None:
        self._builder = builder
        self._plain_rules: dict[range, Symbols] = {}

    def signed(self, sizes: range) -> Symbols:
        return (*self._builder.optional(self.minus()), *self.unsigned(self.whole(sizes)))

    def unsigned(self, whole: Symbols) -> Symbols:
        """With optional decimals or a fraction, or either of those alone."""
        builder = self._builder
        sized = (*whole, *self.after_whole())
        return weighted(builder, {sized: 1, self.decimals(): 0.1, self.fraction(): 0.05})

    def after_whole(self) -> Symbols:
        ways: dict[Symbols, float] = {(): 1, self.decimals(): 0.3, ("and", *self.fraction()): 0.2}
        ways["and", "half", Part(1, 2)] = RARE
        return weighted(self._builder, ways)

    def decimals(self) -> Symbols:
        builder, more = self._builder, Ref("number:decimals")
        digit = builder.choice([*((UNITS[n], Decimal(n)) for n in range(10)), ("oh", Decimal(0))])
        builder.define(more.name, [digit, (*digit, more)])
        return ("point", more)

    def fraction(self) -> Symbols:
        ways: dict[Symbols, float] = {
            (*said, Part(count, size)): 1 / size**3
            for size in PARTS
            for count in range(1, size)
            for said in fractions(count, size)
        }
        return weighted(self._builder, ways)

    def ordinals(self, stop: int) -> Symbols:
        """From "first" up to, but without, `stop`, which is at most 100."""
        ways: list[Symbols] = [(*ordinal(n), Add(n)) for n in range(1, stop) if n < 20 or n in TENS]
        for tens, word in TENS.items():
            if ones := range(1, min(stop - tens, 10)):
                last = self._builder.choice((*ordinal(n), Add(n)) for n in ones)
                ways.append((word, Add(tens), *last))
        return self._builder.choice(ways)

    def between(self, low: Fraction, high: Fraction, step: Fraction) -> Symbols:
        """`low`, `low + step` and so on, up to `high`."""
        last = low + (high - low) // step * step
        first_unsigned = low + max(math.ceil(-low / step), 0) * step
        last_negative = min(first_unsigned - step, last)
        negative = self._sizes(-last_negative, -low, step)
        signed = [(*self.minus(), *size) for size in negative]
        return self._builder.choice([*self._sizes(first_unsigned, last, step), *signed])

    def minus(self) -> Symbols:
        return (*self._builder.choice([("minus",), ("negative",)]), Negate())

    def _sizes(self, low: Fraction, high: Fraction, step: Fraction) -> Iterator[Symbols]:
        """One alternative for each fractional part that occurs."""
        for index in range(step.denominator):
            whole, part = divmod(low + index * step, 1)
            if wholes := range(whole, math.floor(high - part) + 1, step.numerator):
                yield (*self.whole(wholes), *self._ending(part))

    def _ending(self, part: Fraction) -> Symbols:
        if not part:
            return self._builder.optional(("point", "zero"), probability=0.01)
        digits = [int(digit) for digit in f"{float(part):.9f}".rstrip("0")[2:]]
        ways: list[Symbols] = [("point", *(s for n in digits for s in (UNITS[n], Decimal(n))))]
        ways.append((*ways[0], "zero"))
        if part.denominator in PARTS:
            ratio = part.as_integer_ratio()
            ways += [
                ("and", *said, Part(*ratio)) for said in fractions(*ratio) if "one" not in said
            ]
        return self._builder.choice(ways)

    def whole(self, numbers: range) -> Symbols:
        """With the forms of a whole number only: "a hundred", "fifteen hundred", "three fifty"."""
        ways = [self.plain(numbers)]
        for scale, word in SCALES.items():
            if rest := _block(numbers, 1, scale):
                ways.append(("a", Add(1), word, Scale(scale), *self._rest(rest)))
        for counts, rest in _blocks(numbers, 100, range(11, 100)):
            ways.append((*self.plain(counts), "hundred", Scale(100), *self._rest(rest)))
        for counts, rest in _blocks(numbers, 100, range(1, 100)):
            if ones := _clipped(rest, 1, 10):
                ways.append((*self.plain(counts), "oh", Scale(100), *self.plain(ones)))
            if tens := _clipped(rest, 10, 100):
                ways.append((*self.plain(counts), Scale(100), *self.plain(tens)))
        return self._builder.choice(ways)

    def plain(self, numbers: range) -> Symbols:
        if numbers not in self._plain_rules:
            ways: list[Symbols] = [(UNITS[n], Add(n)) for n in _clipped(numbers, 0, 20)]
            for tens, word in TENS.items():
                if ones := _block(numbers, tens // 10, 10):
                    ways.append((word, Add(tens), *self._rest(ones, may_join=False)))
            for scale, word in SCALES.items():
                for counts, rest in _blocks(numbers, scale, range(1, 10 if scale == 100 else 1000)):
                    ways.append((*self.plain(counts), word, Scale(scale), *self._rest(rest)))
            self._plain_rules[numbers] = self._builder.choice(ways)
        return self._plain_rules[numbers]

    def _rest(self, numbers: range, *, may_join: bool = True) -> Symbols:
        """What follows "twenty" or "hundred". Zero is not said."""
        ways: list[Symbols] = [()] if 0 in numbers else []
        if said := _clipped(numbers, 1, numbers.stop):
            joiner = self._builder.optional(("and",)) if may_join else ()
            ways.append((*joiner, *self.plain(said)))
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
