"""The interlingua: a row of roles, each with its concepts, and the check that it is well-formed."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import yaml

from purport import Form
from purport.grammar.features import Lattice, Leaf, Parser, load_feature_grammar

_HERE = Path(__file__).parent
LEXICON: dict[str, dict[str, str]] = yaml.safe_load((_HERE / "lexicon.yaml").read_bytes())
SORTS = {concept: sort for sort, concepts in LEXICON.items() for concept in concepts}

_ROLES = """tense event pain kind site symptom place goal factor manner after length since habit
    adverb frequency rate daytime circumstance date ago""".split()
_RANKS = {role: rank for rank, role in enumerate(_ROLES)} | {"quality": _ROLES.index("kind")}
_MEANINGLESS = frozenset("the a an any your plural ongoing".split())
_PARSER = Parser(load_feature_grammar(_HERE / "interlingua.fg"))


class Part(NamedTuple):
    role: str
    concepts: tuple[str, ...]

    @property
    def sorts(self) -> list[str]:
        return [SORTS.get(concept, concept) for concept in self.concepts]

    def __str__(self) -> str:
        return f"{self.role}({', '.join(self.concepts)})"


class Question(tuple[Part, ...]):
    """Its parts are in the order of the roles."""

    def of(self, role: str) -> list[str]:
        """The concepts that have a role."""
        return [concept for part in self if part.role == role for concept in part.concepts]


def well_formed(transferred: Form) -> Question | None:
    """None unless the second grammar accepts all that the transfer rules gave."""
    if transferred.head != "question":
        return None
    leftover, *parts = _parts(transferred)
    if all(part.role != "tense" for part in parts):  # as in "if you have"
        parts.append(Part("tense", ("present",)))
    parts.sort(key=lambda part: (_RANKS[part.role], part.sorts))
    words = [*leftover.concepts, *(word for part in parts for word in (part.role, *part.sorts))]
    leaves = [Leaf(word, at, at + 1, Form(word)) for at, word in enumerate(words)]
    return Question(parts) if _PARSER.parse(Lattice(leaves)).best else None


def _parts(form: Form) -> Iterator[Part]:
    """What no rule transferred stays in as a concept that the second grammar does not know."""
    concepts, inner = [], []
    for role, argument in form.arguments:
        if not role and argument.head in _RANKS:
            inner.append(argument)
        elif str(argument) not in _MEANINGLESS:
            is_concept = not role and not argument.arguments
            concepts.append(argument.head if is_concept else f"{role}={argument}")
    yield Part(form.head, tuple(concepts))
    for argument in inner:
        yield from _parts(argument)
