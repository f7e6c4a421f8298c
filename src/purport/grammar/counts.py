"""The numbers that tags spell."""

from collections.abc import Iterable
from fractions import Fraction

from purport.grammar import tags
from purport.grammar.tags import Tag

LARGEST = 10**12 - 1  # that every language must be able to say

Counts = dict[str, Fraction]  # by unit; "" has the number that no unit follows


class NoSuchValue(Exception):  # noqa: N818
    """The words fit a type, but have no value: "February 30th". The message says why."""


def counts_of(inner: Iterable[Tag]) -> Counts:
    counts: Counts = {}
    pending: list[Tag] = []
    for tag in (*inner, tags.Unit("")):
        if isinstance(tag, tags.Unit):
            counts[tag.name] = counts.get(tag.name, 0) + number_of(pending)
            pending = []
        else:
            pending.append(tag)
    return counts


def number_of(inner: Iterable[Tag]) -> Fraction:
    total, group, part, places, sign = 0, 0, Fraction(), 0, 1
    for tag in inner:
        match tag:
            case tags.Add(amount):
                group += amount
            case tags.Scale(100):
                group *= 100
            case tags.Scale(factor):
                total, group = total + group * factor, 0
            case tags.Decimal(digit):
                places += 1
                part += Fraction(digit, 10**places)
            case tags.Part(numerator, denominator):
                part += Fraction(numerator, denominator)
            case tags.Negate():
                sign = -1
    return sign * (total + group + part)
