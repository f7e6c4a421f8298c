"""Answers the playground: what the app can be told, and what an addition to it would do."""

from functools import lru_cache
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from purport.app import App
from purport.authoring.additions import Addition, ListValue, Reject, writer_for
from purport.authoring.editing import Change, Editor, change_for
from purport.authoring.marking import Marker
from purport.authoring.outline import Outline
from purport.authoring.review import review
from purport.errors import PurportError
from purport.formats.marked_text import read_marked, write_marked
from purport.grammar.examples import Example, SlotSpan
from purport.grammar.tags import Scalar
from purport.servers.reloading import Reloader
from purport.understanding.typed import MAX_CHARACTERS


class _Mark(BaseModel):
    """Takes the place of the marks that it overlaps. Without a slot, it only removes them."""

    start: int = Field(ge=0)
    end: int
    slot: str | None = None
    list_name: str | None = None
    value: Scalar | None = None


class Draft(BaseModel):
    model_config = ConfigDict(extra="forbid")

    kind: Literal["example", "reject", "value"]
    text: str = Field(max_length=MAX_CHARACTERS)  # a sentence with its marks, or a value's words
    intent: str | None = Field(None, max_length=MAX_CHARACTERS)
    propose: bool = False
    mark: _Mark | None = None
    list_name: str = ""
    means: Scalar | None = None


class Workbench:
    def __init__(self, reloader: Reloader) -> None:
        self.editor = Editor(reloader.load_from)
        self._reloader = reloader
        self._study = lru_cache(1)(_study)

    def outline(self, app: App) -> dict[str, Any]:
        path = app.files[0]
        try:
            writer = writer_for(path)
            lists = writer.lists(path) if writer else []
        except PurportError:  # a broken edit, which the page shows
            writer, lists = None, []
        return {
            **self._study(app)[0].as_json(),
            "asks": bool(app.definition.confirmed or app.definition.questions),
            "file": path.name,
            "takes_examples": writer is not None,
            "open_lists": sorted({*lists} & {*app.definition.lists} - self._given()),
        }

    def draft(self, app: App, written: Draft) -> dict[str, Any]:
        outline, marker = self._study(app)
        addition = self._addition(app, written)
        draft = {
            "lines": self._change(app, addition).lines._asdict(),
            "remarks": [r._asdict() for r in review(addition, outline, marker, self._given())],
        }
        if isinstance(addition, ListValue):
            return draft
        example = addition.sentence if isinstance(addition, Reject) else addition
        text, spans = example.text, example.spans
        places = dict.fromkeys((w.start, w.end) for w in outline.spoken.spoken_words(text))
        return draft | {
            "text": write_marked(text, spans),
            "words": [{"start": a, "end": b, "text": text[a:b]} for a, b in places],
            "marks": [
                {**vars(s), "words": words, "known": marker.value(words, s.list_name)}
                for s in spans
                for words in [text[s.start : s.end]]
            ],
        }

    def build(self, app: App, written: Draft, saves: bool) -> dict[str, Any]:
        addition = self._addition(app, written)
        change = self._change(app, addition)
        trial = self.editor.trial(app, change)
        example = addition.sentence if isinstance(addition, Reject) else addition
        return {
            "result": trial.parse(example.text).as_json() if isinstance(example, Example) else None,
            "line": change.lines.first,
            "undo": self.editor.save(change) if saves else None,
        }

    def _given(self) -> frozenset[str]:
        return frozenset(self._reloader.given_lists())

    def _change(self, app: App, addition: Addition) -> Change:
        return change_for(app.files[0], addition, self._given())

    def _addition(self, app: App, written: Draft) -> Addition:
        outline, marker = self._study(app)
        typed = " ".join(written.text.split())
        if not outline.spoken.spoken_words(typed):
            raise PurportError("there are no words. Type some.")
        if written.kind == "value":
            return ListValue(written.list_name, typed, written.means)
        text, spans = read_marked(typed, None)
        if written.mark:
            spans = _remarked(text, spans, written.mark)
        if written.kind == "reject":
            return Reject(Example(text, None, spans))
        if not (intent := (written.intent or "").strip() or None) and app.intents:
            raise PurportError("an example needs an intent. Choose one.")
        example = Example(text, intent, spans)
        return marker.proposed(example) if written.propose else example


def _study(app: App) -> tuple[Outline, Marker]:
    return (outline := Outline(app)), Marker(outline)


def _remarked(text: str, spans: tuple[SlotSpan, ...], mark: _Mark) -> tuple[SlotSpan, ...]:
    if not mark.start < mark.end <= len(text):
        raise PurportError("the mark lies outside the sentence. Select the words again.")
    kept = [span for span in spans if span.end <= mark.start or mark.end <= span.start]
    if mark.slot:
        list_name = mark.list_name or mark.slot
        kept.append(SlotSpan(mark.start, mark.end, mark.slot, list_name, mark.value))
    return tuple(sorted(kept, key=lambda span: span.start))
