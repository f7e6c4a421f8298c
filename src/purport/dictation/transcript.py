"""What was said and when, and the formats that it is written in."""

import html
import itertools
import json
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

_LINE_WIDTH = 42  # characters, as is usual for subtitles


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"
    SRT = "srt"
    VTT = "vtt"


@dataclass(frozen=True)
class Segment:
    start: float  # seconds
    end: float
    text: str
    speaker: str = ""


@dataclass(frozen=True)
class Transcript:
    segments: tuple[Segment, ...]

    @property
    def text(self) -> str:
        return " ".join(segment.text for segment in self.segments)

    def write(self, form: Format | str, name: str = "") -> str:
        """The whole of a file in that format. `name` is the `id` in JSON."""
        match Format(form):
            case Format.TEXT:
                return self._turns()
            case Format.JSON:
                segments = [_fields(segment) for segment in self.segments]
                fields = {"id": name, "text": self.text, "segments": segments}
                return json.dumps(fields, ensure_ascii=False) + "\n"
            case Format.SRT:
                return "".join(_srt(number, cue) for number, cue in enumerate(self._cues(), 1))
            case Format.VTT:
                return "WEBVTT\n\n" + "".join(map(_vtt, self._cues()))

    def _turns(self) -> str:
        """One line; or, where speakers are known, a line for each turn."""
        turns = itertools.groupby(self.segments, key=lambda segment: segment.speaker)
        lines = (_named(speaker, " ".join(s.text for s in turn)) for speaker, turn in turns)
        return "\n".join(lines) + "\n"

    def _cues(self) -> list[Segment]:
        cues = itertools.chain.from_iterable(map(_two_lines_at_a_time, self.segments))
        return sorted(cues, key=lambda cue: cue.start)


def _fields(segment: Segment) -> dict[str, str | float]:
    speaker = {"speaker": segment.speaker} if segment.speaker else {}
    times = {"start": round(segment.start, 3), "end": round(segment.end, 3)}
    return {**times, **speaker, "text": segment.text}


def _two_lines_at_a_time(segment: Segment) -> Iterator[Segment]:
    """Cues that share the segment's time by their length."""
    lines = textwrap.wrap(segment.text, _LINE_WIDTH, break_long_words=False, break_on_hyphens=False)
    if len(lines) > 2 and len(lines) % 2:  # a short last line alone would only flash by
        lines.insert(1, "")
    texts = ["\n".join(lines[at : at + 2]).strip() for at in range(0, len(lines), 2)]
    start, length = segment.start, sum(map(len, texts))
    for text in texts:
        end = start + (segment.end - segment.start) * len(text) / length
        yield Segment(start, end, text, segment.speaker)
        start = end


def _named(speaker: str, text: str) -> str:
    return f"{speaker}: {text}" if speaker else text


def _srt(number: int, cue: Segment) -> str:
    return f"{number}\n{_times(cue).replace('.', ',')}\n{_named(cue.speaker, cue.text)}\n\n"


def _vtt(cue: Segment) -> str:
    voice = f"<v {html.escape(cue.speaker, quote=False)}>" if cue.speaker else ""
    return f"{_times(cue)}\n{voice}{html.escape(cue.text, quote=False)}\n\n"


def _times(cue: Segment) -> str:
    return " --> ".join(
        f"{ms // 3_600_000:02}:{ms // 60_000 % 60:02}:{ms // 1000 % 60:02}.{ms % 1000:03}"
        for ms in (round(cue.start * 1000), round(cue.end * 1000))
    )
