"""Follows references from a grammar's start rules, across local files."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

from purport.errors import AppError, Location, suggest
from purport.formats.grammars.expressions import Rule, Use
from purport.grammar.recursion import components

_MAX_FILES = 1_000

_Content = TypeVar("_Content")


@dataclass(frozen=True)
class Linked:
    starts: Sequence[Rule]
    targets: Mapping[Use, Rule]
    uses: Mapping[Rule, Sequence[Use]]  # of each rule that the starts reach

    def bottom_up(self) -> list[Rule]:
        """Each rule after those that it uses, as far as recursion allows."""
        rules = {str(number): rule for number, rule in enumerate(self.uses)}
        keys = {rule: key for key, rule in rules.items()}
        groups = components(rules, lambda k: [keys[self.targets[u]] for u in self.uses[rules[k]]])
        return [rules[key] for group in groups for key in group]


def link(starts: Sequence[Rule], resolve: Callable[[Use], Rule]) -> Linked:
    targets: dict[Use, Rule] = {}
    uses: dict[Rule, Sequence[Use]] = {}
    pending = list(starts)
    while pending:
        if (rule := pending.pop()) not in uses:
            uses[rule] = rule.uses()
            pending += [targets.setdefault(use, resolve(use)) for use in uses[rule]]
    return Linked(starts, targets, uses)


def rule_named(name: str, rules: Mapping[str, Rule], where: Location) -> Rule:
    if name not in rules:
        raise AppError(f"the rule {name!r} is not defined. {suggest(name, list(rules))}", where)
    return rules[name]


def exported(rule: Rule, where: Location) -> Rule:
    if not rule.is_public:
        message = f"the rule {rule.name!r} is private to {rule.where.file}. Make it public."
        raise AppError(message, where)
    return rule


def public_rules(rules: Iterable[Rule], path: Path) -> list[Rule]:
    if not (public := [rule for rule in rules if rule.is_public]):
        message = "the grammar has no public rule, so nothing can be said. Make one public."
        raise AppError(message, Location(path))
    return public


def is_file(path: Path) -> bool:
    """False too for a name that no file can have."""
    try:
        return path.is_file()
    except OSError:
        return False


class Files(Generic[_Content]):
    """The files of one grammar, each read once, however its path is spelled."""

    def __init__(self, main: Path, read: Callable[[Path], _Content]) -> None:
        self._read = read
        self.main = read(main)
        self._contents = {main: self.main}
        self._first_spelling = {main.resolve(): main}

    def __getitem__(self, where: Location) -> _Content:
        """The file that a place is in."""
        return self._contents[Path(where.file)]

    def open(self, path: Path, where: Location) -> _Content:
        if path not in self._contents:
            if not is_file(path):
                raise AppError(f"there is no file {str(path)!r}. Check the reference.", where)
            if len(self._first_spelling) == _MAX_FILES:
                raise AppError(f"a grammar may span {_MAX_FILES:,} files. Join some.", where)
            first = self._first_spelling.setdefault(path.resolve(), path)
            self._contents[path] = self._read(path) if first is path else self._contents[first]
        return self._contents[path]

    def further(self) -> list[Path]:
        return list(self._first_spelling.values())[1:]
