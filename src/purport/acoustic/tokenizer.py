"""Whisper's byte-pair tokens.

The `tokenizers` package holds this vocabulary in 23 MB, more than the fast profile can spare.
"""

import json
import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from pathlib import Path

COMMON_TOKENS = 10_000  # Whisper numbers its tokens by frequency

_PIECE = re.compile(r"<\|\w+\|>|'s|'t|'re|'ve|'m|'ll|'d| ?[^\W\d_]+| ?\d+| ?(?:[^\s\w]|_)+|\s+")


def token_table(tokenizer_json: Path) -> bytes:
    """From the hub's file, each token's bytes in hexadecimal: one a line, in the order of ids."""
    content = json.loads(tokenizer_json.read_text(encoding="utf-8"))
    # The file writes a printable byte as itself, and the others as the characters from 256 on.
    printable = [*range(33, 127), *range(161, 173), *range(174, 256)]
    others = dict(enumerate((byte for byte in range(256) if byte not in printable), start=256))
    ids = content["model"]["vocab"] | {t["content"]: t["id"] for t in content["added_tokens"]}
    tokens = (token.translate(others).encode("latin-1") for token in sorted(ids, key=ids.get))
    return "\n".join(token.hex() for token in tokens).encode()


class Tokenizer:
    def __init__(self, table: Path) -> None:
        with table.open(encoding="ascii") as lines:
            self._tokens = [bytes.fromhex(line) for line in lines]
        self._ids = {token: index for index, token in enumerate(self._tokens)}
        self._encode_piece = lru_cache(4096)(self._merged)

    def encode(self, text: str) -> list[int]:
        return [token for piece in _PIECE.findall(text) for token in self._encode_piece(piece)]

    def decode(self, tokens: Iterable[int]) -> str:
        """Special tokens, such as <|en|>, are left out."""
        pieces = (self._tokens[token] for token in tokens)
        return b"".join(p for p in pieces if not p.startswith(b"<|")).decode(errors="replace")

    def _merged(self, piece: str) -> list[int]:
        """A token's id is also the rank of the merge that makes it."""
        whole, unknown = piece.encode(errors="replace"), len(self._tokens)
        parts = [whole] if whole in self._ids else [bytes([byte]) for byte in whole]
        while len(parts) > 1:
            rank, at = min(
                (self._ids.get(a + b, unknown), i) for i, (a, b) in enumerate(pairwise(parts))
            )
            if rank == unknown:
                break
            parts[at : at + 2] = [self._tokens[rank]]
        return [self._ids[part] for part in parts]
