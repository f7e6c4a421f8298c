"""An app's class n-gram models, from its examples and from text that its grammar generates.

Hockey, Rayner and Christian 2008, "Training Statistical Language Models from Grammar-Generated
Data". Each slot is a class, and so is each set of words that the app gives by paradigm.
"""

from collections.abc import Iterable, Sequence
from itertools import islice, pairwise

from purport.definition.definition import Definition
from purport.definition.lessons import Lesson, generated_lessons, written_lesson
from purport.grammar.cfg import Grammar, GrammarBuilder, Ref, Symbols
from purport.grammar.hollowing import hollowed, kind_token
from purport.grammar.network import NetworkCompiler
from purport.grammar.tags import Close, Open, Tag
from purport.ngram.interpolation import interpolate
from purport.ngram.model import NgramModel
from purport.ngram.network import add_bigrams
from purport.ngram.training import train
from purport.ngram.units import Units
from purport.options import NgramText
from purport.search.network import NetworkBuilder, WordNetwork

_GENERATED = 10_000  # sentences
_GENERATED_SHARE = 0.3  # in the interpolation with the examples


class ClassNgrams:
    def __init__(self, definition: Definition, text: NgramText = "both") -> None:
        self._definition = definition
        self._spoken = spoken = definition.resolved_language.spoken
        self._units = Units.of_classes(definition.word_classes)
        self._hollow, kinds = hollowed(definition.grammar())
        self._bodies = {kind_token(kind): bodies for kind, bodies in kinds.items()}
        written = [written_lesson(example, spoken).by_slot() for example in definition.examples]
        self._written = (
            [] if text == "generated" else [*written, *map(spoken.usual_words, definition.rejects)]
        )
        lessons = islice(
            generated_lessons(self._hollow), 0 if text == "examples" and written else _GENERATED
        )
        # Repeats would make a small grammar's model certain that nothing else can be said.
        self._generated = list(dict.fromkeys(map(Lesson.by_slot, lessons)))
        # Each order is trained apart, as Kneser-Ney's lower orders are no models on their own.
        self.bigram, self.trigram = map(self._model, (2, 3))

    def _model(self, order: int) -> NgramModel:
        texts = (self._generated, self._written)
        models = [train(text, order, units=self._units) for text in texts if text]
        share = _GENERATED_SHARE if self._definition.examples else 1 - _GENERATED_SHARE
        return interpolate(models, [share, 1 - share]) if len(models) > 1 else models[0]

    def network(self, grammar: Grammar) -> WordNetwork[Tag]:
        """The bigram, with each class as its rule of the app's grammar."""
        rules = GrammarBuilder(self._spoken, "class:")
        classes = {token: list[Symbols](phrases) for token, phrases in self._units.members.items()}
        for name, token in _slots(self._hollow):
            bodies = ((Open(name), *body, Close()) for body in self._bodies[token])
            classes.setdefault(kind_token(name), []).extend(bodies)
        start = rules.define("classes", [(rules.define(*item),) for item in classes.items()])
        builder = NetworkBuilder[Tag]()
        compiler = NetworkCompiler(Grammar({**grammar.rules, **rules.rules}, start.name), builder)

        def add_token(token: str, source: int, target: int, weight: float) -> None:
            if token in classes:
                compiler.add(Ref(token), source, target, weight)
            else:
                builder.arc(source, target, weight, word=token)

        add_bigrams(self.bigram, builder, add_token)
        return builder.build()


def class_tokens(words: Sequence[str], tags: Iterable[tuple[int, Tag]]) -> list[str]:
    """The words, with those of each slot replaced by its token."""
    tokens: list[str] = []
    done, opened, name = 0, 0, ""
    for position, tag in tags:
        if isinstance(tag, Open):
            opened, name = position, tag.slot
        elif isinstance(tag, Close) and position > opened >= done:
            tokens += [*words[done:opened], kind_token(name)]
            done = position
    return [*tokens, *words[done:]]


def _slots(hollow: Grammar) -> list[tuple[str, str]]:
    """Each slot's name, with the token of each kind that fills it."""
    productions = (production.symbols for rule in hollow.rules.values() for production in rule)
    pairs = (pair for symbols in productions for pair in pairwise(symbols))
    return sorted(
        {
            (a.slot, b)
            for a, b in pairs
            if isinstance(a, Open) and isinstance(b, str) and b[0] == "{"
        }
    )
