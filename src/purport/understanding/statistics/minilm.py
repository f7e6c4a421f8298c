"""Vectors for a sentence and for its words, from all-MiniLM-L6-v2 (Apache-2.0), tuned."""

import logging
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import numpy.typing as npt

from purport._support.cache import cached_file
from purport._support.once import shared
from purport._support.onnx_session import open_session
from purport.files import read_text
from purport.understanding.statistics.pretrained import ENCODER

Array = npt.NDArray[Any]

SENTENCE_WIDTH = 384
_WORD_LAYERS = (2, 5)

_GRAPH_VERSION = 2  # raise it whenever the exported graph changes
_WINDOW = 126  # pieces: the model was trained on no more, with its two marks
_LONGEST_WORD = 100  # characters, as in BERT's tokenizer
_COMMON_WORDS = 500
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Vectors:
    sentence: Array  # of length one
    words: Array  # a row for each


def download() -> tuple[Path, Path]:
    """MiniLM's graph and its word pieces, which are made at their first use."""
    folder = f"models/{ENCODER.version}-v{_GRAPH_VERSION}"
    return cached_file(f"{folder}/encoder.onnx", _fill), cached_file(f"{folder}/pieces.txt", _fill)


def _fill(folder: Path) -> None:
    from purport.understanding.statistics.minilm_export import export_minilm  # slow to import

    _log.info("Preparing %s (90 MB to fetch); this happens once.", ENCODER.repository)
    shutil.copyfile(ENCODER.file("vocab.txt"), folder / "pieces.txt")
    export_minilm(ENCODER.tuned_weights(), _WORD_LAYERS, folder / "encoder.onnx")


class MiniLM:
    def __init__(self, threads: int) -> None:
        graph, pieces_file = download()
        pieces = read_text(pieces_file).split("\n")
        self._numbers = {piece: number for number, piece in enumerate(pieces) if piece.isascii()}
        self._session = open_session(graph, threads)

    @property
    def vocabulary(self) -> list[str]:
        """Whole words, without the commonest, which are mostly function words."""
        return [word for word in self._numbers if word.isalpha()][_COMMON_WORDS:]

    def pieces(self, word: str) -> list[int]:
        """WordPiece, for a spoken word: lower-case ASCII letters and apostrophes."""
        if len(word) > _LONGEST_WORD:
            return [self._numbers["[UNK]"]]
        found = []
        for part in word.replace("'", " ' ").split():
            mark = ""
            while part:  # every letter is a piece
                end = next(n for n in range(len(part), 0, -1) if mark + part[:n] in self._numbers)
                found.append(self._numbers[mark + part[:end]])
                part, mark = part[end:], "##"
        return found

    def encode(self, words: Sequence[str]) -> Vectors:
        """One sentence at a time: in a batch, its neighbours would change its rounding."""
        by_word = [self.pieces(word) for word in words]
        pieces = [piece for word in by_word for piece in word]
        sentence, inner = np.zeros(SENTENCE_WIDTH, np.float32), []
        for start in range(0, max(len(pieces), 1), _WINDOW):
            marked = [
                self._numbers["[CLS]"],
                *pieces[start : start + _WINDOW],
                self._numbers["[SEP]"],
            ]
            inputs = {"pieces": np.array([marked]), "positions": np.arange(len(marked))}
            layers, top = self._session.run(["words", "top"], inputs)
            sentence += top[0].sum(axis=0)
            inner.append(layers[0, 1:-1])
        sizes = np.array([len(word) for word in by_word], np.intp)
        sums = np.add.reduceat(np.concatenate(inner), sizes.cumsum() - sizes)
        means = sums / sizes[:, None].astype(np.float32)
        return Vectors(sentence / np.linalg.norm(sentence), means)


@shared
def shared_minilm(threads: int, /) -> MiniLM:
    """One copy serves every app of the process."""
    return MiniLM(threads)
