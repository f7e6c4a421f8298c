"""The value that the tags inside a slot spell."""

import re
from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from fractions import Fraction

from purport.grammar import tags
from purport.grammar.counts import Counts, NoSuchValue, counts_of
from purport.grammar.tags import Scalar, Tag
from purport.languages.english.spoken import runs_numbers_together
from purport.languages.english.values.codes import code_of
from purport.languages.english.values.dates import date_of

_SECONDS = {"week": 604_800, "day": 86_400, "hour": 3_600, "minute": 60, "second": 1}
_SMALLER_UNITS = {("ft", "in"): 12, ("lb", "oz"): 16}
_THIRDS_PLACES = 3
_MONEY_OR_ORDINAL = re.compile(r"£|\dnd\b", re.IGNORECASE)  # read as "pounds" and "second"
# Hours and minutes, with no other number beside them but in "10 past 7".
_CLOCK_FACE = re.compile(r"\D*(?:\d+ [a-z ]+)?\d\d?[:. ]?[0-5]\d\D*", re.IGNORECASE)


def value_of(inner: Sequence[Tag], today: date, written: str = "") -> Scalar:
    """Raises `NoSuchValue` if there is none.

    `written` is the slot's text. Its marks can show that the spoken words mislead: "10-15" is read
    as "ten fifteen", but is neither 1015 nor a quarter past ten.
    """
    for tag in inner:
        if isinstance(tag, tags.Value):
            return tag.value
    if inner[-1] == tags.As("code"):
        return code_of(inner[:-1], written)
    counts = counts_of(inner)
    if _is_misread(inner[-1], counts, written):
        raise NoSuchValue(f"{written!r} is not one value of this type")
    match inner[-1]:
        case tags.Clock():
            return "{:02}:{:02}".format(*divmod(int(counts[""]) % (24 * 60), 60))
        case tags.As("decimal"):
            return float(counts[""])
        case tags.As("duration"):
            return _plain(Fraction(sum(counts.get(unit, 0) * n for unit, n in _SECONDS.items())))
        case tags.As("date"):
            return date_of({fact: int(count) for fact, count in counts.items()}, today).isoformat()
        case tags.As("quantity"):
            return _quantity(counts)
    return _plain(counts[""])


def _is_misread(last: Tag, counts: Counts, written: str) -> bool:
    if last in (tags.As("duration"), tags.As("quantity")) and _MONEY_OR_ORDINAL.search(written):
        return True
    if not runs_numbers_together(written):
        return False
    if last == tags.Clock():
        return not _CLOCK_FACE.fullmatch(written)
    # "March 5, 2027" is fine, as each of its numbers stands there by itself.
    return not {0, *map(int, re.findall(r"\d+", written))}.issuperset(counts.values())


def _plain(number: Fraction) -> int | float:
    return int(number) if number.denominator == 1 else float(number)


def _quantity(counts: Counts) -> str:
    units = tuple(filter(None, counts))
    size = counts[units[-1]]
    if len(units) == 2:
        size += counts[units[0]] * _SMALLER_UNITS[units]
    if size.denominator % 3 == 0:
        size = round(size, _THIRDS_PLACES)
    return f"{Decimal(str(_plain(size))):f} {units[-1]}"
