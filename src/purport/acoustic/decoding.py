"""Scores and transcribes one utterance with the decoder. Texts share the work on their starts."""

from collections.abc import Sequence

import numpy as np

from purport.acoustic.decoder import MAX_DEPTH, NOT_SPOKEN, ROOT, Decoder, Scores, TokenTree
from purport.acoustic.encoder import Encoding
from purport.acoustic.tokenizer import COMMON_TOKENS

_UNSEEN = ROOT - 1
_GUESSED = 6  # tokens of the draft that are tried in one call
_RESYNC = 4  # tokens of the draft that the transcript may skip


class Decoding:
    def __init__(self, decoder: Decoder, encoding: Encoding) -> None:
        self._decoder = decoder
        self._preamble = decoder.preamble()
        self._tree = TokenTree(decoder, encoding)
        self._nodes: dict[tuple[int, int], int] = {}  # (parent, token) -> node
        self._states: list[Scores] = []
        self._likeliest: dict[int, int] = {}  # node -> next token

    def score(self, texts: Sequence[str]) -> list[Scores]:
        """For each text, the log probability of each token and then of the end.

        Rare tokens compete only where one of the texts has them. The projection onto all tokens
        would cost more than the rest of the decoder.
        """
        end, spelled = self._decoder.end, [self._decoder.tokens(" " + text) for text in texts]
        rows = [
            list(zip(path, [*tokens[: len(path) - 1], end], strict=True))
            for path, tokens in zip(self._paths(spelled), spelled, strict=True)
        ]
        said = {step for row in rows for step in row}
        steps = sorted(said | {(node, end) for node, _ in said})
        nodes, tokens = np.array(steps).T
        scored, place = np.unique(nodes, return_inverse=True)
        states = self._states_of(scored.tolist())
        logits = np.einsum("ij,ij->i", states[place], self._decoder.embed(tokens.tolist()))
        totals, is_rare = self._decoder.common_total(states), tokens >= COMMON_TOKENS
        np.logaddexp.at(totals, place[is_rare], logits[is_rare])
        scores = dict(zip(steps, np.minimum(logits - totals[place], 0), strict=True))
        return [np.array([scores[step] for step in row]) for row in rows]

    def transcribe(self, draft: str, most_tokens: int) -> str:
        """The likeliest token at each step. Where it follows the draft, a call gives several.

        That is speculative decoding (Leviathan, Kalman and Matias 2023).
        """
        ahead, said = self._decoder.tokens(" " + draft), list[int]()
        most_tokens = min(most_tokens, MAX_DEPTH - len(self._preamble))
        while len(said) < most_tokens and (token := self._next(said, ahead)) != self._decoder.end:
            said.append(token)
            if token in ahead[:_RESYNC]:
                ahead = ahead[ahead.index(token) + 1 :]
        return " ".join(self._decoder.tokenizer.decode(said).split())

    def _next(self, said: list[int], ahead: list[int]) -> int:
        node = ROOT
        for token in [*self._preamble, *said]:
            node = self._nodes.get((node, token), _UNSEEN)
        if node not in self._likeliest:
            nodes = self._paths([said + ahead[:_GUESSED]])[0][len(said) :]
            predicted = self._decoder.predict(self._states_of(nodes))
            self._likeliest |= zip(nodes, map(self._best_spoken, predicted), strict=True)
            node = nodes[0]
        return self._likeliest[node]

    def _paths(self, texts: Sequence[Sequence[int]]) -> list[list[int]]:
        """For each text, the node before its first token and the node of each token."""
        known, paths = len(self._nodes), []
        for text in texts:
            path = [ROOT]
            for token in [*self._preamble, *text][:MAX_DEPTH]:
                path.append(self._nodes.setdefault((path[-1], token), len(self._nodes)))
            paths.append(path[len(self._preamble) :])
        if new := list(self._nodes)[known:]:
            parents, new_tokens = zip(*new, strict=True)
            self._states += list(self._tree.advance(new_tokens, parents))
        return paths

    def _states_of(self, nodes: Sequence[int]) -> Scores:
        return np.stack([self._states[node] for node in nodes])

    def _best_spoken(self, scores: Scores) -> int:
        end, allowed = self._decoder.end, scores[: self._decoder.end + 1].copy()
        while (token := int(allowed.argmax())) != end:
            if NOT_SPOKEN.isdisjoint(self._decoder.tokenizer.decode([token])):
                break
            allowed[token] = -np.inf
        return token
