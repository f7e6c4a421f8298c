"""Training an adaptive model. Its settings come from the last part of the training text."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from purport.errors import PurportError
from purport.ngram.adaptive.cache_models import with_cache
from purport.ngram.adaptive.caches import EVERYONE, CacheCounts
from purport.ngram.adaptive.evidence import Evidence, Listener
from purport.ngram.adaptive.mixture import LEARNING_RATE, Mixture
from purport.ngram.adaptive.model import AdaptiveModel
from purport.ngram.adaptive.settings import CACHE_SIZES, Settings
from purport.ngram.choices import Smoothing
from purport.ngram.corpus import Turn
from purport.ngram.interpolation import mixture_weights
from purport.ngram.model import NgramModel
from purport.ngram.training import train
from purport.ngram.units import Units

_HELD_BACK_SHARE = 0.15
_MOST_HELD_BACK = 150_000  # words
_SMALLEST_ROLE = 0.005  # share of the words
_PERPLEXITY_MARGIN = 1.15
_LONG_TURN_DEVIATIONS = 1.5
_GATE_SCHEDULE = (4, 3, 2, 1, 0.5)  # multiples of the learning rate, a pass each


def train_adaptive(
    turns: Sequence[Turn],
    order: int = 3,
    *,
    smoothing: Smoothing | str = Smoothing.KNESER_NEY,
    units: Units | None = None,
) -> AdaptiveModel:
    """Train on turns in the order spoken. Without roles, each speaker counts as one."""
    if len(turns) < 2:
        raise PurportError("adapting needs at least two turns, to hold one back. Give more text.")
    speaker_roles = {turn.speaker: turn.role for turn in turns if turn.speaker and turn.role}
    trainer = partial(train, order=order, smoothing=smoothing, units=units)
    whole = _train_roles(turns, trainer, Settings(speaker_roles))
    turns = [whole.with_role(turn) for turn in turns]
    words_from_end = np.cumsum([len(turn.text.split()) for turn in reversed(turns)])
    wanted = min(words_from_end[-1] * _HELD_BACK_SHARE, _MOST_HELD_BACK)
    held_back = min(int(np.searchsorted(words_from_end, wanted)) + 1, len(turns) - 1)
    trial = _train_roles(turns[:-held_back], trainer, whole.settings)
    listener = Listener(trial.general, trial.roles, CACHE_SIZES)
    heard = [listener.hear(turn) for turn in turns[-held_back:]]
    perplexity = trial.general.evaluate([turn.text for turn in turns[-held_back:]]).perplexity
    long_turn_role, long_turn = _long_turns(turns)
    cache_size, cache_weights = _fit_cache(heard)
    settings = Settings(
        speaker_roles=speaker_roles,
        role_weights={role: _role_weight(heard, role) for role in whole.roles},
        high_perplexity=_PERPLEXITY_MARGIN * perplexity,
        long_turn=long_turn,
        long_turn_role=long_turn_role,
        cache_size=cache_size,
        cache_weights=cache_weights,
        gate=_fit_gate(trial.general, heard),
    )
    return replace(whole, settings=settings)


def _train_roles(
    turns: Sequence[Turn], trainer: Callable[..., NgramModel], settings: Settings
) -> AdaptiveModel:
    model = AdaptiveModel(trainer(turn.text for turn in turns), settings=settings)
    texts = defaultdict(list)
    for turn in turns:
        texts[model.with_role(turn).role].append(turn.text)
    smallest = _SMALLEST_ROLE * sum(len(turn.text) for turn in turns)
    roles = {
        role: trainer(lines, vocabulary=model.general.words)
        for role, lines in texts.items()
        if role and sum(map(len, lines)) >= smallest
    }
    return replace(model, roles=roles)


def _role_weight(heard: Sequence[Evidence], role: str) -> float:
    rows = [
        np.column_stack([evidence.in_role(role), evidence.general])[evidence.learnable]
        for evidence in heard
        if evidence.role == role
    ]
    return float(mixture_weights(np.vstack([np.empty((0, 2)), *rows]))[0])


def _long_turns(turns: Sequence[Turn]) -> tuple[str, float]:
    """The lawyer's role, and a length that the witness's turns rarely pass.

    Under other names they are the two roles that speak most often, the wordier being the lawyer.
    """
    lengths = defaultdict(list)
    for turn in turns:
        lengths[turn.role].append(len(turn.text.split()))
    roles = ["witness", "lawyer"]
    if not all(role in lengths for role in roles):
        commonest = Counter(turn.role for turn in turns).most_common(2)
        roles = sorted(dict(commonest), key=lambda role: float(np.mean(lengths[role])))
    brief = lengths[roles[0]]
    return roles[-1], float(np.mean(brief) + _LONG_TURN_DEVIATIONS * np.std(brief))


def _fit_cache(heard: Sequence[Evidence]) -> tuple[int, list[float]]:
    """The best window size, and its weights."""
    general = np.concatenate([e.general[e.learnable] for e in heard])
    caches = CacheCounts(
        *(np.concatenate([e.caches[part][e.learnable] for e in heard]) for part in range(3))
    )
    probabilities, totals = caches.probabilities[:, EVERYONE], caches.totals[:, EVERYONE]
    fits = []
    for index, size in enumerate(CACHE_SIZES):
        available = np.column_stack([np.ones(len(general)), totals[..., index] > 0])
        columns = np.column_stack([general, probabilities[..., index]])
        weights = mixture_weights(columns, available).tolist()
        fits.append((np.log(with_cache(general, caches, weights)[:, index]).sum(), size, weights))
    return max(fits)[1:]


def _fit_gate(general: NgramModel, heard: Sequence[Evidence]) -> list[list[float]]:
    mixture = Mixture(general)
    inputs = [np.concatenate(part) for part in zip(*map(mixture.inputs, heard), strict=True)]
    for multiple in _GATE_SCHEDULE:
        mixture.mix(inputs, multiple * LEARNING_RATE)
    return list(mixture.gate.tolist())
