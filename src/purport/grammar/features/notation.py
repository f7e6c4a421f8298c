"""Reads and checks feature grammars (docs/feature-grammars.md)."""

import itertools
import math
import os
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import lark

from purport.errors import AppError, Location, suggest
from purport.files import read_text
from purport.grammar.features.forms import Extend, Fill, Template
from purport.grammar.features.rules import (
    Category,
    Feature,
    FeatureGrammar,
    Pattern,
    Rule,
    word_pattern,
)
from purport.grammar.features.syntax import locate, parse_syntax

# Each language's general grammar has the name of its folder.
BUILT_IN_GRAMMARS = {
    file.stem: file
    for file in Path(__file__).parents[2].glob("languages/*/grammar/*.fg")
    if file.stem == file.parents[1].name
}

_MAX_RULES = 100_000  # and as many macro calls

Node = Any  # a syntax tree or a token; the syntax says which


def load_feature_grammar(path: Path | str) -> FeatureGrammar:
    """Read a grammar file and all that it includes."""
    reader = _Reader()
    try:
        reader.read(Path(path))
    except RecursionError as error:
        message = "its forms, macros or includes nest too deeply. Flatten them."
        raise AppError(message, Location(path)) from error
    if reader.start is None:
        raise AppError("the grammar has no start. Add a line `start CATEGORY;`.", Location(path))
    return FeatureGrammar(reader.categories, reader.rules, reader.start)


def read_category(text: str, grammar: FeatureGrammar, where: Location) -> Category:
    """One category of a grammar, as the notation writes it: `n[agr=third]`."""
    scope = _Scope(where)
    reader = _Reader(categories=dict(grammar.categories))
    return reader.pattern(parse_syntax(text, "pattern", where), scope).read(tuple(scope.cells))


@dataclass
class _Scope:
    """Where a statement stands, the macro arguments in force, and its rule's variables."""

    origin: Location
    arguments: Mapping[str, tuple[lark.Token, Location]] = field(default_factory=dict)
    macros: tuple[str, ...] = ()
    cells: list[int] = field(default_factory=list)
    variables: dict[str, tuple[int, Feature]] = field(default_factory=dict)

    def resolve(self, token: lark.Token) -> tuple[lark.Token, Location]:
        return self.arguments.get(token, (token, self.origin))

    def text(self, token: lark.Token) -> str:
        return str(self.resolve(token)[0])

    def error(self, token: lark.Token, message: str) -> AppError:
        token, origin = self.resolve(token)
        return AppError(message, locate(origin, token.line, token.column))

    def known(self, token: lark.Token, names: Collection[str], what: str) -> str:
        name = self.text(token)
        if name not in names:
            raise self.error(token, f"'{name}' is not {what}. {suggest(name, names)}")
        return name


@dataclass
class _Reader:
    features: dict[str, Feature] = field(default_factory=dict)
    categories: dict[str, tuple[Feature, ...]] = field(default_factory=dict)
    macros: dict[str, tuple[list[str], Node, Location]] = field(default_factory=dict)
    rules: list[Rule] = field(default_factory=list)
    files: set[Path] = field(default_factory=set)
    start: str | None = None
    calls: int = 0

    def read(self, path: Path) -> None:
        text = read_text(path, megabytes=16)
        if path.resolve() not in self.files:
            self.files.add(path.resolve())
            origin = Location(path)
            self._run(parse_syntax(text, "file", origin), _Scope(origin))

    def _run(self, block: Node, scope: _Scope) -> None:
        for statement in block.children:
            getattr(self, f"_{statement.data}")(scope, *statement.children)

    def _include(self, scope: _Scope, name: Node) -> None:
        if name.type == "NAME":
            scope.known(
                name, list(BUILT_IN_GRAMMARS), "a built-in grammar (a file's name needs quotes)"
            )
            path = BUILT_IN_GRAMMARS[str(name)]
        else:
            path = Path(scope.origin.file).parent / name[1:-1]
        if not os.path.isfile(path):  # noqa: PTH113 (pathlib raises on an overlong name)
            raise scope.error(name, f"there is no file {path}. Check the path.")
        self.read(path)

    def _feature(self, scope: _Scope, names: Node, values: Node, default: Node) -> None:
        space = tuple(dict.fromkeys(map(str, values.children)))
        for name in self._new_names(names.children, self.features, scope):
            feature = Feature(name, space, (1 << len(space)) - 1)
            mask = _mask([default], feature, scope) if default else feature.default
            self.features[name] = feature._replace(default=mask)

    def _category(self, scope: _Scope, names: Node, features: Node) -> None:
        tokens = features.children if features else ()
        known = dict.fromkeys(scope.known(token, self.features, "a feature") for token in tokens)
        for name in self._new_names(names.children, self.categories, scope):
            self.categories[name] = tuple(self.features[feature] for feature in known)

    def _start(self, scope: _Scope, name: Node) -> None:
        self.start = scope.known(name, self.categories, "a category")

    def _macro(self, scope: _Scope, token: Node, parameters: Node, body: Node) -> None:
        for name in self._new_names([token], self.macros, scope):
            self.macros[name] = (parameters.children if parameters else [], body, scope.origin)

    def _call(self, scope: _Scope, *call: Node) -> None:
        self._run(*self._expand(scope, "block", *call))

    def _new_names(self, tokens: list[Node], old: Collection[str], scope: _Scope) -> Iterator[str]:
        for token in tokens:
            if token in old:
                raise scope.error(token, f"'{token}' is declared twice. Rename or remove one.")
            yield str(token)

    def _expand(self, scope: _Scope, kind: str, token: Node, *given: Node) -> tuple[Node, _Scope]:
        name = scope.known(token, self.macros, "a macro")
        parameters, body, origin = self.macros[name]
        values = [scope.resolve(value) for value in given if value is not None]
        self.calls += 1
        if self.calls > _MAX_RULES:
            raise scope.error(token, f"macros are called over {_MAX_RULES:,} times. Use fewer.")
        if name in scope.macros:
            raise scope.error(token, f"the macro '{name}' calls itself. Remove this call.")
        if body.data != kind:
            place = "as a statement" if body.data == "block" else "inside [ ]"
            raise scope.error(token, f"the macro '{name}' does not fit here. Use it {place}.")
        if len(values) != len(parameters):
            wanted = f"{len(parameters)} arguments ({', '.join(parameters)})"
            raise scope.error(token, f"the macro '{name}' takes {wanted}, not {len(values)}.")
        arguments = dict(zip(parameters, values, strict=True))
        return body, replace(
            scope, origin=origin, arguments=arguments, macros=(*scope.macros, name)
        )

    def _rule(self, outer: _Scope, left: Node, right: Node, form: Node, cost: Node) -> None:
        for sequence in right.children:
            scope = replace(outer, cells=[], variables={})
            mother = self.pattern(left, scope)
            if len(set(mother.cells)) < len(mother.cells):
                message = "a variable stands twice on the left of the rule. Use two variables."
                raise scope.error(left.children[0], message)
            items = [self._item(item, scope) for item in sequence.children]
            if len(self.rules) + math.prod(map(len, items)) > _MAX_RULES:
                message = f"written out, there are over {_MAX_RULES:,} rules. Make each choice"
                raise scope.error(left.children[0], f"{message} of words a category.")
            for choice in itertools.product(*items):
                daughters = tuple(itertools.chain(*choice))
                meaning = _meaning(form, daughters, scope, left.children[0])
                self.rules.append(
                    Rule(mother, daughters, tuple(scope.cells), meaning, float(cost or 0))
                )

    def _item(self, item: Node, scope: _Scope) -> list[tuple[Pattern, ...]]:
        """The rows of daughters that an item on the right of a rule can stand for."""
        if item.data == "optional":
            return [*self._item(item.children[0], scope), ()]
        first, _ = scope.resolve(item.children[0])
        if first.type != "STRING":
            return [(self.pattern(item, scope),)]
        strings = item.children if item.data == "words" else [first]
        return [tuple(map(word_pattern, _unquoted(string).split())) for string in strings]

    def pattern(self, node: Node, scope: _Scope) -> Pattern:
        token, constraints = node.children
        name = scope.known(token, self.categories, "a category")
        features = {feature.name: feature for feature in self.categories[name]}
        masks: dict[str, int] = {}
        cells: dict[str, int] = {}
        for label, value, inner in self._constraints(constraints, scope):
            feature = features[inner.known(label, features, f"a feature of '{name}'")]
            mask = masks.get(feature.name, (1 << len(feature.space)) - 1)
            if isinstance(value, lark.Tree):
                named = _mask(value.children, feature, inner)
                mask &= ~named if value.data == "negation" else named
            elif value.type == "VARIABLE":
                cells[feature.name] = _variable(value, feature, inner)
            masks[feature.name] = mask
        for feature in features.values():
            if cells.setdefault(feature.name, len(scope.cells)) == len(scope.cells):
                scope.cells.append(-1)
            scope.cells[cells[feature.name]] &= masks.get(feature.name, feature.default)
            if not scope.cells[cells[feature.name]]:
                raise scope.error(token, f"no value of '{feature.name}' is left. Allow one.")
        return Pattern(name, tuple(cells[feature] for feature in features))

    def _constraints(self, node: Node, scope: _Scope) -> Iterator[tuple[Node, Node, _Scope]]:
        for child in node.children if node else ():
            if child.data == "call":
                yield from self._constraints(*self._expand(scope, "constraints", *child.children))
            else:
                yield child.children[0], child.children[1], scope


def _mask(tokens: list[Node], feature: Feature, scope: _Scope) -> int:
    values = {scope.known(token, feature.space, f"a value of '{feature.name}'") for token in tokens}
    return sum(1 << feature.space.index(value) for value in values)


def _variable(token: Node, feature: Feature, scope: _Scope) -> int:
    cell, first = scope.variables.setdefault(token, (len(scope.cells), feature))
    if cell == len(scope.cells):
        scope.cells.append(-1)
    if first.space != feature.space:
        clash = f"'{first.name}' and '{feature.name}', which have different values"
        raise scope.error(token, f"{token} links {clash}. Use two variables.")
    return cell


def _unquoted(string: str) -> str:
    """Words are lower-case, as spoken words are. A placeholder such as <NN> keeps its case."""
    text = string[1:-1].replace("\u2019", "'")
    return text if text.startswith("<") else text.lower()


def _meaning(form: Node, daughters: tuple[Pattern, ...], scope: _Scope, mother: Node) -> Template:
    phrases = [index for index, daughter in enumerate(daughters) if not daughter.is_word]
    words = " ".join(daughter.name[1:-1] for daughter in daughters if daughter.is_word)
    # A placeholder's meaning is that of the word which will take its place.
    references: list[Template] = [0 if words.startswith("<") else words or "gap", *phrases]
    if form is not None:
        return _template(form, references, scope)
    if len(phrases) > 1:
        raise scope.error(mother, "this rule joins phrases, so it needs `=> FORM`. Add one.")
    return references[-1]


def _template(node: Node, references: list[Template], scope: _Scope) -> Template:
    if node.data == "fill":
        return Fill(*(_template(child, references, scope) for child in node.children))
    token, *given = node.children
    text = scope.text(token)
    base: Template = text[1:-1] if scope.resolve(token)[0].type == "STRING" else text
    if token.type == "DAUGHTER":
        if int(text[1:]) >= len(references):
            count = len(references) - 1
            raise scope.error(token, f"the rule has {count} categories, so there is no {text}.")
        base = references[int(text[1:])]
    arguments = tuple(
        (scope.text(role) if role else "", _template(value, references, scope))
        for role, value in (argument.children for argument in given if argument)
    )
    return Extend(base, arguments) if arguments else base
