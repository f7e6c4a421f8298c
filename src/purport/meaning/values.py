"""The value that the tags inside a slot spell."""

from collections.abc import Sequence
from datetime import date

from purport.grammar import tags
from purport.grammar.tags import Scalar, Tag

_DAY = 24 * 60  # minutes


def value_of(inner: Sequence[Tag], today: date) -> Scalar:
    total, group, decimals, sign = 0, 0, "", 1
    for tag in inner:
        match tag:
            case tags.Value(value):
                return value
            case tags.Add(amount):
                group += amount
            case tags.Scale(100):
                group *= 100
            case tags.Scale(factor):
                total, group = total + group * factor, 0
            case tags.Decimal(digit):
                decimals += str(digit)
            case tags.Negate():
                sign = -1
            case tags.Clock():
                return "{:02}:{:02}".format(*divmod(group % _DAY, 60))
    return sign * (float(f"{total + group}.{decimals}") if decimals.strip("0") else total + group)
