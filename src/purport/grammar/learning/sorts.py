"""Sorts decide which phrases may stand in for one another.

A phrase that a slot heads has that slot's sort. Where slots are rivals, because the same words
can fill either (origin and destination), the words around them tell them apart. So a rival's sort
spreads to its whole noun and prepositional phrase, and a verb that governs it has its own sort.
"""

import itertools
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from purport.grammar.examples import Example
from purport.grammar.features import Leaf, Tree
from purport.grammar.features.forms import head_daughter
from purport.grammar.learning.tokens import slot_word

VERB_PHRASE = "vp"
PREPOSITIONAL = frozenset({"pp", "goal"})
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
    def __init__(self, rivals: frozenset[str], trees: Iterable[Tree]) -> None:
        self._rivals = {slot_word(slot) for slot in rivals}
        self._governors = {
            _verb(node)
            for tree in (trees if rivals else ())
            for node in tree.walk()
            if node.category.name == VERB_PHRASE and any(map(self._rivals_in, node.children))
        }

    def of(self, tree: Tree, after_preposition: bool = False) -> str:
        """Slots ("<size>"), a verb's lemma, a category, or "" for no sort in particular."""
        name = tree.category.name
        if name in _CLAUSES:
            return ""
        if name == VERB_PHRASE:
            return verb if self._governors and (verb := _verb(tree)) in self._governors else ""
        *_, head = heads = list(_heads(tree))
        slots = {head.text} if isinstance(head, Leaf) and head.text.startswith("<") else set()
        # In "show Monday flights" the noun is the cue; in "from the Denver airport" it is not.
        if self._rivals and (slots or after_preposition or name in PREPOSITIONAL):
            slots |= self._rivals_in(tree)
        names = (node.category.name for node in heads if isinstance(node, Tree))
        return "".join(sorted(slots)) or next((name for name in names if name in _OWN_SORT), "")

    def _rivals_in(self, node: Tree | Leaf) -> set[str]:
        """The rival slots of a phrase, but not of phrases within it that have their own cue."""
        if isinstance(node, Leaf):
            return {node.text} & self._rivals
        name = node.category.name
        if name in _CLAUSES or name == VERB_PHRASE:
            return set()
        return {
            slot
            for child in node.children
            if name == "pp" or isinstance(child, Leaf) or child.category.name != "pp"
            for slot in self._rivals_in(child)
        }


def _heads(node: Tree | Leaf) -> Iterator[Tree | Leaf]:
    """A phrase, its head daughter, that one's head daughter, and so on."""
    yield node
    while isinstance(node, Tree) and (head := head_daughter(node.rule.meaning)) is not None:
        yield (node := node.children[head])


def _verb(tree: Tree) -> str:
    """The lemma of the word that heads a verb phrase, or "" if no verb does."""
    verbs = (node for node in _heads(tree) if isinstance(node, Tree) and node.category.name == "v")
    return next((verb.meaning.head for verb in verbs), "")
