"""The bigrams of a model as a word network, for a first pass."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from purport.ngram.model import IMPOSSIBLE, NgramModel
from purport.ngram.vocabulary import BEGIN, END, UNKNOWN
from purport.search.network import NetworkBuilder, WordNetwork

AddToken = Callable[[str, int, int, float], None]
"""Adds arcs that read a token: called with the token, the source, the target and the weight."""


def bigram_network(model: NgramModel, scale: float = 1.0) -> WordNetwork[Any]:
    builder: NetworkBuilder[Any] = NetworkBuilder()
    add_bigrams(model, builder, scale=scale)
    return builder.build()


def add_bigrams(
    model: NgramModel,
    builder: NetworkBuilder[Any],
    add_token: AddToken | None = None,
    *,
    scale: float = 1.0,
    start: int = NetworkBuilder.START,
    end: int = NetworkBuilder.END,
) -> None:
    """Add the model between two states, with its log probabilities multiplied by `scale`.

    Each token has a state. From it run its bigrams, and an arc with no word to one state that
    holds the unigrams. `<unk>` is left out. By default a class or a compound calls a sub-network
    of its phrases, and any other token is read as a word.
    """
    add_token = add_token or _token_reader(model, builder, scale)
    unigrams = model.orders[0]
    no_context = builder.state()
    states = {token: builder.state() for token in range(END + 1, len(model.words))}
    states[BEGIN] = start
    for token, state in states.items():
        builder.arc(state, no_context, scale * float(unigrams.backoff[token]))
    for length, order in enumerate(model.orders[:2], 1):
        possible = np.flatnonzero(order.log_probability > IMPOSSIBLE / 2)
        weights = scale * order.log_probability[possible]
        for ngram, weight in zip(order.ngrams[possible].tolist(), weights.tolist(), strict=True):
            source, token = no_context if length == 1 else states.get(ngram[0]), ngram[-1]
            if source is None or token in (UNKNOWN, BEGIN):
                continue
            if token == END:
                builder.arc(source, end, weight)
            else:
                add_token(model.words[token], source, states[token], weight)


def _token_reader(model: NgramModel, builder: NetworkBuilder[Any], scale: float) -> AddToken:
    entries = {}
    for token, phrases in model.units.members.items():
        entries[token], final = builder.sub_network()
        for phrase, probability in phrases.items():
            source = entries[token]
            for word in phrase[:-1]:
                builder.arc(source, source := builder.state(), word=word)
            builder.arc(source, final, scale * math.log(probability), word=phrase[-1])

    def add_token(token: str, source: int, target: int, weight: float) -> None:
        if token in entries:
            builder.arc(source, target, weight, call=entries[token])
        else:
            builder.arc(source, target, weight, word=token)

    return add_token
