"""The words of a domain, as a general grammar needs them."""

from dataclasses import dataclass

from purport.errors import Location


@dataclass(frozen=True)
class LexiconEntry:
    """What a word is, in the place of what would be inferred.

    Each reading is a part of speech (noun, verb, adjective, adverb, name), which covers the
    word's inflections too, or a category in the notation, such as `v[frame=ditransitive]`.
    """

    word: str
    readings: tuple[str, ...]
    where: Location | None = None
