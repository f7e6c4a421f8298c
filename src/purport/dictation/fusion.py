"""Scores Whisper's pieces of written text with a model of whole words."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from purport.dictation.options import Options
from purport.ngram.adaptive.model import Hearing
from purport.ngram.corpus import Turn, written_words
from purport.ngram.spellings import Spellings


class Prefix(NamedTuple):
    """The text of a hypothesis, as the language model sees it."""

    tokens: str = ""  # the whole words, as the model spells them
    whole_score: float = 0.0
    partial: str = ""  # the last word, which the next piece may lengthen
    score: float = 0.0  # with the hope for that word


class Fusion:
    """Scores the hypotheses of one utterance, during which the model stays as it is."""

    def __init__(
        self, hearing: Hearing, spellings: Spellings, speaker: str, options: Options
    ) -> None:
        self._hearing = hearing
        self._spellings = spellings
        self._speaker = speaker
        self._options = options
        self._word_scores: dict[tuple[str, str], tuple[float, float]] = {}

    def extend(self, prefix: Prefix, pieces: Sequence[str]) -> list[Prefix]:
        """The prefix after each piece of text."""
        grown = []
        for piece in pieces:
            tokens, score = prefix.tokens, prefix.whole_score
            *whole, partial = _split(prefix.partial + piece)
            for word in whole:
                self._look_up(tokens, [word])
                score += self._word_scores[tokens, word][0]
                tokens += " " + self._spellings.token(word)
            grown.append(Prefix(tokens, score, partial, score))
        for tokens in {new.tokens for new in grown}:
            self._look_up(tokens, [n.partial for n in grown if n.tokens == tokens and n.partial])
        return [
            new._replace(score=new.score + self._word_scores[new.tokens, new.partial][1])
            if new.partial
            else new
            for new in grown
        ]

    def learn(self, text: str) -> None:
        """Tell the model what was heard."""
        self._hearing.hear(Turn(self._spellings.respell(text), self._speaker))

    def _look_up(self, tokens: str, starts: Sequence[str]) -> None:
        """Keep for each start its score as a whole word, and as any word that begins so."""
        starts = [start for start in starts if (tokens, start) not in self._word_scores]
        if not starts:
            return
        groups = [self._spellings.completions(start) for start in starts]
        turn = Turn(tokens, self._speaker)
        probabilities = np.exp(self._hearing.next_scores(turn, np.concatenate(groups))).tolist()
        at = 0
        for start, group in zip(starts, groups, strict=True):
            own, at = probabilities[at : at + len(group)], at + len(group)
            whole = own[0] if start in self._spellings else 0.0
            self._word_scores[tokens, start] = self._weighted(whole), self._weighted(sum(own))

    def _weighted(self, probability: float) -> float:
        options = self._options
        floored = math.log(probability + math.exp(options.unknown_word))
        return options.lm_weight * (floored + options.word_bonus)


@lru_cache(1 << 16)
def _split(text: str) -> tuple[str, ...]:
    """The whole words, and then the one that is still open, or nothing."""
    *whole, last = written_words(text + "x")
    return (*whole, last[:-1])
