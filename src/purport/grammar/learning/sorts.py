"""Sorts decide which phrases may stand in for one another.

A phrase that a slot heads has that slot's sort. Where slots are rivals, because the same words
can fill either (origin and destination), the words around them tell them apart. So a rival's sort
spreads to its whole noun and prepositional phrase, and a verb that governs it has its own sort.
"""

import itertools
from collections import defaultdict
from collections.abc import Mapping, Sequence

from purport.grammar.examples import Example
from purport.grammar.features import Leaf, Tree
from purport.grammar.features.forms import head_daughter

VERB_PHRASE = "vp"
_OWN_SORT = frozenset({"pronoun", "amount", "when"})  # "me" and "five" are no stand-ins for nouns
_CLAUSES = frozenset(
    {"utterance", "message", "sentence", "command", "subclause", "wh_clause", "relative", "s"}
)
_SHARED_VALUES = 0.2  # of the shorter list


def rival_slots(
    examples: Sequence[Example], list_phrases: Mapping[str, Sequence[str]]
) -> frozenset[str]:
    """The slots that share a list, or many values, with another slot of the same intent."""
    values: dict[tuple[str, str], set[str]] = {}
    uses: dict[str | None, set[tuple[str, str]]] = defaultdict(set)
    for example in examples:
        for span in example.spans:
            use = (span.slot, span.list_name)
            if use not in values:
                values[use] = {phrase.lower() for phrase in list_phrases.get(span.list_name, ())}
            values[use].add(example.text[span.start : span.end].lower())
            uses[example.intent].add(use)
    pairs = {pair for slots in uses.values() for pair in itertools.combinations(sorted(slots), 2)}
    return frozenset(
        slot
        for a, b in pairs
        if a[0] != b[0] and (a[1] == b[1] or _overlap(values[a], values[b]))
        for slot in (a[0], b[0])
    )


def _overlap(first: set[str], second: set[str]) -> bool:
    return len(first & second) >= _SHARED_VALUES * min(len(first), len(second))


class Sorts:
    def __init__(self, rivals: frozenset[str], trees: Sequence[Tree]) -> None:
        self._rivals = {f"<{slot}>" for slot in rivals}
        self._governors: set[str] = set()
        for node in (node for tree in trees if rivals for node in tree.walk()):
            if node.category.name == VERB_PHRASE and (verb := _verb(node)):
                dependents = (self.of(child) for child in node.children)
                if not self._rivals.isdisjoint(dependents):
                    self._governors.add(verb)

    def of(self, node: Tree | Leaf) -> str:
        """A slot ("<size>"), a verb's lemma, a category, or "" for no sort in particular."""
        if isinstance(node, Leaf):
            return node.text if node.text.startswith("<") else ""
        name = node.category.name
        if name in _CLAUSES:
            return ""
        if name == VERB_PHRASE:
            return verb if (verb := _verb(node)) in self._governors else ""
        head = head_daughter(node.rule.meaning)
        sort = "" if head is None else self.of(node.children[head])
        if sort.startswith("<"):
            return sort
        for index, child in enumerate(node.children if self._rivals else ()):
            stands_alone = isinstance(child, Tree) and child.category.name == "pp" and name != "pp"
            if index != head and not stands_alone and (inner := self.of(child)) in self._rivals:
                return inner
        return name if name in _OWN_SORT else sort


def _verb(node: Tree) -> str:
    """The lemma of the word that heads a phrase, or "" if none does."""
    while not node.rule.words:
        head = head_daughter(node.rule.meaning)
        child = None if head is None else node.children[head]
        if not isinstance(child, Tree):
            return ""
        node = child
    return node.meaning.head
