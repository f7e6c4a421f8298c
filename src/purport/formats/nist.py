"""The transcripts of NIST's scoring toolkit: trn by id, stm by segment and ctm by word.

All give their words in lower case and in trn's notation, where `{ a / b c / @ }` are alternatives
and `@` is no word.
"""

import math
import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from purport.errors import Location, PurportError
from purport.files import read_text

_FORMATS = {".trn": "trn", ".stm": "stm", ".ctm": "ctm"}
_FORMATS |= dict.fromkeys((".jsonl", ".ndjson", ".json", ".csv", ".tsv"), "manifest")
_JITTER = 2.0  # seconds
_IGNORED = re.compile("ignore_?time_?segment_?in_?scoring", re.IGNORECASE)
_LABELS = re.compile(r"^<\S*>(?:\s+|$)")
_MARKS = {"<alt_begin>": "{", "<alt>": "/", "<alt_end>": "}"}
_EMPTY_WAY = re.compile(r"(?<=[{/]) (?=[/}])")
_NOTATION = re.compile(r"[{}/]|[^\s{}/]+")
_TAGS = re.compile(r"(?<=[^\\\s]);[^\s{}/]*|(?<=\S)\*(?!\S)|\\(?=;)")


class Transcripts(NamedTuple):
    """In columns, which are several times quicker to fill than a record for each."""

    ids: list[str]
    texts: list[str]


class Timed(NamedTuple):
    """A segment of an stm file; or a word of a ctm file, or its set of alternatives."""

    start: float  # seconds; of alternatives, those of their last word
    end: float
    text: str
    line: int
    lines: int = 1  # how many it takes up

    @property
    def is_ignored(self) -> bool:
        return bool(_IGNORED.search(self.text))


def transcript_format(path: Path) -> str:
    """By the last extension that names one, as in `hyp.ctm.filt`. Any other file is trn."""
    named = (_FORMATS.get(suffix.lower()) for suffix in reversed(path.suffixes))
    return next(filter(None, named), "trn")


def read_transcripts(path: Path) -> Transcripts:
    """Any of the three formats, by utterance. That of an stm or ctm line is its recording."""
    if (kind := transcript_format(path)) == "trn":
        return read_trn(path)
    recordings: dict[str, list[str]] = {}
    for channel, timed in (read_stm if kind == "stm" else read_ctm)(path).items():
        texts = (piece.text for piece in timed if not piece.is_ignored)
        recordings.setdefault(channel.split()[0], []).extend(texts)
    return Transcripts([*recordings], [*map(" ".join, recordings.values())])


def read_trn(path: Path) -> Transcripts:
    found = Transcripts([], [])
    for number, line in _lines(path):
        text, bracket, name = line.rpartition("(")
        if not bracket or name[-1:] != ")":
            message = "this line has no id. End it with one in brackets: turn it up (anna_01)"
            raise PurportError(message, Location(path, number))
        found.ids.append(name[:-1].strip())
        found.texts.append(_checked(text, path, number))
    return found


def read_stm(path: Path) -> dict[str, list[Timed]]:
    """The segments of each channel, which is named by its recording and side: "call7 a"."""
    channels: dict[str, list[Timed]] = {}
    for number, line in _lines(path):
        try:
            name, side, _speaker, start, end, *rest = line.split(maxsplit=5)
            text = _checked(_LABELS.sub("", "".join(rest)), path, number)
            segment = Timed(_seconds(start), _seconds(end), text, number)
        except ValueError as error:
            message = "this is no stm line. Write: FILE CHANNEL SPEAKER START END WORDS..."
            raise PurportError(message, Location(path, number)) from error
        channels.setdefault(f"{name} {side}".lower(), []).append(segment)
    return {key: sorted(found, key=lambda one: one.start) for key, found in channels.items()}


def read_ctm(path: Path) -> dict[str, list[Timed]]:
    channels: dict[str, list[Timed]] = {}
    group: list[Timed] = []  # of an open set of alternatives
    depth = 0
    for number, line in _lines(path):
        try:
            name, side, start, duration, word, *_ = line.split()
            mark = _MARKS.get(word.lower())
            begin, length = (0.0, 0.0) if mark or start == "*" else map(_seconds, (start, duration))
        except ValueError as error:
            message = "this is no ctm line. Write: FILE CHANNEL START DURATION WORD"
            raise PurportError(message, Location(path, number)) from error
        group.append(Timed(begin, begin + length, mark or word, number))
        depth += (mark == "{") - (mark == "}")
        if depth <= 0:
            channels.setdefault(f"{name} {side}".lower(), []).append(_joined(group, path))
            group = []
    if group:
        message = "these alternatives have no <ALT_END>. Add it."
        raise PurportError(message, Location(path, group[0].line))
    return {key: _in_order(words) for key, words in channels.items()}


def tokens(text: str) -> list[str]:
    """The words and marks. Marks need no spaces around them, but `/` is one only inside braces."""
    found, depth = list[str](), 0
    for piece in text.split():
        found += _NOTATION.findall(piece) if depth or "{" in piece else [piece]
        depth += piece.count("{") - piece.count("}")
    return found


def _lines(path: Path) -> Iterator[tuple[int, str]]:
    lines = enumerate(map(str.strip, read_text(path).split("\n")), start=1)
    return ((number, line) for number, line in lines if line and line[:2] not in (";;", "**"))


def _seconds(text: str) -> float:
    if not math.isfinite(seconds := float(text)):
        raise ValueError(text)
    return seconds


def _joined(group: list[Timed], path: Path) -> Timed:
    last, line = max(group, key=lambda word: word.start + word.end), group[0].line
    text = _EMPTY_WAY.sub(" @ ", " ".join(word.text for word in group))
    return Timed(last.start, last.end, _checked(text, path, line), line, len(group))


def _in_order(words: list[Timed]) -> list[Timed]:
    """Recognisers' times jitter, so the order written holds unless it is plainly not by time."""
    timed = [word.start for word in words if word.end]
    is_sorted = all(before - after < _JITTER for before, after in pairwise(timed))
    return words if is_sorted else sorted(words, key=lambda word: word.start)


def _checked(text: str, path: Path, line: int) -> str:
    """In lower case, and without the tags that may follow a word, as in `word;tag` and `word*`."""
    if "{" in text or "}" in text:
        depth = 0
        for brace in re.findall("[{}]", text):
            if (depth := depth + (1 if brace == "{" else -1)) < 0:
                break
        if depth:
            message = "the braces do not match. Write alternatives as { a / b / @ }."
            raise PurportError(message, Location(path, line))
    if not text.isascii():
        text = unicodedata.normalize("NFC", text).replace("\u2019", "'")
    return (_TAGS.sub("", text) if ";" in text or "*" in text else text).lower()
