"""What a word can be, out of context, according to `lemminflect`."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

import lemminflect

# Each part of speech that a user may name: lemminflect's name for it, and its tags.
PARTS_OF_SPEECH = {
    "noun": ("NOUN", ("NN", "NNS")),
    "verb": ("VERB", ("VB", "VBZ", "VBD", "VBG", "VBN")),
    "adjective": ("ADJ", ("JJ", "JJR", "JJS")),
    "adverb": ("ADV", ("RB",)),
    "name": ("PROPN", ("NNP",)),
}
_SUFFIX_TAGS = {
    "s": ("NNS", "VBZ"),
    "ed": ("VBD", "VBN"),
    "ing": ("VBG",),
    "ly": ("RB",),
    "est": ("JJS",),
}


class Reading(NamedTuple):
    tag: str  # of the Penn Treebank
    lemma: str


def inflections(lemma: str, part: str) -> Mapping[str, tuple[str, ...]]:
    """The forms of a lemma, by tag. An unknown lemma is inflected regularly."""
    universal, tags = PARTS_OF_SPEECH[part]
    if len(tags) == 1:
        return {tags[0]: (lemma,)}
    forms = lemminflect.getAllInflections(lemma, universal)
    forms = forms or lemminflect.getAllInflectionsOOV(lemma, universal)
    forms.setdefault("VBN", forms.get("VBD", ()))  # it is listed only where it differs
    return {tag: forms[tag] for tag in tags if forms.get(tag)}


@lru_cache(maxsize=1 << 16)
def dictionary_readings(word: str) -> tuple[Reading, ...]:
    lemmas = lemminflect.getAllLemmas(word)
    return tuple(
        Reading(tag, lemma)
        for part, (universal, _) in PARTS_OF_SPEECH.items()
        for lemma in lemmas.get(universal, ())[:1]
        for tag, forms in inflections(lemma, part).items()
        # Most nouns are listed as their own plural too, for their use as mass nouns.
        if word in (forms[:1] if tag == "NNS" and word == lemma else forms)
    )


@lru_cache(maxsize=1 << 16)
def guessed_readings(word: str) -> tuple[Reading, ...]:
    """The readings that the ending of an unknown word allows."""
    readings = [Reading(tag, word) for tag in ("NNP", "NN", "JJ", "VB")]
    for suffix, tags in _SUFFIX_TAGS.items():
        if word.endswith(suffix) and len(word) > len(suffix) + 1:
            readings += [Reading(tag, word[:-1] if suffix == "s" else word) for tag in tags]
    return tuple(readings)
