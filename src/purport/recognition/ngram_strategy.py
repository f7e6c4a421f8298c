"""Strategy `ngram`: a bigram first pass, then the trigram, then the meaning from the words."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

from purport.acoustic.pronunciations import pronounce
from purport.building.class_ngrams import ClassNgrams, class_tokens
from purport.building.compiled_app import CompiledApp
from purport.grammar.tags import Tag
from purport.meaning.confidence import posteriors
from purport.meaning.intents import IntentClassifier
from purport.meaning.reading import joined, read_tags
from purport.recognition.candidates import NBEST, Candidate, distinct
from purport.recognition.strategies import GrammarStrategy
from purport.search.nbest import Path, Searcher
from purport.search.network import Floats
from purport.search.text import TextSearcher
from purport.text.spoken import Word

_WORD_STRINGS = 2 * NBEST  # the trigram reorders these

_Placer = Callable[[list[str]], tuple[Sequence[Word], str]]


class NgramStrategy:
    def __init__(self, app: CompiledApp) -> None:
        self._app = app
        self._grammar = GrammarStrategy(app)
        self._models = ClassNgrams(app.definition)
        self._network = self._models.network()
        written = self._models.written
        taught = {sentence.intent for sentence in written}
        # Generated text stands in for the examples of an intent that has only templates.
        texts = [*written, *(s for s in self._models.generated if s.intent not in taught)]
        labelled = [(sentence.tokens, sentence.intent) for sentence in texts if sentence.intent]
        self._intents = None if app.only_transcribes else IntentClassifier(labelled)

    @cached_property
    def _sound(self) -> Searcher[Tag]:
        spellings = pronounce(self._network.words, self._app.definition.pronunciations)
        return Searcher(self._network, spellings, by_words=True)

    @cached_property
    def _text(self) -> TextSearcher[Tag]:
        return TextSearcher(self._network)

    def hear(self, scores: Floats) -> list[Candidate]:
        return self._ranked(self._sound.search(scores, _WORD_STRINGS), joined)

    def read(self, words: Sequence[Word], text: str) -> list[Candidate]:
        if covered := self._grammar.read(words, text):
            return covered
        paths = self._text.parse([word.text for word in words], NBEST)
        return self._ranked(paths, lambda _: (words, text))

    def _ranked(self, paths: Iterable[Path[Tag]], place: _Placer) -> list[Candidate]:
        return distinct(self._candidate(path, place) for path in paths if path.words)[:NBEST]

    def _candidate(self, path: Path[Tag], place: _Placer) -> Candidate:
        said = [word.text for word in path.words]
        tokens, (words, text) = class_tokens(said, path.tags), place(said)
        trigram = self._models.trigram.score(tokens)
        score = path.score + trigram - self._models.bigram.score(tokens)
        if covered := self._grammar.read(words, text):
            return Candidate(covered[0].reading, path, score)
        if self._intents is None:
            return Candidate(read_tags(path.tags, words, text), path, score)
        # Known words in an order that the trigram finds no likelier than chance are no command.
        in_order, _ = posteriors([trigram, self._models.unigram.score(tokens)])
        intent, probability = self._intents.classify(tokens)
        reading = read_tags([(0, intent), *path.tags], words, text)
        return Candidate(reading, path, score, plausibility=in_order * probability)
