"""Scores and transcribes one utterance with the decoder. Texts share the work on their starts."""

from collections.abc import Sequence

import numpy as np

from purport.acoustic.decoder import MAX_DEPTH, NOT_SPOKEN, ROOT, Decoder, Scores, TokenTree
from purport.acoustic.encoder import Encoding

_STATES_AT_ONCE = 16  # each has a score for 52,000 tokens
_GUESSED = 6  # tokens of the draft that are tried in one call
_RESYNC = 4  # tokens of the draft that the transcript may skip


class Decoding:
    def __init__(self, decoder: Decoder, encoding: Encoding) -> None:
        self._decoder = decoder
        self._tree = TokenTree(decoder, encoding)
        self._nodes: dict[tuple[int, int], int] = {}  # (parent, token) -> node
        self._states: list[Scores] = []
        self._scores: dict[tuple[int, int], float] = {}  # (node, next token) -> log probability
        self._likeliest: dict[int, int] = {}  # node -> next token

    def score(self, texts: Sequence[str]) -> list[Scores]:
        """For each text, the log probability of each token and then of the end."""
        rows = self._steps([self._decoder.tokens(" " + text) for text in texts])
        return [np.array([self._scores[step] for step in row], np.float32) for row in rows]

    def transcribe(self, draft: str, most_tokens: int) -> str:
        """The likeliest token at each step. Where it follows the draft, a call gives several.

        That is speculative decoding (Leviathan, Kalman and Matias 2023).
        """
        ahead, said = self._decoder.tokens(" " + draft), list[int]()
        node = self._steps([[]])[0][0][0]
        while len(said) < most_tokens and (token := self._likeliest[node]) != self._decoder.end:
            said.append(token)
            if token in ahead[:_RESYNC]:
                ahead = ahead[ahead.index(token) + 1 :]
            if (node, token) not in self._nodes:
                self._steps([[*said, *ahead[:_GUESSED]]])
            node = self._nodes[node, token]
        return " ".join(self._decoder.tokenizer.decode(said).split())

    def _steps(self, texts: Sequence[Sequence[int]]) -> list[list[tuple[int, int]]]:
        """Each text as its nodes, each with the token after it. All of them are scored."""
        preamble, known, rows = self._decoder.preamble(), len(self._nodes), []
        for text in texts:
            tokens, path = [*preamble, *text][:MAX_DEPTH], [ROOT]
            for token in tokens:
                path.append(self._nodes.setdefault((path[-1], token), len(self._nodes)))
            following = [*tokens[len(preamble) :], self._decoder.end]
            rows.append(list(zip(path[len(preamble) :], following, strict=True)))
        if new := list(self._nodes)[known:]:
            parents, new_tokens = zip(*new, strict=True)
            self._states += list(self._tree.advance(new_tokens, parents))
        wanted: dict[int, set[int]] = {}
        for node, token in (step for row in rows for step in row if step not in self._scores):
            wanted.setdefault(node, set()).add(token)
        nodes = list(wanted)
        for start in range(0, len(nodes), _STATES_AT_ONCE):
            batch = nodes[start : start + _STATES_AT_ONCE]
            predicted = self._decoder.predict(np.stack([self._states[node] for node in batch]))
            for node, scores in zip(batch, predicted, strict=True):
                self._scores |= {(node, token): scores.item(token) for token in wanted[node]}
                if node not in self._likeliest:
                    best = self._likeliest[node] = self._best_spoken(scores)
                    self._scores[node, best] = scores.item(best)
        return rows

    def _best_spoken(self, scores: Scores) -> int:
        end, allowed = self._decoder.end, scores[: self._decoder.end + 1].copy()
        while (token := int(allowed.argmax())) != end:
            if NOT_SPOKEN.isdisjoint(self._decoder.tokenizer.decode([token])):
                break
            allowed[token] = -np.inf
        return token
