"""Learning which word sequences are better modelled as one token."""

from collections.abc import Sequence

import numpy as np

from purport.ngram.counting import count_ngrams
from purport.ngram.units import Phrase, Units
from purport.ngram.vocabulary import END, Sentence, number_words, words_of

_ROUNDS = 4
_FEWEST_USES = 3


def learn_phrases(sentences: Sequence[Sentence], limit: int, given: Units | None = None) -> Units:
    """`given` and up to `limit` new phrases.

    Each round joins the pairs of tokens that predict each other best, so that phrases can grow.
    Classes are never part of a phrase.
    """
    given = given or Units()
    learned: list[Phrase] = []
    for done in range(1, _ROUNDS + 1):
        units = Units.of_compounds(learned) | given
        pairs = _best_pairs([units.join(words_of(s)) for s in sentences], units)
        learned = list(dict.fromkeys([*learned, *pairs]))[: limit * done // _ROUNDS]
    return Units.of_compounds(learned) | given


def _best_pairs(sentences: Sequence[Sentence], units: Units) -> list[Phrase]:
    tokens, stream = number_words(sentences)
    unigrams, bigrams = count_ngrams(stream, len(tokens), 2)
    usable = (bigrams.count >= _FEWEST_USES) & (bigrams.ngrams > END).all(axis=1)
    pairs, count = bigrams.ngrams[usable], bigrams.count[usable]
    # The geometric mean of the forward and the reverse bigram (Saon and Padmanabhan, 2001),
    # weighted by use.
    strength = count**2 / np.sqrt(unigrams.count[pairs].prod(axis=1))
    spelling = {
        token: phrase
        for token in tokens
        for phrase in units.members.get(token, [(token,)])
        if "_".join(phrase) == token
    }
    ranked = ((tokens[a], tokens[b]) for a, b in pairs[np.argsort(-strength, kind="stable")])
    return [(*spelling[a], *spelling[b]) for a, b in ranked if a in spelling and b in spelling]
