"""Reading ARPA files, plain or compressed with gzip."""

import codecs
import json
import math
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NoReturn

import numpy as np

from purport._support.archives import gunzipped
from purport.errors import Location, PurportError
from purport.files import read_bytes
from purport.ngram import lookup
from purport.ngram.arpa_writer import UNIT_COMMENT
from purport.ngram.counting import Longs
from purport.ngram.model import IMPOSSIBLE, NgramModel, Order
from purport.ngram.units import Phrase, Units
from purport.ngram.vocabulary import BEGIN, END, HIGHEST_ORDER, MARKERS
from purport.search.network import Floats, Ints

MAX_MEGABYTES = 8_192

_DATA = re.compile(rb"^[ \t]*\\data\\[ \t\r]*$", re.MULTILINE)
_COUNT = re.compile(rb"\s*ngram\s+(\d{1,9})\s*=\s*(\d{1,18})")
_HEADING = re.compile(rb"\s*(\S*)")
_NEXT_HEADING = re.compile(rb"\n[ \t]*\\")
_WIDEST_NUMBER = 32
_NOT_UTF8 = "this is not UTF-8 text. Save the file as UTF-8."
_AGAIN = "Copy or build the file again."


def read_arpa(path: Path | str) -> NgramModel:
    return parse_arpa(read_bytes(Path(path), MAX_MEGABYTES), path)


def parse_arpa(content: bytes, name: Path | str = "ARPA model") -> NgramModel:
    if content.startswith(b"\x1f\x8b"):
        try:
            content = gunzipped(content, MAX_MEGABYTES, Location(name))
        except ValueError as error:
            message = f"the compressed file is cut short or damaged ({error}). {_AGAIN}"
            raise PurportError(message, Location(name)) from error
    if content.find(b"\n", 0, -1) < 0:  # lines may end in CR alone
        content = content.replace(b"\r", b"\n")
    return _Parser(content.removeprefix(codecs.BOM_UTF8), name).model()


class _Parser:
    """Reads a section at a time, as arrays. Places are byte offsets until an error needs a line."""

    def __init__(self, content: bytes, name: Path | str) -> None:
        self._content = content
        self._bytes = lookup.padded(content)
        self._name = name
        self._at = 0
        self._words = list(MARKERS)

    def model(self) -> NgramModel:
        data = _DATA.search(self._content)
        if data is None:
            if self._content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
                self._fail(0, _NOT_UTF8)
            self._fail(0, "there is no \\data\\ line. Give a language model in ARPA format.")
        self._at = data.end()
        counts = list(self._counts())
        if not counts:
            self._fail(self._at, "no counts follow \\data\\. Add lines like 'ngram 1=100'.")
        orders = [self._section(length, count) for length, count in enumerate(counts, 1)]
        self._expect("\\end\\")
        return NgramModel(
            [*MARKERS, *self._words[len(MARKERS) :]], orders, self._units(data.start())
        )

    def _fail(self, offset: int, message: str) -> NoReturn:
        raise PurportError(message, Location(self._name, self._content.count(b"\n", 0, offset) + 1))

    def _shown(self, span: Longs) -> str:
        return repr(self._content[span[0] : span[1]][:60].decode(errors="replace"))

    def _counts(self) -> Iterator[int]:
        length = 1
        while match := _COUNT.match(self._content, self._at):
            self._at = match.end()
            if int(match[1]) != length:
                self._fail(self._at, f"the count of {length}-grams must come next. Add it.")
            if length > HIGHEST_ORDER:
                self._fail(self._at, f"the highest order is {HIGHEST_ORDER}. Use a lower one.")
            yield int(match[2])
            length += 1

    def _expect(self, heading: str) -> None:
        match = _HEADING.match(self._content, self._at)
        if match is None or not match[1]:
            self._fail(self._at - 1, f"the file is cut short: {heading} is missing. {_AGAIN}")
        if match[1] != heading.encode():
            found = self._shown(np.array(match.span(1)))
            self._fail(match.start(1), f"expected {heading}, but found {found}. {_AGAIN}")
        self._at = match.end()

    def _section(self, length: int, count: int) -> Order:
        self._expect(f"\\{length}-grams:")
        heading = _NEXT_HEADING.search(self._content, self._at)
        if heading is None:
            message = f"the file is cut short in the {length}-grams: \\end\\ is missing. {_AGAIN}"
            self._fail(len(self._content.rstrip()), message)
        start, self._at = self._at, heading.start() + 1
        section = self._bytes[start : self._at]
        spans = lookup.token_spans(section) + start
        line_ends = np.searchsorted(spans[:, 0], np.flatnonzero(section == ord("\n")) + start)
        fields = np.diff(line_ends, prepend=0)
        first, fields = (line_ends - fields)[fields > 0], fields[fields > 0]
        for line in np.flatnonzero((fields <= length) | (fields > length + 2))[:1]:
            message = f"the line has {fields[line]} fields. Give a log probability, {length} "
            self._fail(spans[first[line], 0], message + "word(s) and at most a back-off weight.")
        if len(first) != count:
            message = f"the {length}-grams end here after {len(first)}, but \\data\\ says {count}."
            self._fail(self._at, f"{message} Correct the count, or copy the file again.")
        return self._order(spans, first, length, has_backoff=fields == length + 2)

    def _order(self, spans: Longs, first: Longs, length: int, has_backoff: np.ndarray) -> Order:
        log_probability = self._logs(spans[first])
        for line in np.flatnonzero(log_probability > 1e-3)[:1]:
            span = spans[first[line]]
            self._fail(span[0], f"{self._shown(span)} is no log probability. Give 0 or less.")
        backoff = np.zeros(len(first), np.float32)
        backoff[has_backoff] = self._logs(spans[first[has_backoff] + length + 1])
        words = spans[(first[:, None] + np.arange(1, length + 1)).ravel()]
        ngrams = (self._new_ids(words) if length == 1 else self._ids(words)).reshape(-1, length)
        keys = lookup.ngram_keys(ngrams)
        if not np.diff(np.sort(keys)).all():
            line = np.setdiff1d(np.arange(len(keys)), np.unique(keys, return_index=True)[1])[0]
            self._fail(spans[first[line], 0], f"this {length}-gram is listed twice. Remove one.")
        if length > 1:
            return Order(ngrams, log_probability, backoff)
        every_word = np.arange(len(self._words), dtype=np.int32)[:, None]
        values = np.array([[IMPOSSIBLE], [0]], np.float32).repeat(len(every_word), axis=1)
        values[:, ngrams[:, 0]] = log_probability, backoff
        return Order(every_word, *values)

    def _new_ids(self, spans: Longs) -> Ints:
        words = []
        for start, end in spans.tolist():
            try:
                words.append(self._content[start:end].decode())
            except UnicodeDecodeError:
                self._fail(start, _NOT_UTF8)
        for index, marker in enumerate(MARKERS):  # the CMU toolkit writes some in capitals
            if marker.upper() in words and marker not in words:
                self._words[index] = marker.upper()
        if missing := [mark for mark in self._words[BEGIN : END + 1] if mark not in words]:
            message = f"the 1-grams lack {' and '.join(missing)}, so no sentence can be scored."
            advice = "Train the model with sentence marks, as `purport lm train` does."
            self._fail(spans[0, 0] if words else self._at, f"{message} {advice}")
        self._words = list(dict.fromkeys([*self._words, *words]))
        return self._ids(spans)

    def _ids(self, spans: Longs) -> Ints:
        keys = lookup.token_keys(self._bytes, spans)
        ids = lookup.word_ids(*lookup.word_table(self._words), keys, -1)
        for span in spans[ids < 0][:1]:
            self._fail(span[0], f"the word {self._shown(span)} is not in the 1-grams. Add it.")
        return ids

    def _logs(self, spans: Longs) -> Floats:
        """Base-ten logarithms in the file, as natural ones."""
        lengths = spans[:, 1] - spans[:, 0]
        width = min(int(lengths.max(initial=1)), _WIDEST_NUMBER)
        cells = np.lib.stride_tricks.sliding_window_view(self._bytes, width)[spans[:, 0]]
        cells *= np.arange(width) < lengths[:, None]
        texts = cells.view(f"S{width}").ravel()
        try:
            values = texts.astype(np.float64)
        except ValueError:
            values = np.array([_number_or_nan(text) for text in texts.tolist()])
        for span in spans[~(values < 99) | (lengths > width)][:1]:
            self._fail(span[0], f"expected a logarithm, but found {self._shown(span)}. Correct it.")
        return np.maximum(values * math.log(10), IMPOSSIBLE).astype(np.float32)

    def _units(self, end: int) -> Units:
        members: defaultdict[str, dict[Phrase, float]] = defaultdict(dict)
        for comment in re.finditer(f"{UNIT_COMMENT}(.*)".encode(), self._content[:end]):
            try:
                token, phrase, probability = json.loads(comment[1])
                if not (0 < probability <= 1 and phrase.split() and token.split()):
                    raise ValueError(phrase)
                members[token][tuple(phrase.split())] = probability
            except (ValueError, TypeError, AttributeError, RecursionError):
                self._fail(comment.start(), 'write a unit like ["[size]", "extra large", 0.25].')
        return Units(dict(members))


def _number_or_nan(text: bytes) -> float:
    try:
        return float(text)
    except ValueError:
        return math.nan
