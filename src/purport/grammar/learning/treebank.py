"""Parses the examples with the general grammar."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from purport.grammar.examples import Example
from purport.grammar.features import FeatureGrammar, Leaf, Parser, Tree
from purport.grammar.features.forms import Extend
from purport.grammar.features.rules import Pattern, Rule, word_pattern
from purport.grammar.learning.lexicon import Lexicon
from purport.grammar.learning.tokens import Token

LONGEST_SENTENCE = 50  # tokens
_TRAINING_SAMPLE = 300
_FRAGMENTS = ("s", "sinv", "command", "np", "pp", "adjp", "subclause", "opener")


class Analysis(NamedTuple):
    tree: Tree
    failure: str | None = None  # why the tree is only a row of fragments


@dataclass(frozen=True)
class Parsed:
    example: Example
    tokens: Sequence[Token]
    tree: Tree
    failure: str | None


class Analyser:
    """The general grammar with a domain's lexicon and rule statistics."""

    def __init__(self, grammar: FeatureGrammar, lexicon: Lexicon) -> None:
        self.grammar = grammar
        self.lexicon = lexicon
        self.parser = Parser(grammar)

    def analyse(self, tokens: Sequence[Token]) -> Analysis:
        lattice = self.lexicon.lattice(tokens)
        if not tokens:
            failure = "it has no words"
        elif len(tokens) > LONGEST_SENTENCE:
            failure = f"it is longer than {LONGEST_SENTENCE} words"
        else:
            forest = self.parser.parse(lattice)
            if tree := forest.best:
                return Analysis(tree)
            failure = "it is too ambiguous" if forest.over_budget else broke(tokens, forest.reached)
        return Analysis(self._joined(self.parser.fragments(lattice, _FRAGMENTS)), failure)

    def _joined(self, fragments: Sequence[Tree | Leaf]) -> Tree:
        root = self.grammar.default_category(self.grammar.start)
        cells = list(root.values)
        daughters = []
        for fragment in fragments:
            if isinstance(fragment, Leaf):
                daughters.append(word_pattern(fragment.text))
            else:
                name, values = fragment.category
                daughters.append(Pattern(name, tuple(range(len(cells), len(cells) + len(values)))))
                cells += values
        meaning = Extend("fragments", tuple(("", index) for index in range(len(fragments))))
        mother = Pattern(root.name, tuple(range(len(root.values))))
        rule = Rule(mother, tuple(daughters), tuple(cells), meaning)
        return Tree(root, rule, tuple(fragments), 0, fragments[-1].end if fragments else 0)


def broke(tokens: Sequence[Token], reached: int) -> str:
    """Where a parse stopped, in words."""
    shown = [token.written for token in tokens]
    if reached == len(tokens):
        return "it ends too early"
    before = " ".join(shown[:reached]).replace(" '", "'")
    return f'"{shown[reached]}" cannot ' + (f'follow "{before}"' if before else "start a sentence")


def slot_values(examples: Sequence[Example]) -> dict[str, list[str]]:
    values = defaultdict(list)
    for example in examples:
        for span in example.spans:
            values[span.slot].append(example.text[span.start : span.end])
    return dict(values)


def build_treebank(examples: Sequence[Example], analyser: Analyser) -> list[Parsed]:
    """A first pass over a sample trains the rule statistics that the real pass uses."""
    for slot, values in slot_values(examples).items():
        analyser.lexicon.add_slot(slot, values, analyser.parser)
    rows = [analyser.lexicon.tokens(example.text, example.spans) for example in examples]
    keys = [tuple(token.text for token in tokens) for tokens in rows]
    distinct = dict(zip(keys, rows, strict=True))  # examples often differ only in slot values
    sample = list(distinct.values())[:: len(distinct) // _TRAINING_SAMPLE + 1]
    analyser.parser.train(tree for tree, failure in map(analyser.analyse, sample) if not failure)
    analyses = {key: analyser.analyse(tokens) for key, tokens in distinct.items()}
    return [
        Parsed(example, tokens, *analyses[key])
        for example, tokens, key in zip(examples, rows, keys, strict=True)
    ]
