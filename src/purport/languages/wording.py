"""What a language's wording says in any app: its courtesies, and its closed classes of words.

The patterns match tokens joined by spaces. A token is a spoken word, or stands for a slot's value:
`NUMBER` for a number or measure, and `VALUE` for any other.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

NUMBER, VALUE = "#", "@"

# What can change or undo a request, and so must never be passed over.
PartKind = Literal[
    "time",
    "condition",
    "exception",
    "withdrawal",
    "negation",
    "question",
    "remark",
    "alternative",
    "addition",
    "extra",
    "number",
    "bound",
    "sign",
    "change",
    "target",
    "unit",
    "clause",
]

_NOTHING = re.compile("(?!)")


def any_of(*patterns: str) -> re.Pattern[str]:
    """A pattern that matches whole tokens only."""
    return re.compile(rf"(?<!\S)(?:{'|'.join(patterns)})(?!\S)")


@dataclass(frozen=True)
class Wording:
    """A language that lacks some of this has none of it: each word then counts for itself."""

    fillers: frozenset[str] = frozenset()  # "um"
    articles: frozenset[str] = frozenset()
    determiners: frozenset[str] = frozenset()  # the articles, "all", "that"...
    prepositions: frozenset[str] = frozenset()
    pronouns: frozenset[str] = frozenset()
    auxiliaries: frozenset[str] = frozenset()
    conjunctions: frozenset[str] = frozenset()  # that join two commands or two values
    conjunction: str = ","  # with which a read-back joins them
    with_agreement: Callable[[str], str] = str  # mends a read-back: "a espresso"
    plural_ending: str = ""

    requests: re.Pattern[str] = _NOTHING  # ways to ask, as in "could you"
    courtesies: re.Pattern[str] = _NOTHING  # "please"
    closings: frozenset[str] = frozenset()  # the only words that quoted text loses at its end
    asides: re.Pattern[str] = _NOTHING  # "okay" and "right", unless the intent uses those words
    corrections: re.Pattern[str] = _NOTHING  # "no" and "I mean", before the new words
    negators: tuple[str, str] = ("", "")  # of a noun, which is also a correction; and of the rest
    common_phrases: Sequence[tuple[str, ...]] = ()  # that speech is searched for in any app
    idle_phrases: Sequence[Sequence[str]] = ((), (), ())  # before, within and after a request
    traps: Mapping[str, str] = field(default_factory=dict)  # each spoils the request at "{}"

    # A group named `key` narrows a part: a negated "need" does not license a negated "delete".
    parts: Mapping[PartKind, re.Pattern[str]] = field(default_factory=dict)
    units: Mapping[str, str] = field(default_factory=dict)  # each word's unit
    opposites: Mapping[str, frozenset[str]] = field(default_factory=dict)
    reversing_prefixes: Sequence[str] = ()  # "un"
    enquiry: re.Pattern[str] = _NOTHING  # an order that a question can stand for: "show me"
    quoting: re.Pattern[str] = _NOTHING  # free text beside such words is taken word for word
    introducers: frozenset[str] = frozenset()  # of free text: "called", "saying"
    statement: re.Pattern[str] = _NOTHING  # the start of one, where marks show its end
    whole_statement: re.Pattern[str] = _NOTHING  # one that is complete without them
    reported: re.Pattern[str] = _NOTHING  # "said", after which a command is only mentioned

    def is_function_word(self, word: str) -> bool:
        classes = (self.determiners, self.prepositions, self.pronouns, self.auxiliaries)
        return word in self.conjunctions or any(word in each for each in classes)

    def undoes(self, pair: tuple[str, str]) -> bool:
        """Whether one of two words reverses the other, as "unblock" does "block"."""
        shorter, longer = sorted(pair, key=len)
        return any(longer == prefix + shorter for prefix in self.reversing_prefixes)

    def stem(self, word: str) -> str:
        """Without the ending of a plural."""
        return word.removesuffix(self.plural_ending) if len(word) > 3 else word
