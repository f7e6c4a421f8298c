"""Scores a file of hypotheses against a file of references."""

import os
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from purport._support.collector import collector_paused
from purport.errors import Location, PurportError
from purport.evaluation.hypotheses import read_result
from purport.evaluation.metrics import MeaningFigures, WordFigures
from purport.evaluation.pairing import Mismatches, pair_ids
from purport.evaluation.trials import Trial
from purport.evaluation.words import as_spoken, count_errors
from purport.formats.manifest import Row, read_manifest
from purport.formats.nist import read_ctm, read_stm, read_transcripts, tokens, transcript_format
from purport.formats.nist_times import by_pause, by_segment
from purport.result import Result


@dataclass(frozen=True)
class Score:
    words: WordFigures
    meaning: MeaningFigures | None  # if both files give intents
    mismatches: Mismatches

    def as_json(self) -> dict[str, Any]:
        meaning = asdict(self.meaning) if self.meaning else {}
        return {**asdict(self.words), **meaning, **asdict(self.mismatches)}


@dataclass(frozen=True)
class _Side:
    ids: list[str]
    texts: list[str | None]  # in trn's notation
    rows: list[Row]  # of a manifest


@collector_paused()
def score(reference: str | os.PathLike[str], hypothesis: str | os.PathLike[str]) -> Score:
    """Each is a manifest, or a trn, stm or ctm file."""
    paths = Path(reference), Path(hypothesis)
    formats = [*map(transcript_format, paths)]
    if formats in (["stm", "ctm"], ["ctm", "ctm"]):
        found = _score_by_time(*paths)
    else:
        found = _score_by_id(*(_read(path, spoken="manifest" in formats) for path in paths))
    if not found.words.sentences and not found.meaning:
        message = 'there is nothing to score. Give words ("text"), or an "intent" in both files.'
        raise PurportError(message, Location(paths[0]))
    return found


def _score_by_time(reference: Path, hypothesis: Path) -> Score:
    is_stm = transcript_format(reference) == "stm"
    said, heard = (read_stm if is_stm else read_ctm)(reference), read_ctm(hypothesis)
    cut = by_segment if is_stm else by_pause
    pieces = {channel: [*cut(timed, heard.get(channel, []))] for channel, timed in said.items()}
    pairs = [pair for found in pieces.values() for pair in found]
    counts = count_errors([ours for ours, _ in pairs], [theirs for _, theirs in pairs])
    missing = [c for c, found in pieces.items() if c not in heard and any(t for t, _ in found)]
    unknown = [channel for channel in heard if channel not in said]
    return Score(WordFigures.of_counts(counts), None, Mismatches(missing, unknown))


def _score_by_id(ours: _Side, theirs: _Side) -> Score:
    pairs, mismatches = pair_ids(ours.ids, theirs.ids, ignore_case=not (ours.rows and theirs.rows))
    has_words = not theirs.ids or any(text is not None for text in theirs.texts)
    worded = [(i, j) for i, j in pairs if ours.texts[i] is not None] if has_words else []
    counts = count_errors(
        [ours.texts[i] or "" for i, _ in worded],
        ["" if j is None else theirs.texts[j] or "" for _, j in worded],
    )
    trials = []
    if ours.rows and any(row.is_labelled for row in theirs.rows):
        trials = [
            Trial(ours.rows[i], Result() if j is None else read_result(theirs.rows[j]))
            for i, j in pairs
            if ours.rows[i].is_labelled
        ]
    return Score(
        WordFigures.of_counts(counts), MeaningFigures.of(trials) if trials else None, mismatches
    )


def _read(path: Path, spoken: bool) -> _Side:
    """Manifests hold text as people write it, so beside one all is compared in spoken words."""
    if transcript_format(path) == "manifest":
        rows = read_manifest(path)
        texts = (
            read_result(r).text if "nbest" in r.fields and r.text is None else r.text for r in rows
        )
        return _Side([row.id for row in rows], [text and as_spoken(text) for text in texts], rows)
    found = read_transcripts(path)
    return _Side(found.ids, [*map(_spoken_notation, found.texts)] if spoken else [*found.texts], [])


def _spoken_notation(text: str) -> str:
    return " ".join(t if t in ("{", "/", "}", "@") else as_spoken(t) for t in tokens(text))
