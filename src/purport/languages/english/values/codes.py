"""The letters and digits that were spelled out."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from anyascii import anyascii

from purport.grammar.codes import shaped
from purport.grammar.counts import NoSuchValue, number_of
from purport.grammar.tags import Add, Scale, Shape, Spell, Tag
from purport.languages.english.types.codes import LETTER_OR_ZERO

_ZEROS = re.compile(rf"(?<=\d){LETTER_OR_ZERO}+|{LETTER_OR_ZERO}+(?=\d)")


def code_of(inner: Sequence[Tag], written: str) -> str:
    if isinstance(inner[0], Shape):
        return shaped(code_of(inner[1:], written), inner[0].shape)
    typed = re.sub(r"[\W_]", "", anyascii(written)).upper()
    spelled = "".join(tag.characters for tag in inner if isinstance(tag, Spell))
    if typed and sum(map(str.isalpha, typed)) == sum(map(str.isalpha, spelled)):
        return typed  # it has no words, and keeps apart what they would join: "200 30"
    code = _ZEROS.sub(lambda ohs: "0" * len(ohs[0]), "".join(map(_characters, _groups(inner))))
    rest = iter(code)
    if not all(digit in rest for digit in filter(str.isdigit, typed)):
        raise NoSuchValue("the digits run together")
    return code.upper()


def _groups(inner: Sequence[Tag]) -> Iterator[Sequence[Tag]]:
    """Each is a `Spell`, or the tags of one number."""
    start = 0
    for at in range(1, len(inner) + 1):
        if at == len(inner) or not _continues(*inner[at - 1 : at + 2]):
            yield inner[start:at]
            start = at


def _continues(before: Tag, tag: Tag, after: Tag | None = None) -> bool:
    match before, tag:
        case _, Scale():
            return True
        case Add(tens), Add(amount):
            return tens == 0 or (tens >= 20 and amount < 10)  # "and" adds 0
        case Scale(), Add(amount):
            # "eight hundred five five five" is 800555, and "five hundred five hundred" 500500.
            more_digits = isinstance(after, Add) or (
                isinstance(after, Spell) and after.characters.isdigit()
            )
            return after != before and not (0 < amount < 10 and more_digits)
    return False


def _characters(group: Sequence[Tag]) -> str:
    if isinstance(group[0], Spell):
        return group[0].characters
    scales = [tag.factor for tag in group if isinstance(tag, Scale)]
    large = [scale for scale in scales if scale > 100]
    if (100, 100) in pairwise(scales) or any(a <= b for a, b in pairwise(large)):
        raise NoSuchValue("it is unclear where one number ends")
    return str(number_of(group))
