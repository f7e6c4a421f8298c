"""An adaptive model, and its state during one hearing."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from purport.errors import PurportError
from purport.ngram.adaptive.cache_models import SizeChooser, with_cache
from purport.ngram.adaptive.evidence import Evidence, Listener
from purport.ngram.adaptive.mixture import Mixture
from purport.ngram.adaptive.settings import CACHE_SIZES, LARGEST_CACHE, Settings
from purport.ngram.adaptive.switching import Switch
from purport.ngram.choices import Method
from purport.ngram.corpus import Turn
from purport.ngram.model import Evaluation, NgramModel
from purport.ngram.vocabulary import BEGIN, Doubles
from purport.search.network import Ints

_SWITCHES = (Method.SPEAKER, Method.HYBRID_1, Method.HYBRID_2)


@dataclass(frozen=True)
class AdaptiveModel:
    """A general model, one for each role on the same vocabulary, and their settings."""

    general: NgramModel
    roles: Mapping[str, NgramModel] = field(default_factory=dict)
    settings: Settings = field(default_factory=Settings)

    def start(self, method: Method | str | None = None, cache_size: int | None = None) -> "Hearing":
        """Begin with empty caches. The default is the mixture if it was fitted, else no adapting.

        `cache_size` sets the size for `cache`, and adds a cache to a method that switches.
        """
        if method is None:
            usual = Method.MIXTURE if self.settings.gate else Method.NONE
            method = usual if cache_size is None else Method.CACHE
        if method not in list(Method):
            raise PurportError(f"{method} is no way to adapt. Choose from {', '.join(Method)}.")
        if method in _SWITCHES and not self.roles:
            message = f"{method} switches between role models, and this model has none."
            raise PurportError(f"{message} Run `purport lm adapt` on turns with roles or speakers.")
        if cache_size is not None and method not in (Method.CACHE, *_SWITCHES):
            raise PurportError(f"{method} has no fixed cache. Leave the cache size out.")
        if cache_size is not None and not 1 <= cache_size <= LARGEST_CACHE:
            raise PurportError(f"the cache size must be from 1 to {LARGEST_CACHE} words.")
        return Hearing(self, Method(method), cache_size)

    def with_role(self, turn: Turn) -> Turn:
        """A turn without a role gets the one that its speaker had in training, or is named for."""
        role = turn.role or self.settings.speaker_roles.get(turn.speaker, turn.speaker)
        return replace(turn, role=role.strip().casefold())


class Hearing:
    """Scores turns in the order spoken, and learns from each word after scoring it."""

    def __init__(self, model: AdaptiveModel, method: Method, cache_size: int | None) -> None:
        self.model = model
        self.method = method
        if method is Method.CACHE:
            cache_size = cache_size or model.settings.cache_size
        self._has_cache = cache_size is not None or method is Method.VARIABLE_CACHE
        sizes = [cache_size] if cache_size else CACHE_SIZES
        self._listener = Listener(model.general, model.roles, sizes)
        self._choose_size = SizeChooser(len(sizes))
        self._switch = Switch(model.settings, method)
        self._mixture = Mixture(model.general, model.settings.gate)

    def hear(self, turn: Turn) -> Doubles:
        """The log probability of each word of the turn, and of its end."""
        if self.method is Method.NONE:
            return self.model.general.word_scores([turn.text])[1][1:].astype(np.float64)
        return self._scores(self._listener.hear(self.model.with_role(turn)))

    def next_scores(self, turn: Turn, candidates: Ints) -> Doubles:
        """The log probability of each word id after the start of a turn, which is not learned."""
        if self.method is Method.NONE or not len(candidates):
            return self.model.general.next_scores(turn.text.split(), candidates).astype(np.float64)
        return self._scores(self._listener.consider(self.model.with_role(turn), candidates))

    def evaluate(self, turns: Iterable[Turn]) -> Evaluation:
        turns = list(turns)
        texts = [turn.text for turn in turns]
        if self.method is Method.NONE:
            return self.model.general.evaluate(texts)
        stream = self.model.general.scorer.encode(texts)
        scores = np.zeros(len(stream))
        scores[stream != BEGIN] = np.concatenate([np.empty(0), *map(self.hear, turns)])
        return Evaluation.of_stream(stream, scores)

    def _scores(self, evidence: Evidence) -> Doubles:
        if self.method is Method.MIXTURE:
            return np.log(self._mixture(evidence))
        probability = self._switch(evidence) if self.method in _SWITCHES else evidence.general
        if self._has_cache:
            by_size = with_cache(probability, evidence.caches, self.model.settings.cache_weights)
            probability = self._choose_size(by_size, evidence)
        return np.log(probability)
