"""Pronunciations for any word: the app's own, the dictionary's, or a guess from the letters."""

import re
import string
from collections.abc import Mapping, Sequence

from purport.acoustic.phones import ANY_SOUND, UNITS, Pronunciation
from purport.languages.english.pronunciation.dictionary import look_up
from purport.languages.english.pronunciation.letter_to_sound import guess
from purport.languages.english.spoken import read_aloud
from purport.words import ANY_WORD

__all__ = ["look_up", "pronounce"]

_NO_VOWEL = re.compile("[^aeiouy']{2,5}")
_PREFIXES = {"un": "AH N", "re": "R IY", "de": "D IY", "non": "N AA N", "pre": "P R IY"}
_PREFIXED = re.compile(f"({'|'.join(_PREFIXES)})([a-z]{{4,}})")  # "unmute"
_LONGEST_INITIALISM = 3  # an unknown word this short may as well be said letter by letter


def pronounce(
    words: Sequence[str], overrides: Mapping[str, Sequence[str]] | None = None
) -> list[list[Pronunciation]]:
    """The variants of each spoken word, the usual one first.

    `overrides` gives a word other texts that sound like it: "cortado" as "cor tah doe".
    """
    respellings = {key[0]: ways for key, ways in read_aloud(overrides or {}).items() if not key[1:]}
    parts = {part for ways in respellings.values() for way in ways for part in way}
    variants = _variants({*words, *parts} - {ANY_WORD})
    respelled = {
        word: [tuple(unit for part in way for unit in variants[part][0]) for way in ways]
        for word, ways in respellings.items()
    }
    respelled[ANY_WORD] = [(ANY_SOUND,)]
    return [respelled.get(word) or variants[word] for word in words]


def _variants(words: set[str]) -> dict[str, list[Pronunciation]]:
    prefixed = {word: parts for word in words if (parts := _PREFIXED.fullmatch(word))}
    stems = {word[:-2] for word in words if word.endswith("'s")}
    found = look_up({*words, *stems, *(p[2] for p in prefixed.values()), *string.ascii_lowercase})
    for word, parts in prefixed.items():
        if word not in found and parts[2] in found:
            prefix = tuple(map(UNITS.index, _PREFIXES[parts[1]].split()))
            found[word] = [prefix + variant for variant in found[parts[2]]]
    letters = {letter: found[letter][0] for letter in string.ascii_lowercase}
    letters["a"] = (UNITS.index("EY"),)  # the dictionary has the article first
    unknown = {word for word in words if word not in found and word.removesuffix("'s") not in found}
    guesses = guess(unknown)
    for word in words:
        if word in unknown:
            found[word] = [guesses[word]] if guesses[word] else []
        elif word not in found:
            found[word] = [_possessive(stem) for stem in found[word.removesuffix("'s")]]
        is_short_and_unknown = word in unknown and len(word) <= _LONGEST_INITIALISM
        if _NO_VOWEL.fullmatch(word) or is_short_and_unknown or not found[word]:
            found[word].append(tuple(unit for letter in word for unit in letters.get(letter, ())))
        if "alm" in word:
            found[word] += map(_with_sounded_l, found[word].copy())
    return {word: list(dict.fromkeys(found[word])) for word in words}


def _with_sounded_l(variant: Pronunciation) -> Pronunciation:
    """Many Americans say the l of "calm" and "palm", which the dictionary leaves out."""
    spelled = " ".join(UNITS[unit] for unit in variant).replace("AA M", "AA L M", 1)
    return tuple(map(UNITS.index, spelled.split()))


def _possessive(stem: Pronunciation) -> Pronunciation:
    last = UNITS[stem[-1]]
    if last in ("S", "Z", "SH", "ZH", "CH", "JH"):
        return (*stem, UNITS.index("IH"), UNITS.index("Z"))
    return (*stem, UNITS.index("S" if last in ("P", "T", "K", "F", "TH") else "Z"))
