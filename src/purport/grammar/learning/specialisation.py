"""Explanation-based learning (Rayner 1988): cut each tree, and collapse each piece to a rule."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from purport.grammar.features import FeatureGrammar, Leaf, Tree
from purport.grammar.features.forms import Extend, head_daughter
from purport.grammar.features.rules import Pattern, Rule, collapse
from purport.grammar.learning.lexicon import Lexicon
from purport.grammar.learning.pieces import Derivation, Filled, Fixed, Label, Piece, Said, Surface
from purport.grammar.learning.sorts import PREPOSITIONAL, VERB_PHRASE, Sorts
from purport.grammar.learning.tokens import Token
from purport.grammar.learning.treebank import Parsed
from purport.words import SpokenForms, Words

START = "sentence of any intent"
# These say nothing of the intent, so every intent gets what any example shows of them.
_SHARED = frozenset({"opener", "closer", "request"})
_MAIN_CLAUSES = frozenset({"command", "s", "sinv", "question", "ellipsis"})
_ABOVE_CLAUSES = frozenset({"utterance", "message", "sentence"})
_INNER = "inner"
_NEGATED = "negated"
_OBJECT = "object"  # of a preposition


@dataclass
class _Cutting:
    """One piece, as it is gathered from its tree."""

    parsed: Parsed
    cuts: frozenset[str]
    surface: list[Said | int] = field(default_factory=list)
    children: list[Derivation] = field(default_factory=list)


class Specialiser:
    def __init__(
        self,
        general: FeatureGrammar,
        lexicon: Lexicon,
        criteria: Mapping[str, frozenset[str]],
        sorts: Sorts,
    ) -> None:
        self._general, self._lexicon = general, lexicon
        self._criteria, self._sorts = criteria, sorts
        self._pieces: dict[tuple[object, ...], Piece] = {}
        self._collapsed: dict[tuple[Rule, tuple[Rule | None, ...]], Rule] = {}
        self._links: dict[Label, Rule] = {}
        self.labels: dict[str, Label] = {}
        self.hesitations: dict[Said, dict[Words, None]] = defaultdict(dict)  # before each word

    @property
    def pieces(self) -> list[Piece]:
        return list(self._pieces.values())

    def add(self, parsed: Parsed) -> Derivation:
        """Learn the pieces of one example, and give its derivation by them."""
        for token in parsed.tokens:
            if token.hesitation:
                self.hesitations[_said(token, self._lexicon.spoken)[0]][token.hesitation] = None
        label = Label(parsed.tree.category.name, intent=parsed.example.intent)
        root = self._cut(parsed.tree, label, "", parsed)
        rule = self._link(label)
        rule = replace(rule, mother=Pattern(START), cells=self._default_values(label))
        return self._use(
            Label(START, intent=label.intent), rule, (0,), (root,), parsed.example.text
        )

    def share(self) -> None:
        """Give every intent the rules that only put a shared phrase beside one of its own."""
        wrappers: dict[str, list[Piece]] = defaultdict(list)
        for piece in self.pieces:
            names = [daughter.name for daughter in piece.rule.daughters]
            others = [name for name in names if name not in _SHARED]
            if len(names) > 1 and others == [piece.label.name]:
                wrappers[piece.label.category].append(piece)
        for label in list(self.labels.values()):
            for piece in wrappers.get(label.category, ()):
                daughters = tuple(
                    daughter if daughter.name in _SHARED else daughter._replace(name=label.name)
                    for daughter in piece.rule.daughters
                )
                rule = _renamed(replace(piece.rule, daughters=daughters), label)
                self._piece(label, rule, piece.surface, piece.example)

    def grammar(self) -> FeatureGrammar:
        """The specialised feature grammar."""
        features = self._general.categories
        categories = {name: features[label.category] for name, label in self.labels.items()}
        return FeatureGrammar({START: (), **categories}, [p.rule for p in self.pieces], START)

    def _default_values(self, label: Label) -> tuple[int, ...]:
        return self._general.default_category(label.category).values

    def _cut(self, tree: Tree, label: Label, context: str, parsed: Parsed) -> Derivation:
        cutting = _Cutting(parsed, self._criteria.get(label.category, frozenset()))
        rule = self._gather(tree, context, cutting)
        tokens = parsed.tokens[tree.start : tree.end]
        example = " ".join(word for token in tokens for word in token.spoken)
        for variant in self._lexicon.variants(tree.rule):
            text = " ".join(variant.words).replace(" '", "'")
            self._piece(label, _renamed(variant, label), tuple(text.split()), text)
        surface, children = tuple(cutting.surface), tuple(cutting.children)
        return self._use(label, _renamed(rule, label), surface, children, example)

    def _gather(self, tree: Tree, context: str, cutting: _Cutting) -> Rule:
        """Collapse a tree down to the places where it is cut."""
        tokens = cutting.parsed.tokens
        head = head_daughter(tree.rule.meaning)
        is_row = tree is cutting.parsed.tree and cutting.parsed.failure is not None
        parts: list[Rule | None] = []
        for index, child in enumerate(tree.children):
            if isinstance(child, Leaf):
                cutting.surface += _said(tokens[child.start], self._lexicon.spoken)
                parts.append(None)
                continue
            inner = _INNER if is_row else _context(tree, index == head, context)
            continues = index == head and tree.category.name == child.category.name
            # A row of fragments keeps their tops, or it would glue any such phrases together.
            is_cut = not is_row and child.category.name in cutting.cuts
            is_held = continues and self._is_bare_governor(child)
            if is_cut and _whole_words(child, tokens) and not is_held:
                derivation = self._branch(child, inner, continues, cutting.parsed)
                cutting.surface.append(len(cutting.children))
                cutting.children.append(derivation)
                parts.append(self._link(derivation.piece.label))
            else:
                parts.append(self._gather(child, inner, cutting))
        key = (tree.rule, tuple(parts))
        if key not in self._collapsed:
            collapsed = collapse(*key)
            assert collapsed is not None  # the parser has unified these rules already
            self._collapsed[key] = collapsed
        return self._collapsed[key]

    def _is_bare_governor(self, tree: Tree) -> bool:
        """Such a verb keeps its first modifier, or "arriving" could leave "at noon" to another."""
        is_verb = tree.category.name == VERB_PHRASE and tree.end == tree.start + 1
        return is_verb and bool(self._sorts.of(tree))

    def _branch(self, tree: Tree, context: str, continues: bool, parsed: Parsed) -> Derivation:
        name, intent = tree.category.name, parsed.example.intent
        if name in _SHARED:
            return self._cut(tree, Label(name), context, parsed)
        # "call Sam" is no command of the intent of "remind me to call Sam", and "right" cannot
        # stand alone for the intent of "not right".
        is_clause = name == VERB_PHRASE or (name, context) == ("command", _INNER)
        keeps_context = intent is not None and (is_clause or context == _NEGATED)
        sort = self._sorts.of(tree, after_preposition=context in (_OBJECT, _NEGATED))
        label = Label(name, sort, context if keeps_context else "", intent)
        derivation = self._cut(tree, label, context, parsed)
        if name != VERB_PHRASE or not label.sort or continues:
            return derivation
        # A verb's sort picks its own modifiers. What stands above the phrase takes any verb.
        plain = label._replace(sort="")
        rule = _renamed(self._link(label), plain)
        return self._use(plain, rule, (0,), (derivation,), derivation.piece.example)

    def _link(self, label: Label) -> Rule:
        """The rule that takes a general category to its labelled one, with all its features."""
        if label not in self._links:
            self.labels[label.name] = label
            cells = tuple(range(len(self._general.categories[label.category])))
            masks = tuple((1 << len(f.space)) - 1 for f in self._general.categories[label.category])
            daughters = (Pattern(label.name, cells),)
            self._links[label] = Rule(Pattern(label.category, cells), daughters, masks, 0)
        return self._links[label]

    def _piece(self, label: Label, rule: Rule, surface: Surface, example: str) -> Piece:
        key = (rule.content, surface)
        if key not in self._pieces:
            self._pieces[key] = Piece(label, rule, surface, example)
        return self._pieces[key]

    def _use(
        self,
        label: Label,
        rule: Rule,
        surface: Surface,
        children: tuple[Derivation, ...],
        example: str,
    ) -> Derivation:
        piece = self._piece(label, rule, surface, example)
        piece.frequency += 1
        return Derivation(piece, children)


def _renamed(rule: Rule, label: Label) -> Rule:
    mother = Pattern(label.name, rule.mother.cells)
    return Rule(mother, rule.daughters, rule.cells, rule.meaning, rule.cost)


def _context(parent: Tree, is_head: bool, context: str) -> str:
    """A daughter's context: "" above the main clause, that clause's category along its heads."""
    name, meaning = parent.category.name, parent.rule.meaning
    if context == _NEGATED or (isinstance(meaning, Extend) and meaning.base == "not"):
        return _NEGATED
    if name in _MAIN_CLAUSES and context in ("", "question"):
        return name
    if name in PREPOSITIONAL or (context == _OBJECT and name != VERB_PHRASE):
        return _OBJECT
    is_main = is_head if context else name in _ABOVE_CLAUSES
    return context if is_main else _INNER


def _whole_words(tree: Tree, tokens: Sequence[Token]) -> bool:
    """Whether cutting here leaves every contraction in one piece."""
    return not any(at < len(tokens) and tokens[at].is_clitic for at in (tree.start, tree.end))


def _said(token: Token, spoken: SpokenForms) -> tuple[Said, ...]:
    if not token.slots:
        return token.spoken
    (span, text), *others = token.slots
    if not others and token.spoken == spoken.usual_words(text):
        return (Filled(span.slot, span.list_name),)
    values = tuple((s.slot, text if s.value is None else s.value) for s, text in token.slots)
    return (Fixed(values, token.spoken),)
