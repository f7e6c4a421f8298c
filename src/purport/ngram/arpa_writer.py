"""Writing ARPA files. Classes and compounds go in comments, which other readers skip."""

import gzip
import json
import math
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import numpy.typing as npt

from purport.files import replacing
from purport.ngram.model import NgramModel
from purport.search.network import Floats

UNIT_COMMENT = "# purport unit "
_LINES_AT_ONCE = 1 << 15


def write_arpa(model: NgramModel, path: Path | str) -> None:
    """A name that ends in `.gz` gives a compressed file."""
    path = Path(path)
    with replacing(path) as partial, partial.open("wb") as file:
        pieces = (piece.encode() for piece in arpa_text(model))
        if path.suffix.lower() == ".gz":
            with gzip.GzipFile("", "wb", compresslevel=3, fileobj=file, mtime=0) as packed:
                packed.writelines(pieces)
        else:
            file.writelines(pieces)


def arpa_text(model: NgramModel) -> Iterator[str]:
    """The file, in pieces."""
    for token, phrases in model.units.members.items():
        for phrase, probability in phrases.items():
            yield f"{UNIT_COMMENT}{json.dumps([token, ' '.join(phrase), probability])}\n"
    yield "\\data\\\n"
    yield from (f"ngram {n}={len(order.ngrams)}\n" for n, order in enumerate(model.orders, 1))
    first = np.array([f"\t{word}" for word in model.words], object)
    later = np.array([f" {word}" for word in model.words], object)
    for length, order in enumerate(model.orders, 1):
        yield f"\n\\{length}-grams:"
        # Each column is a table of strings and, for each line, an index into it.
        columns = [*_number_columns("\n", order.log_probability), (first, order.ngrams[:, 0])]
        columns += [(later, words) for words in order.ngrams.T[1:]]
        if length < model.order:
            columns += _number_columns("\t", order.backoff)
        for at in range(0, len(order.ngrams), _LINES_AT_ONCE):
            cells = [strings[index[at : at + _LINES_AT_ONCE]] for strings, index in columns]
            yield "".join(np.column_stack(cells).ravel().tolist())
        yield "\n"
    yield "\n\\end\\\n"


def _number_columns(before: str, logs: Floats) -> list[tuple[npt.NDArray[Any], npt.NDArray[Any]]]:
    """Base-ten logarithms to six places, in two halves that few strings cover."""
    millionths = np.rint(logs.astype(np.float64) * (1e6 / math.log(10))).astype(np.int64)
    high, low = np.divmod(np.abs(millionths), 10_000)
    high = 2 * high + (millionths < 0)
    heads = np.empty(high.max(initial=0) + 1, object)
    for head in np.flatnonzero(np.bincount(high)).tolist():
        heads[head] = f"{before}{'-' * (head % 2)}{head // 2 / 100:.2f}"
    return [(heads, high), (np.array([f"{tail:04}" for tail in range(10_000)], object), low)]
