"""What people say in any dialogue, and what Purport says back.

The patterns match spoken words joined by spaces.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from purport.languages.wording import any_of

_NOTHING = any_of("(?!)")


@dataclass(frozen=True)
class Prompts:
    guess: str = ""  # "{}" is the read-back
    confirm: str = ""
    slot: str = "{}?"  # "{}" is the slot's name, where the app has no question for it
    again: str = "{}"  # "{}" is the question, after an answer that was not understood
    not_understood: str = ""
    dropped: str = ""
    lapsed: str = ""


@dataclass(frozen=True)
class Answers:
    """A language without them has dialogues that ask for slots, and confirm nothing."""

    yes: re.Pattern[str] = _NOTHING
    approval: re.Pattern[str] = _NOTHING  # a yes, unless it only opens a command: "okay"
    no: re.Pattern[str] = _NOTHING
    cancel: re.Pattern[str] = _NOTHING
    halt: re.Pattern[str] = _NOTHING  # cancels too, but must reach an app that has it: "stop"
    repeat: re.Pattern[str] = _NOTHING
    doubt: re.Pattern[str] = _NOTHING  # "maybe"
    change: re.Pattern[str] = _NOTHING  # "make it", "instead"
    denial: re.Pattern[str] = _NOTHING  # a value beside it may be the one that is not wanted
    enquiry: re.Pattern[str] = _NOTHING  # the start of a request for information
    question: re.Pattern[str] = _NOTHING  # such a start only at the start of a clause: "is"
    link: re.Pattern[str] = _NOTHING  # one word that joins such a request on: "and"
    limit: re.Pattern[str] = _NOTHING  # takes back a part of a yes: "only"
    reference: re.Pattern[str] = _NOTHING  # "it", "that one"
    padding: frozenset[str] = frozenset()  # words around an answer that add nothing to it
    # What speech is searched for: whole answers, and the words before and after a value.
    phrases: Sequence[str] = ()
    before_value: Sequence[str] = ()
    after_value: Sequence[str] = ()
    prompts: Prompts = Prompts()
