"""Text to train on or score: a sentence a line, or JSON Lines with speakers and roles."""

import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path

from purport._support.json_text import parse_json
from purport.errors import Location, PurportError
from purport.files import read_text

_WORD = re.compile(r"(?:[^\W_]+|')+")
_APOSTROPHES = re.compile("[\u2018\u2019\u02bc]")


@dataclass(frozen=True)
class Turn:
    """What one speaker said without a break. It is modelled as one sentence."""

    text: str  # words between spaces
    speaker: str = ""
    role: str = ""


def written_words(text: str) -> list[str]:
    """Prose as lower-case runs of letters, digits and apostrophes."""
    return _WORD.findall(_APOSTROPHES.sub("'", unicodedata.normalize("NFC", text).lower()))


def read_turns(path: Path, *, prose: bool | None = None) -> list[Turn]:
    """The lines of a text file, or the turns of a `.jsonl` file. Those with no word are skipped.

    Prose goes through `written_words`; other text is taken as already tokenised.
    """
    lines = read_text(path).split("\n")
    is_json = _is_json(path)
    turns = [
        _parse_turn(line, Location(path, number)) if is_json else Turn(line)
        for number, line in enumerate(lines, 1)
        if line.strip()
    ]
    if is_prose(path, prose):
        turns = [Turn(" ".join(written_words(t.text)), t.speaker, t.role) for t in turns]
    turns = [turn for turn in turns if turn.text.strip()]
    if not turns:
        raise PurportError("there are no words in it. Give one sentence a line.", Location(path))
    return turns


def is_prose(path: Path, told: bool | None) -> bool:
    """Unless told, a `.jsonl` file is prose and any other is not."""
    return _is_json(path) if told is None else told


def _is_json(path: Path) -> bool:
    return path.suffix.lower() in (".jsonl", ".ndjson", ".json")


def _parse_turn(line: str, where: Location) -> Turn:
    example = 'Write each line like {"text": "good morning", "speaker": "A", "role": "chair"}.'
    fields = parse_json(line, where, example)
    if not isinstance(fields, dict) or not isinstance(fields.get("text"), str):
        raise PurportError(f"the line has no text. {example}", where)
    speaker, role = ("" if fields.get(k) is None else str(fields[k]) for k in ("speaker", "role"))
    return Turn(fields["text"], speaker, role)
