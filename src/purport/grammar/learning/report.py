"""What was learned, and what could not be."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from purport.errors import Location
from purport.grammar.cfg import Production
from purport.grammar.features import Leaf
from purport.grammar.learning.pieces import Label, Piece
from purport.grammar.learning.specialisation import START
from purport.grammar.learning.treebank import Parsed


@dataclass(frozen=True)
class LearnedRule:
    rule: str  # its context-free skeleton: 'pp -> "with" np:<milk>'
    intent: str | None  # None if all intents share it, or the examples have no intent
    lexical: bool
    frequency: int
    example: str


@dataclass(frozen=True)
class UnparsedExample:
    """An example with no full parse. The grammar covers it all the same, by its fragments."""

    text: str
    where: Location | None  # its file is a string
    reason: str
    fragments: str  # "[np my card] why"


@dataclass(frozen=True)
class Sizes:
    phrasal_rules: int  # of the specialised feature grammar
    lexical_rules: int
    nonterminals: int  # of the context-free grammar, without the lists
    productions: int
    words: int


@dataclass(frozen=True)
class Report:
    examples: int
    parsed: int
    coverage: float  # the share of the examples with a full parse
    sizes: Sizes
    rules: tuple[LearnedRule, ...]  # the most frequent first
    unparsed: tuple[UnparsedExample, ...]


def make_report(
    treebank: Sequence[Parsed],
    pieces: Sequence[Piece],
    labels: Mapping[str, Label],
    compiled: Mapping[str, Sequence[Production]],
) -> Report:
    rules = _learned_rules(pieces, labels)
    unparsed = tuple(_unparsed(parsed, parsed.failure) for parsed in treebank if parsed.failure)
    productions = [production for rule in compiled.values() for production in rule]
    words = {word for each in productions for word in each.symbols if isinstance(word, str)}
    lexical = sum(rule.lexical for rule in rules)
    sizes = Sizes(len(rules) - lexical, lexical, len(compiled), len(productions), len(words))
    parsed = len(treebank) - len(unparsed)
    return Report(len(treebank), parsed, parsed / max(1, len(treebank)), sizes, rules, unparsed)


def _learned_rules(pieces: Sequence[Piece], labels: Mapping[str, Label]) -> tuple[LearnedRule, ...]:
    """Pieces that differ only in features or meaning are shown as one rule."""
    alike: dict[tuple[str, str | None], list[Piece]] = {}
    for piece in pieces:
        if piece.frequency and piece.label.category != START:
            names = (daughter.name for daughter in piece.rule.daughters)
            right = " ".join(labels[name].short if name in labels else name for name in names)
            rule = f"{piece.label.short} -> {right}"
            alike.setdefault((rule, piece.label.intent), []).append(piece)
    rules = [
        LearnedRule(*key, bool(same[0].rule.words), sum(p.frequency for p in same), same[0].example)
        for key, same in alike.items()
    ]
    return tuple(sorted(rules, key=lambda rule: -rule.frequency))


def _unparsed(parsed: Parsed, reason: str) -> UnparsedExample:
    shown = []
    for part in parsed.tree.children:
        tokens = parsed.tokens[part.start : part.end]
        words = " ".join(token.written for token in tokens)
        shown.append(words if isinstance(part, Leaf) else f"[{part.category.name} {words}]")
    where = parsed.example.where
    where = where and Location(str(where.file), where.line, where.column)
    return UnparsedExample(parsed.example.text, where, reason, " ".join(shown))
