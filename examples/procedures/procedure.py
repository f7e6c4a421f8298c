"""A procedure and its steps, as the navigator needs them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

_CONDITION = re.compile(r"if (?!not\b)(.+?)(?:[,:](?!\d)|,? then\b|\.?$)", re.IGNORECASE)
_OTHERWISE = re.compile(
    r"(?:^|(?<=[.;,:]) |(?<=\w) (?=otherwise))(?:otherwise|(?:or )?else|if not)\b[,:]? *",
    re.IGNORECASE,
)
_VALUE = re.compile(r"_{3,}|^(?:record|write down|log)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Step:
    number: str  # "5", or "5.3" for a substep
    text: str
    lead: str = ""  # the headings and prose between it and the step before
    caution: str = ""
    # The answers under which it applies, by the numbers of the conditional steps.
    requires: Mapping[str, bool] = field(default_factory=dict)

    @property
    def condition(self) -> str | None:
        """Of a step that starts with "If"."""
        match = _CONDITION.match(self.text)
        return match[1] if match else None

    @property
    def is_alternative(self) -> bool:
        """Whether it starts with "Otherwise"."""
        return bool(_OTHERWISE.match(self.text))

    def branch(self, answer: bool | None) -> str:
        """What is to be done after this answer to its condition. It may be nothing."""
        if not self.condition or answer is None:
            return self.text
        first, *others = _OTHERWISE.split(self.text, maxsplit=1)
        if answer:
            return closed(first.rstrip(",;"))
        return "".join(text[:1].upper() + text[1:] for text in others)

    def wants_value(self, answer: bool | None = None) -> bool:
        return bool(_VALUE.search(self.branch(answer)))


@dataclass(frozen=True)
class Procedure:
    title: str
    preface: str  # what stands before the first step
    steps: list[Step]
    supplies: list[str]  # ingredients, tools and parts
    ending: str  # what stands after the last step


def closed(text: str) -> str:
    return text if not text or text.endswith((".", "!", "?", ":")) else f"{text}."
