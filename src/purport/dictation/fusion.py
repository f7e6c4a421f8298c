"""Scores Whisper's pieces of written text with a model of whole words."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from purport.acoustic.decoder import Decoder
from purport.dictation.options import Options
from purport.ngram.adaptive.model import Hearing
from purport.ngram.corpus import Turn, written_words
from purport.ngram.spellings import Spellings

_BYTE_TOKENS = 256  # the tokens after these are in the order in which they were merged
_COMMONEST_RANK = 10
_ZIPF_SCALE = 4.0
_RAREST = 18.0  # nats


class Prefix(NamedTuple):
    """The text of a hypothesis, as the language model sees it."""

    tokens: str = ""  # the whole words, as the model spells them
    whole_score: float = 0.0
    partial: str = ""  # the last word, which the next piece may lengthen
    score: float = 0.0  # with the hope for that word


class Fusion:
    """Scores the hypotheses of one utterance, during which the model stays as it is."""

    def __init__(
        self,
        hearing: Hearing,
        spellings: Spellings,
        rarity: Callable[[str], float],
        speaker: str,
        options: Options,
    ) -> None:
        self._hearing = hearing
        self._spellings = spellings
        self._rarity = rarity
        self._speaker = speaker
        self._options = options
        self._word_scores: dict[tuple[str, str], tuple[float, float]] = {}

    def extend(self, prefix: Prefix, pieces: Sequence[str]) -> list[Prefix]:
        """The prefix after each piece of text."""
        grown = []
        for piece in pieces:
            tokens, score = prefix.tokens, prefix.whole_score
            *whole, partial = split_words(prefix.partial + piece)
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
            self._word_scores[tokens, start] = (
                self._weighted(whole, start),
                self._weighted(sum(own), start),
            )

    def _weighted(self, probability: float, word: str) -> float:
        """Whisper knows English already, so only the model's lead over plain English counts.

        The lead has a floor, so that a word which the model lacks can still be heard.
        """
        options = self._options
        surprise = options.rarity_weight * min(self._rarity(word), _RAREST)
        lead = probability * math.exp(surprise - options.word_penalty)
        return options.lm_weight * math.log(lead + math.exp(options.unknown_word))


def rarity(decoder: Decoder, word: str) -> float:
    """The word's surprise in plain English, in nats, by Zipf's law: commoner tokens come first."""
    return min(
        sum(
            math.log(_ZIPF_SCALE * max(token - _BYTE_TOKENS, _COMMONEST_RANK))
            for token in decoder.tokens(f" {form}")
        )
        for form in (word, word.capitalize())
    )


@lru_cache(1 << 16)
def split_words(text: str) -> tuple[str, ...]:
    """The whole words, and then the one that is still open, or nothing."""
    *whole, last = written_words(text + "x")
    return (*whole, last[:-1])
