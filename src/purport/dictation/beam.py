"""Beam search over Whisper's tokens, with guards against its loops and inventions."""

import math
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from purport.acoustic.decoder import NOT_SPOKEN, ROOT, Decoder, Scores, TokenTree
from purport.acoustic.encoder import Encoding
from purport.dictation.fusion import Fusion, Prefix, split_words
from purport.dictation.options import Options

_CANDIDATES = 12  # next tokens tried after a hypothesis...
_CANDIDATE_RANGE = 9.0  # ...of those within so many nats of its best
_BEAM_RANGE = 9.0
_END_RANGE = 2.0
_ALIKE_WORDS = 3  # the last of which is still open
_TOKENS_A_SECOND, _SPARE_TOKENS = 10, 8
_LOOP_REPEATS, _LOOP_WORDS = 3, 12
_NO_SPEECH, _DOUBTFUL = 0.6, -1.0  # Whisper's own test: a probability, and nats a token


@dataclass(frozen=True)
class Decoded:
    text: str
    looped: bool  # the best hypothesis went round in a loop, or outran the audio, and was dropped


class _Hypothesis(NamedTuple):
    tokens: tuple[int, ...]
    parent: int  # the node of all but the last token
    words: tuple[str, ...]  # as from `split_words`
    whisper: float
    prefix: Prefix
    score: float


class BeamSearch:
    def __init__(self, decoder: Decoder, options: Options) -> None:
        self._decoder = decoder
        self._options = options
        self._piece = cache(lambda token: decoder.tokenizer.decode([token]))
        (self._no_speech,) = decoder.tokens("<|nocaptions|>")

    def decode(self, encoding: Encoding, seconds: float, fusion: Fusion | None) -> Decoded:
        tree, preamble = TokenTree(self._decoder, encoding), self._decoder.preamble()
        wanted = [0, len(preamble) - 1]
        at_start, *scores = tree.extend(preamble, range(ROOT, len(preamble) - 1), wanted)
        limit = _TOKENS_A_SECOND * seconds + _SPARE_TOKENS
        live, looped = [_Hypothesis((), ROOT, ("",), 0.0, Prefix(), 0.0)], False
        ended: list[_Hypothesis] = []
        while True:
            nodes = range(len(tree) - len(live), len(tree))
            steps = zip(live, nodes, scores, strict=True)
            grown = [new for step in steps for new in self._extensions(*step, fusion)]
            ranked = self._pruned(grown, ended)
            # One that ends while well behind could win only by leaving the rest unsaid.
            leaders = [h for h in ranked if h.score > ranked[0].score - _END_RANGE]
            ended += [h for h in leaders if h.tokens[-1] == self._decoder.end]
            going_on = [h for h in ranked if h.tokens[-1] != self._decoder.end]
            sound = [h for h in going_on if len(h.tokens) <= limit and not _loops(h.words[:-1])]
            looped |= sound[:1] != going_on[:1]
            # Once the leader ends, another could pass it only on rewards, by saying it all again.
            if not sound or ranked[0].tokens[-1] == self._decoder.end:
                break
            live = sound
            tokens, parents = [h.tokens[-1] for h in live], [h.parent for h in live]
            scores = list(tree.extend(tokens, parents, range(len(live))))
        best = max(ended or live, key=lambda h: h.score)
        is_doubtful = best.whisper < _DOUBTFUL * len(best.tokens)
        if is_doubtful and math.exp(at_start[self._no_speech]) > _NO_SPEECH:
            return Decoded("", looped=False)
        return Decoded(" ".join(self._decoder.tokenizer.decode(list(best.tokens)).split()), looped)

    def _extensions(
        self, hypothesis: _Hypothesis, node: int, scores: Scores, fusion: Fusion | None
    ) -> list[_Hypothesis]:
        end = self._decoder.end
        floor = scores[: end + 1].max() - _CANDIDATE_RANGE
        likely = np.flatnonzero(scores[:end] > floor)
        ranked = likely[np.argsort(-scores[likely])[:_CANDIDATES]].tolist()
        tokens = [token for token in ranked if NOT_SPOKEN.isdisjoint(self._piece(token))]
        # An unlikely end would still cost less than all the words after it, and lose them.
        if not tokens or scores[end] > scores[tokens[0]] - _END_RANGE:
            tokens.append(end)
        pieces = [" " if token == end else self._piece(token) for token in tokens]
        prefixes = fusion.extend(hypothesis.prefix, pieces) if fusion else [Prefix()] * len(pieces)
        bonus = self._options.token_bonus * len(hypothesis.tokens)
        whispers = (hypothesis.whisper + scores[tokens]).tolist()
        return [
            _Hypothesis(
                (*hypothesis.tokens, token),
                node,
                hypothesis.words[:-1] + split_words(hypothesis.words[-1] + piece),
                whisper,
                prefix,
                whisper + prefix.score + bonus,
            )
            for token, piece, whisper, prefix in zip(
                tokens, pieces, whispers, prefixes, strict=True
            )
        ]

    def _pruned(self, grown: list[_Hypothesis], ended: list[_Hypothesis]) -> list[_Hypothesis]:
        """The best few. Of those that now run alike, one is enough.

        Ways to write the same words, with other capitals or punctuation, pool their probability.
        """
        distinct: dict[tuple[bool, tuple[str, ...]], _Hypothesis] = {}
        for new in sorted(grown, key=lambda h: -h.score):
            ending = new.tokens[-1] == self._decoder.end, new.words[-_ALIKE_WORDS:]
            kept = distinct.setdefault(ending, new)
            if kept is not new and kept.words == new.words:
                gain = math.log1p(math.exp(new.score - kept.score))
                distinct[ending] = kept._replace(
                    whisper=kept.whisper + gain, score=kept.score + gain
                )
        ranked = sorted(distinct.values(), key=lambda h: -h.score)[: self._options.beam]
        floor = max([ranked[0].score - _BEAM_RANGE, *(h.score - _END_RANGE for h in ended)])
        return [hypothesis for hypothesis in ranked if hypothesis.score > floor]


def _loops(words: tuple[str, ...]) -> bool:
    """Whether the words end in one stretch said again and again."""
    for period in range(1, len(words) // _LOOP_REPEATS + 1):
        length = max(period * _LOOP_REPEATS, _LOOP_WORDS)
        if length <= len(words) and words[-length:-period] == words[period - length :]:
            return True
    return False
