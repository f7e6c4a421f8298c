"""The English pronouncing dictionary of `gruut-lang-en`."""

import json
import sqlite3
from collections.abc import Iterable
from contextlib import closing
from functools import cache

import gruut_lang_en
import numpy as np

from purport.acoustic.phones import Pronunciation, from_ipa


def look_up(words: Iterable[str]) -> dict[str, list[Pronunciation]]:
    """The pronunciations of those words that the dictionary has, the usual one first."""
    hashes, ids = _index()
    keys = np.fromiter(map(hash, words), np.int64)
    places = zip(*(hashes.searchsorted(keys + past).tolist() for past in (0, 1)), strict=True)
    rows = _query(
        "SELECT word, phonemes FROM word_phonemes "
        "WHERE rowid IN (SELECT value FROM json_each(?)) ORDER BY pron_order",
        json.dumps([ids.item(at) for first, end in places for at in range(first, end)]),
    )
    found: dict[str, list[Pronunciation]] = {}
    for word, phonemes in rows:
        found.setdefault(word, []).append(from_ipa(phonemes))
    return found


def lexicon_words() -> set[str]:
    return {word for (word,) in _query("SELECT word FROM word_phonemes")}


@cache
def _index() -> tuple[np.ndarray, np.ndarray]:
    """The table has no index of its own. This is the words' hashes in order, and their rows."""
    ((words, ids),) = _query(
        "SELECT group_concat(word, char(10)), group_concat(rowid) FROM word_phonemes"
    )
    hashes = np.fromiter(map(hash, words.split("\n")), np.int64)
    order = hashes.argsort()
    return hashes[order], np.fromstring(ids, np.int32, sep=",")[order]


def _query(sql: str, *parameters: str) -> list[tuple[str, ...]]:
    uri = (gruut_lang_en.get_lang_dir() / "lexicon.db").as_uri() + "?immutable=1"
    with closing(sqlite3.connect(uri, uri=True)) as database:
        return database.execute(sql, parameters).fetchall()
