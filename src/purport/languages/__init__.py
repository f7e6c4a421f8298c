"""What differs from one language to another. To add one, give it a folder and list it here."""

import re
from dataclasses import replace
from functools import lru_cache

from purport.errors import AppError, Location, PurportError
from purport.languages.english import ENGLISH
from purport.languages.language import Language

__all__ = ["DEFAULT", "TYPE_NAMES", "Language", "check_agreement", "check_code", "language_of"]

DEFAULT = ENGLISH  # of an app that states none

_WITH_FOLDERS = {language.code: language for language in [ENGLISH]}

TYPE_NAMES = [*{name: 0 for each in _WITH_FOLDERS.values() for name in each.slot_types.built_in}]


@lru_cache
def language_of(code: str | None) -> Language:
    """A language without a folder has no grammar, tagger or pronunciations.

    It still names digits and signs by the default's words, on both sides of a match, since built
    files hold them so: "5" is "five" in the grammar and in the typed text alike.
    """
    if code is None:
        return DEFAULT
    if own := _WITH_FOLDERS.get(_without_region(code)):
        return replace(own, code=code)
    return Language(code, DEFAULT.spoken, DEFAULT.slot_types, DEFAULT.typed)


def check_code(asked: object) -> None:
    if not (isinstance(asked, str) and re.fullmatch(r"[A-Za-z]{2,3}([-_][A-Za-z0-9]+)*", asked)):
        raise PurportError(f"the language is {asked!r}. Give its code, such as de or en-GB.")


def check_agreement(stated: str, asked: str | None, where: Location) -> None:
    """Refuse a caller's language that is not the app's own. Their regions may differ."""
    if asked and _without_region(asked) != _without_region(stated):
        message = f"this app is in {stated!r}, not {asked!r}. Leave the language out."
        raise AppError(message, where)


def _without_region(code: str) -> str:
    return re.split("[-_]", code.lower())[0]
