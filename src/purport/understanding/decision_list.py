"""The paper's interpreter: features of a sentence vote for atoms, by how the lessons pair them."""

from collections.abc import Collection, Hashable, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from purport.definition.definition import Definition
from purport.definition.lessons import Label, Lesson
from purport.definition.patterns import Pattern, form_pattern, surface_matcher
from purport.grammar.examples import SlotSpan
from purport.grammar.tags import Scalar
from purport.languages.wording import PartKind
from purport.options import Feature
from purport.understanding.atoms import Associations, Atom, constants_of, decode, ngram_features
from purport.understanding.parts import parts_of
from purport.understanding.target_model import TargetModel
from purport.words import Words

if TYPE_CHECKING:
    from purport.grammar.features import Form as LogicalForm
    from purport.understanding.logical_forms import LogicalForms


class Vote(NamedTuple):
    intent: str | None
    probability: float
    constants: dict[str, Scalar]
    is_pattern: bool  # one of the author's patterns for the intent matched
    words: frozenset[str]  # that those patterns name
    forms: frozenset[PartKind]  # that they spell out themselves


class DecisionList:
    """A pattern's feature is its index, and it votes only for the atoms that it names."""

    def __init__(
        self, definition: Definition, target: TargetModel, features: Collection[Feature]
    ) -> None:
        self._definition = definition
        self._language = definition.resolved_language
        self._has_ngrams = "ngrams" in features
        self._patterns = patterns = definition.patterns
        self._surface = {
            index: surface_matcher(pattern.words, self._language.spoken)
            for index, pattern in enumerate(patterns)
            if pattern.words and "surface" in features
        }
        self._logical = {
            index: form_pattern(pattern.form)
            for index, pattern in enumerate(patterns)
            if pattern.form and "logical_form" in features
        }
        self._associations = Associations()
        self._combinations = [
            _atoms(label).union(*(_named(p) for p in patterns if p.intent == label.intent))
            for label in target.frames
        ]
        if self._has_ngrams or self._surface or self._logical:
            self._train(target)

    def vote(
        self, said: Sequence[str], tokens: Sequence[str], text: str, spans: Sequence[SlotSpan]
    ) -> Vote | None:
        """`tokens` are the words `said` with generic tokens for values, which stand at `spans`."""
        form = self._forms.of(text, spans) if self._logical else None
        fired = list(self._fired(said, tokens, form))
        features: list[Hashable] = [*fired, *(ngram_features(tokens) if self._has_ngrams else ())]
        atoms = decode(self._associations.suggested(features), self._combinations)
        for atom, probability in atoms.items():
            if atom.role == "intent":
                own = [self._patterns[i] for i in fired if self._patterns[i].intent == atom.name]
                named = [self._named_words(pattern.words or "") for pattern in own]
                parts = (parts_of([*words, "_"], (), self._language.wording) for words in named)
                forms = frozenset(part.form.kind for each in parts for part in each)
                words = frozenset[str]().union(*named)
                return Vote(atom.name, probability, constants_of(atoms), bool(own), words, forms)
        return None

    def _named_words(self, surface: str) -> Words:
        wanted = " ".join(part for part in surface.split() if not part.startswith("!"))
        return self._language.spoken.usual_words(wanted.replace("_", " "))

    @cached_property
    def _forms(self) -> "LogicalForms":
        from purport.understanding.logical_forms import LogicalForms

        return LogicalForms(self._definition.examples, self._definition.lexicon)

    def _train(self, target: TargetModel) -> None:
        examples = self._definition.examples
        for index, pattern in enumerate(self._patterns):
            self._associations.add([index], _named(pattern))  # its author's word counts once
        for index, lesson in enumerate(target.lessons):
            is_written = index < len(examples)
            said = (
                self._language.spoken.usual_words(examples[index].text)
                if is_written
                else lesson.tokens
            )
            form = self._forms.of_examples[index] if is_written and self._logical else None
            self._learn(lesson, list(self._fired(said, lesson.tokens, form)))

    def _learn(self, lesson: Lesson, fired: Sequence[int]) -> None:
        if self._has_ngrams:
            self._associations.add(ngram_features(lesson.tokens), _atoms(lesson.label))
        for index in fired:
            pattern = self._patterns[index]
            is_right = pattern.intent == lesson.label.intent
            self._associations.add([index], _named(pattern) if is_right else set())

    def _fired(
        self, said: Sequence[str], tokens: Sequence[str], form: "LogicalForm | None"
    ) -> Iterator[int]:
        texts = {f" {' '.join(said)} ", f" {' '.join(tokens)} "}
        yield from (index for index, match in self._surface.items() if any(map(match, texts)))
        if form:
            yield from (index for index, inner in self._logical.items() if inner.occurs_in(form))


def _atoms(label: Label) -> set[Atom]:
    return {Atom("intent", label.intent), *(Atom("constant", *pair) for pair in label.constants)}


def _named(pattern: Pattern) -> set[Atom]:
    return _atoms(Label(pattern.intent, tuple(pattern.slots.items())))
