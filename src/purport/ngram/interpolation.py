"""Linear interpolation of models, merged into one back-off model."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from purport.errors import PurportError
from purport.ngram.lookup import ngram_keys
from purport.ngram.model import NgramModel, Order, backoff_weights
from purport.ngram.units import Units
from purport.ngram.vocabulary import BEGIN, UNKNOWN, Doubles, Sentence, marked, words_of
from purport.search.network import Ints

_ROUNDS = 200
_SETTLED = 1e-4
_TINY = 1e-30


def mixture_weights(probabilities: Doubles, available: Doubles | None = None) -> Doubles:
    """The likeliest weights, by EM, from a row for each word and a column for each model.

    Where `available` is 0 a model has no opinion, and the other weights are scaled to sum to one.
    One imagined word for each model keeps all weights above 0, however little the text.
    """
    models = probabilities.shape[1]
    available = np.ones_like(probabilities) if available is None else available
    available = np.vstack([available, np.ones((models, models))])
    probabilities = np.vstack([probabilities, np.eye(models)])
    weights = np.full(models, 1 / models)
    for _ in range(_ROUNDS):
        credit = weights * (1 / (probabilities @ weights + _TINY) @ probabilities)
        updated = credit / (1 / (available @ weights) @ available)
        weights, previous = updated / updated.sum(), weights
        if np.abs(weights - previous).max() < _SETTLED:
            break
    return weights


def fit_weights(models: Sequence[NgramModel], held_back: Sequence[Sentence]) -> list[float]:
    """The weights that give the lowest perplexity on text that no model was trained on."""
    units = _shared_units(models)
    tokens = list(marked(units.join(words_of(sentence)) for sentence in held_back))
    columns = []
    for model in models:
        stream = model.encode(tokens)
        columns.append(np.where(stream > BEGIN, np.exp(model.scorer.stream(stream)), 0.0))
    probabilities = np.column_stack(columns).astype(np.float64)
    return list(mixture_weights(probabilities[probabilities.any(axis=1)]).tolist())


def interpolate(models: Sequence[NgramModel], weights: Sequence[float]) -> NgramModel:
    """Every n-gram of any model gets the weighted mean; the rest are reached by backing off."""
    if len(weights) != len(models) or not all(0 < weight < np.inf for weight in weights):
        raise PurportError(f"there are {len(models)} models. Give each one weight above 0.")
    shares = np.array(weights) / sum(weights)
    units = _shared_units(models)
    words = list(dict.fromkeys(chain.from_iterable(model.words for model in models)))
    own_ids = [model.encode(words) for model in models]
    orders: list[Order] = []
    for ngrams in _all_ngrams(models, words):
        probability = np.zeros(len(ngrams))
        for model, ids, share in zip(models, own_ids, shares, strict=True):
            rows = ids[ngrams]
            known = (rows[:, -1] != UNKNOWN) | (ngrams[:, -1] == UNKNOWN)
            probability += share * known * np.exp(model.scorer.rows(rows).astype(np.float64))
        probability[ngrams[:, -1] == BEGIN] = 0
        if orders:
            below = orders[-1]
            lower = NgramModel(words, orders).scorer.rows(ngrams[:, 1:]).astype(np.float64)
            context = _index_of(ngrams[:, :-1], below.ngrams)
            probability, backoff = backoff_weights(
                context, probability, np.exp(lower), len(below.ngrams)
            )
            orders[-1] = Order.of_probabilities(
                below.ngrams, np.exp(below.log_probability.astype(np.float64)), backoff
            )
        orders.append(Order.of_probabilities(ngrams, probability, np.ones(len(ngrams))))
    return NgramModel(words, orders, units)


def _shared_units(models: Sequence[NgramModel]) -> Units:
    units = Units()
    for model in models:
        for token, members in model.units.members.items():
            if units.members.get(token, members) != members:
                raise PurportError(f"the models differ on {token}. Train them with one class list.")
        units |= model.units
    return units


def _all_ngrams(models: Sequence[NgramModel], words: Sequence[str]) -> list[Ints]:
    """By order, the n-grams of all the models, and the contexts that a pruned one may lack."""
    ids = {word: index for index, word in enumerate(words)}
    merged_ids = [np.array([ids[word] for word in model.words], np.int32) for model in models]
    found: list[Ints] = []
    for length in range(max(model.order for model in models), 0, -1):
        parts = [higher[:, :-1] for higher in found[:1]]
        for model, merged in zip(models, merged_ids, strict=True):
            parts += [merged[order.ngrams] for order in model.orders[length - 1 : length]]
        rows = np.concatenate(parts)
        rows = rows[np.lexsort(rows.T[::-1])]
        found.insert(0, rows[np.diff(rows, axis=0, prepend=-1).any(axis=1)])
    return found


def _index_of(rows: Ints, table: Ints) -> np.ndarray:
    keys = ngram_keys(table)
    order = np.argsort(keys)
    return order[np.searchsorted(keys[order], ngram_keys(np.ascontiguousarray(rows)))]
