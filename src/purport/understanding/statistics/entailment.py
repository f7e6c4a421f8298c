"""Whether two requests follow from each other, by nli-deberta-v3-xsmall (Apache-2.0), tuned."""

import json
import logging
import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer, models, pre_tokenizers

from purport._support.cache import cached_file
from purport._support.once import shared
from purport._support.onnx_session import open_session
from purport.files import read_text
from purport.understanding.statistics.pretrained import ENTAILMENT

_GRAPH_VERSION = 1  # raise it whenever the exported graph changes
_LONGEST = 40  # pieces of each sentence
_FIRST, _PARTING, _UNKNOWN = 1, 2, 3  # the numbers of the marks among the pieces
_ENTAILS = 1  # among the logits
_SPOKEN_PIECE = re.compile(r"▁?[a-z']*")
_log = logging.getLogger(__name__)


def download() -> tuple[Path, Path]:
    """The model's graph and its tokenizer, which are made at their first use."""
    folder = f"models/{ENTAILMENT.version}-v{_GRAPH_VERSION}"
    return cached_file(f"{folder}/model.onnx", _fill), cached_file(f"{folder}/pieces.json", _fill)


def _fill(folder: Path) -> None:
    """Spoken words need only half of the model's pieces."""
    from purport.understanding.statistics.entailment_export import export_entailment  # slow

    _log.info("Preparing %s (290 MB to fetch); this happens once.", ENTAILMENT.repository)
    pieces = json.loads(read_text(ENTAILMENT.file("tokenizer.json")))["model"]["vocab"]
    kept = [
        n for n, (text, _) in enumerate(pieces) if n <= _UNKNOWN or _SPOKEN_PIECE.fullmatch(text)
    ]
    tokenizer = Tokenizer(models.Unigram([tuple(pieces[n]) for n in kept], _UNKNOWN, False))
    tokenizer.pre_tokenizer = pre_tokenizers.Metaspace()
    tokenizer.save(str(folder / "pieces.json"), pretty=False)
    export_entailment(ENTAILMENT.tuned_weights(), kept, 2 * _LONGEST + 3, folder / "model.onnx")


class Entailment:
    def __init__(self, threads: int) -> None:
        graph, pieces = download()
        self._tokenizer = Tokenizer.from_file(str(pieces))
        self._session = open_session(graph, threads)

    def both_ways(self, first: Sequence[str], second: Sequence[str]) -> tuple[float, float]:
        """The log odds that the first words entail the second, and the second the first."""
        one, other = (self._tokenizer.encode(" ".join(w)).ids[:_LONGEST] for w in (first, second))
        rows = [[_FIRST, *a, _PARTING, *b, _PARTING] for a, b in ((one, other), (other, one))]
        places, middle = np.arange(length := len(rows[0])), 2 * _LONGEST + 2
        inputs = {
            "pieces": np.array(rows),
            "first": np.array([middle + 1 - length]),
            "last": np.array([middle + length]),
            "distances": np.tile(places[:, None] - places + length - 1, (2, 6, 1, 1)),
        }
        logits = self._session.run(["logits"], inputs)[0][:, 0]
        odds = logits[:, _ENTAILS] - np.logaddexp.reduce(np.delete(logits, _ENTAILS, 1), axis=1)
        return float(odds[0]), float(odds[1])


@shared
def shared_entailment(threads: int, /) -> Entailment:
    """One copy serves every app of the process."""
    return Entailment(threads)
