"""The English pronouncing dictionary of `gruut-lang-en`."""

import json
import sqlite3
from collections.abc import Iterable
from contextlib import closing

import gruut_lang_en

from purport.acoustic.phones import Pronunciation, from_ipa


def look_up(words: Iterable[str]) -> dict[str, list[Pronunciation]]:
    """The pronunciations of those words that the dictionary has, the usual one first."""
    # The table has no index, so all words are fetched in one scan.
    rows = _query(
        "SELECT word, phonemes FROM word_phonemes "
        "WHERE word IN (SELECT value FROM json_each(?)) ORDER BY pron_order",
        json.dumps(list(words)),
    )
    found: dict[str, list[Pronunciation]] = {}
    for word, phonemes in rows:
        found.setdefault(word, []).append(from_ipa(phonemes))
    return found


def lexicon_words() -> set[str]:
    return {word for (word,) in _query("SELECT word FROM word_phonemes")}


def _query(sql: str, *parameters: str) -> list[tuple[str, ...]]:
    uri = (gruut_lang_en.get_lang_dir() / "lexicon.db").as_uri() + "?immutable=1"
    with closing(sqlite3.connect(uri, uri=True)) as database:
        return database.execute(sql, parameters).fetchall()
