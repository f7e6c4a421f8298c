"""The strategy `ngram`: a class bigram proposes word strings, and a trigram reorders them."""

from dataclasses import replace

from purport.building.class_ngrams import ClassNgrams, class_tokens
from purport.building.compiled_app import CompiledApp
from purport.grammar.tags import Tag
from purport.options import Settings
from purport.search.nbest import Path, said
from purport.search.network import Floats
from purport.understanding.candidates import NBEST
from purport.understanding.networks import AppNetwork, Swap


class NgramStrategy:
    is_grammar = False

    def __init__(self, app: CompiledApp, settings: Settings) -> None:
        self._models = ClassNgrams(app.definition, settings.ngram_text)
        self._network = AppNetwork(app, self._models.network, settings.non_speech)
        self._wanted = 2 * max(NBEST, settings.depth)
        self._has_trigram = settings.ngram_order == 3

    def paths(self, scores: Floats, swap: Swap | None) -> list[Path[Tag]]:
        paths = self._network.of(swap).sound.search(scores, self._wanted)
        if not self._has_trigram:
            return paths
        return sorted(map(self._rescored, paths), key=lambda path: -path.score)

    def _rescored(self, path: Path[Tag]) -> Path[Tag]:
        tokens = class_tokens(said(path), path.tags)
        gain = self._models.trigram.score(tokens) - self._models.bigram.score(tokens)
        return replace(path, score=path.score + gain, weight=path.weight + gain)
