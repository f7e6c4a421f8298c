"""How a learned grammar reads a sentence, or why it cannot."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from purport.grammar.examples import SlotSpan
from purport.grammar.features import FeatureGrammar, Form, Lattice, Leaf, Parser, Tree
from purport.grammar.features.trees import outline
from purport.grammar.learning.pieces import Label
from purport.grammar.learning.tokens import Token, leaves, slot_form, slot_word
from purport.grammar.learning.treebank import LONGEST_SENTENCE, Analyser, broke


@dataclass(frozen=True)
class Explanation:
    """If the learned grammar has no parse, the tree and the form are the general grammar's."""

    covered: bool
    intent: str | None
    tree: str
    logical_form: Form
    problems: tuple[str, ...] = ()  # where each grammar's parse broke

    def __str__(self) -> str:
        return "\n".join([*self.problems, self.tree, f"Logical form: {self.logical_form}"])


@dataclass(frozen=True)
class Explainer:
    analyser: Analyser
    specialised: FeatureGrammar
    labels: Mapping[str, Label]
    slot_phrases: Mapping[str, Iterable[str]]
    typed_slots: Sequence[str]  # their lists have no phrases: numbers, times and the like

    @cached_property
    def parser(self) -> Parser:
        return Parser(self.specialised)

    def explain(self, text: str, spans: Sequence[SlotSpan] = ()) -> Explanation:
        tokens = self.analyser.lexicon.tokens(text, spans)
        words = leaves(tokens) + ([] if spans else self._slot_leaves(tokens))
        forest = self.parser.parse(Lattice(words))
        if len(tokens) <= 2 * LONGEST_SENTENCE and (root := forest.best):
            (tree,) = root.children
            assert isinstance(tree, Tree)
            intent = self.labels[tree.category.name].intent
            shown = outline(tree, self.specialised).replace(f"@{intent}", "")
            return Explanation(True, intent, shown, tree.meaning)
        problems = [f"The examples do not cover this: {broke(tokens, forest.reached)}."]
        tree, failure = self.analyser.analyse(tokens)
        if failure:
            problems.append(f"The general grammar has only fragments: {failure}.")
        shown = outline(tree, self.analyser.grammar)
        return Explanation(False, None, shown, tree.meaning, tuple(problems))

    @cached_property
    def _slots_by_words(self) -> Mapping[tuple[str, ...], Mapping[str, str]]:
        slots: dict[tuple[str, ...], dict[str, str]] = {}
        for slot, phrases in self.slot_phrases.items():
            for phrase in phrases:
                words = tuple(token.text for token in self.analyser.lexicon.tokens(phrase))
                slots.setdefault(words, {}).setdefault(slot_word(slot), phrase)
        return slots

    def _slot_leaves(self, tokens: Sequence[Token]) -> list[Leaf]:
        """Every stretch of the sentence that can be the value of a slot."""
        words = tuple(token.text for token in tokens)
        longest = max(map(len, self._slots_by_words), default=0)
        values = {
            (slot, start, end): phrase
            for start in range(len(words))
            for end in range(start + 1, min(len(words), start + longest) + 1)
            for slot, phrase in self._slots_by_words.get(words[start:end], {}).items()
        }
        if self.typed_slots:
            lattice = self.analyser.lexicon.lattice(tokens)
            for tree, _ in self.analyser.parser.phrases(lattice, ("number", "measure", "when")):
                for slot in map(slot_word, self.typed_slots):
                    values[slot, tree.start, tree.end] = " ".join(words[tree.start : tree.end])
        return [Leaf(*key, slot_form(key[0], phrase)) for key, phrase in values.items()]
