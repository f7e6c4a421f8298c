"""Fits typed words to an app's own: apostrophes, Roman numerals, and marks that are its values."""

import re
from collections.abc import Container, Iterator, Sequence
from itertools import islice

from purport.languages.english.names import MARK_NAMES, roman_number
from purport.languages.english.numbers import cardinal
from purport.words import Word

_MARK = re.compile(rf"(?<![^\s\d])[{re.escape(''.join(MARK_NAMES))}](?![^\s\d])")
_NEGATION = re.compile(r"(do|does|did|is|are|was|were|ca|wo|[cw]ould|should|ha[sd]|have|must)nt")
_OWN_WORDS = frozenset("were well ill hell shell shed wed id".split())  # and no contractions
_LONGEST = 30  # letters
_MOST_RESPELLINGS = 4


def fitted(words: Sequence[Word], text: str, known: Container[str]) -> list[Word]:
    """Each word that the app lacks, as the app spells it; and the marks that the app can read."""
    found = [part for word in _without_as_in(words, known) for part in _fitted(word, text, known)]
    covered = {at for span in {(word.start, word.end) for word in words} for at in range(*span)}
    for mark in _MARK.finditer(text):
        name = MARK_NAMES[mark[0]][0].split()
        before, after = text[: mark.start()][-1:], text[mark.end() :][:1]
        is_apart = not before.isdigit() or after.isdigit()  # and so no end of a sentence
        if is_apart and mark.start() not in covered and all(word in known for word in name):
            found += [Word(word, *mark.span()) for word in name]
    return sorted(found, key=lambda word: word.start)


def respelled(words: Sequence[Word], known: Container[str]) -> Iterator[list[Word]]:
    """The words with one of them spelled another way that the app has too: "kids", "kid's"."""
    others = (
        [*words[:at], Word(other, word.start, word.end), *words[at + 1 :]]
        for at, word in enumerate(words)
        for other in _spellings(word.text)
        if other in known
    )
    return islice(others, _MOST_RESPELLINGS)


def _without_as_in(words: Sequence[Word], known: Container[str]) -> list[Word]:
    """Any word that starts with a letter may explain it: "B as in banana" is "B"."""
    kept = list(words)
    for at in reversed(range(len(words) - 3)):
        letter, *link, example = (word.text for word in words[at : at + 4])
        if (
            link == ["as", "in"]
            and example[0] == letter
            and letter in known
            and example not in known
        ):
            kept[at : at + 4] = [Word(letter, words[at].start, words[at + 3].end)]
    return kept


def _fitted(word: Word, text: str, known: Container[str]) -> list[Word]:
    texts: Sequence[str] = [word.text]
    if word.text not in known and word.text not in _OWN_WORDS:
        number = roman_number(text[word.start : word.end])
        if other := next(filter(known.__contains__, _spellings(word.text)), None):
            texts = [other]
        elif negation := _NEGATION.fullmatch(word.text):
            texts = [f"{negation[1]}n't"]
        elif number and all(part in known for part in cardinal(number)):
            texts = cardinal(number)
    return [Word(part, word.start, word.end) for part in texts]


def _spellings(word: str) -> list[str]:
    """Those that differ only by an apostrophe, or as "James'" and "James's" do."""
    if "'" in word:
        return [word.replace("'", ""), *[word.removesuffix("'s")] * word.endswith("s's")]
    places = range(1, len(word) if len(word) <= _LONGEST else 0)
    return [*(f"{word[:at]}'{word[at:]}" for at in places), *[f"{word}'s"] * word.endswith("s")]
