"""An app's class n-gram models, from its examples and from text that its grammar generates.

Hockey, Rayner and Christian 2008, "Training Statistical Language Models from Grammar-Generated
Data". Each slot is a class, and so is each set of words that the app gives by paradigm.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise

from purport.building.definition import Definition
from purport.grammar.cfg import Grammar, GrammarBuilder, Production, Ref, Symbols
from purport.grammar.examples import Example
from purport.grammar.generation import generate
from purport.grammar.lists import LIST_PREFIX, slot
from purport.grammar.network import NetworkCompiler
from purport.grammar.tags import Close, Intent, Open, Tag
from purport.ngram.interpolation import interpolate
from purport.ngram.model import NgramModel
from purport.ngram.network import add_bigrams
from purport.ngram.training import train
from purport.ngram.units import Units
from purport.search.network import NetworkBuilder, WordNetwork
from purport.text.spoken import usual_words

_GENERATED = 10_000  # sentences
_GENERATED_SHARE = 0.3  # in the interpolation with the examples


@dataclass(frozen=True)
class Labelled:
    tokens: tuple[str, ...]
    intent: Intent | None  # None if unlabelled; Intent(None) for a reject


class ClassNgrams:
    def __init__(self, definition: Definition) -> None:
        self._definition = definition
        self._units = Units.of_classes(definition.word_classes)
        self.written = [_written(example) for example in definition.examples]
        self.written += [Labelled(usual_words(text), Intent(None)) for text in definition.rejects]
        # Repeats would make a small grammar's model certain that nothing else can be said.
        self.generated = list(dict.fromkeys(islice(_generated(definition), _GENERATED)))
        # Each order is trained apart, as Kneser-Ney's lower orders are no models on their own.
        self.unigram, self.bigram, self.trigram = map(self._model, (1, 2, 3))

    def _model(self, order: int) -> NgramModel:
        generated = train([s.tokens for s in self.generated], order, units=self._units)
        if not self.written:
            return generated
        written = train([s.tokens for s in self.written], order, units=self._units)
        share = _GENERATED_SHARE if self._definition.examples else 1 - _GENERATED_SHARE
        return interpolate([generated, written], [share, 1 - share])

    def network(self) -> WordNetwork[Tag]:
        """The bigram, with each class as the rule of its list."""
        grammar, rules = self._definition.grammar(), GrammarBuilder("class:")
        classes = {token: list[Symbols](phrases) for token, phrases in self._units.members.items()}
        for name, list_name in _slots(grammar):
            classes.setdefault(slot_token(name), []).append(slot(name, list_name))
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


def slot_token(name: str) -> str:
    return f"{{{'_'.join(name.split())}}}"


def class_tokens(words: Sequence[str], tags: Iterable[tuple[int, Tag]]) -> list[str]:
    """The words, with those of each slot replaced by its token."""
    tokens: list[str] = []
    done = 0
    for position, tag in tags:
        if isinstance(tag, Open):
            tokens += [*words[done:position], slot_token(tag.slot)]
        elif isinstance(tag, Close):
            done = position
    return [*tokens, *words[done:]]


def _written(example: Example) -> Labelled:
    tokens: list[str] = []
    done = 0
    for span in example.spans:
        tokens += [*usual_words(example.text[done : span.start]), slot_token(span.slot)]
        done = span.end
    tokens += usual_words(example.text[done:])
    return Labelled(tuple(tokens), None if example.intent is None else Intent(example.intent))


def _generated(definition: Definition) -> Iterator[Labelled]:
    unfilled = {LIST_PREFIX + name: [Production(())] for name in definition.lists}
    frames = Grammar({**definition.sentences.rules, **unfilled}, definition.sentences.start)
    for words, tags in generate(frames):
        intent = next((tag for _, tag in tags if isinstance(tag, Intent)), None)
        yield Labelled(tuple(class_tokens(words, tags)), intent)


def _slots(grammar: Grammar) -> list[tuple[str, str]]:
    """Each slot's name, with each list that fills it."""
    productions = (production.symbols for rule in grammar.rules.values() for production in rule)
    pairs = (pair for symbols in productions for pair in pairwise(symbols))
    found = {(a.slot, b.name) for a, b in pairs if isinstance(a, Open) and isinstance(b, Ref)}
    return sorted((name, rule.removeprefix(LIST_PREFIX)) for name, rule in found)
