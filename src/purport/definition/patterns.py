"""Patterns that an app's author writes, over a sentence's words or over its logical form."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from purport.grammar.tags import Scalar
from purport.words import SpokenForms

if TYPE_CHECKING:
    from purport.grammar.features import Form

_LIST = re.compile(r"\{([^{}\s]+)\}")
_FORM_TOKEN = re.compile(r'"[^"]*"|[(),=]|[^\s(),="]+')
_PLAIN_QUOTES = str.maketrans("“”‘’", "\"\"''")
_MOST_TOKENS = 200


@dataclass(frozen=True)
class Pattern:
    intent: str
    words: str | None  # one of this and `form` is given
    form: str | None
    slots: Mapping[str, Scalar]  # that a match also means


def lists_of(surface: str) -> list[str]:
    return _LIST.findall(surface)


def surface_matcher(surface: str, spoken: SpokenForms) -> Callable[[str], object]:
    """It takes tokens with a space before each and after the last. ValueError names a fault."""
    parts = surface.replace("…", "...").replace("...", " ... ").split()
    if not parts or len(parts) > _MOST_TOKENS or all(p in "^$..." or p[0] == "!" for p in parts):
        raise ValueError(f"it needs a word, and may have up to {_MOST_TOKENS}")
    segments = [""]
    for at, part in enumerate(parts):
        if part == "...":
            segments.append("")
        elif part in ("^", "$"):
            if at != (0 if part == "^" else len(parts) - 1):
                raise ValueError("^ can only come first, and $ last")
            segments[-1] += "^" if part == "^" else "(?= $)"
        elif not part.startswith("!"):
            segments[-1] += f" (?:{'|'.join(_alternatives(part, spoken))})(?= )"
        elif at + 1 < len(parts) and parts[at + 1] not in ("...", "$"):
            segments[-1] += "".join(f"(?<! {word})" for word in _alternatives(part[1:], spoken))
        else:
            segments[-1] += f"(?! (?:{'|'.join(_alternatives(part[1:], spoken))}) )"
    # The first place that fits a segment is never worse than a later one, so nothing is retried.
    return re.compile("".join(f"(?>.*?{segment})" for segment in segments)).match


def _alternatives(part: str, spoken: SpokenForms) -> list[str]:
    ways = []
    for way in part.split("|"):
        words = (way,) if _LIST.fullmatch(way) else spoken.usual_words(way.replace("_", " "))
        if not words or (not _LIST.fullmatch(way) and re.search(r"[][(){}<>*^$]", way)):
            raise ValueError(f"{part!r} is not a word, a {{list}} or some of those joined by |")
        ways.append(re.escape(" ".join(words)))
    return ways


class FormPattern(NamedTuple):
    heads: frozenset[str]  # "_" is any
    arguments: tuple[tuple[str | None, "FormPattern"], ...]  # None is any role

    def occurs_in(self, form: "Form") -> bool:
        return any(map(self._fits, form.walk()))

    def _fits(self, form: "Form") -> bool:
        return not self.heads.isdisjoint(("_", form.head)) and all(
            any(wanted in (None, role) and inner._fits(part) for role, part in form.arguments)
            for wanted, inner in self.arguments
        )


def form_pattern(written: str) -> FormPattern:
    """Read "lower|reduce(object=volume)". ValueError names a fault."""
    tokens = ["", "", *reversed(_FORM_TOKEN.findall(written.translate(_PLAIN_QUOTES)))]

    def pattern() -> FormPattern:
        if (head := tokens.pop()) in "(),=":
            raise ValueError(f"a word is missing before {head or 'the end'}")
        arguments: list[tuple[str | None, FormPattern]] = []
        if tokens[-1] == "(":
            while (mark := tokens.pop()) == "," or (mark == "(" and not arguments):
                role = (tokens.pop(), tokens.pop())[0].lower() if tokens[-2] == "=" else None
                arguments.append((role, pattern()))
            if mark != ")":
                raise ValueError("a bracket is not closed")
        heads = _LIST.sub(r"<\1>", head.strip('"')).split("|")
        return FormPattern(frozenset([*heads, *map(str.lower, heads)]), tuple(arguments))

    if len(tokens) > _MOST_TOKENS:
        raise ValueError(f"it may have up to {_MOST_TOKENS} parts")
    whole = pattern()
    if tokens[-1]:
        raise ValueError(f"{tokens[-1]!r} follows its end")
    return whole
