"""What every format is read into, before anything is learned or compiled."""

from dataclasses import dataclass, field
from pathlib import Path

from purport.definition.definition import SlotUse
from purport.definition.patterns import Pattern
from purport.errors import Location
from purport.grammar.cfg import GrammarBuilder, Symbols
from purport.grammar.examples import Example
from purport.grammar.learning import LearningOptions
from purport.grammar.lists import Entry, SlotList, slot
from purport.languages import DEFAULT, Language, language_of


@dataclass
class Source:
    language: Language = DEFAULT  # the caller's, until the file states its own
    builder: GrammarBuilder = field(init=False)
    sentences: list[Symbols] = field(default_factory=list)  # each starts with its intent, if any
    examples: list[Example] = field(default_factory=list)
    rejects: list[str] = field(default_factory=list)
    reject_templates: list[Symbols] = field(default_factory=list)
    lists: dict[str, SlotList] = field(default_factory=dict)
    # By list. They count as if examples had them, so they do not close a list to new values.
    further_entries: dict[str, list[Entry]] = field(default_factory=dict)
    list_uses: dict[str, Location] = field(default_factory=dict)  # each list's first, in a template
    learning: LearningOptions = field(default_factory=LearningOptions)
    paradigms: dict[str, list[str]] = field(default_factory=dict)  # a few words of each class
    skip_words: list[str] = field(default_factory=list)  # said anywhere, they mean nothing
    files: list[Path] = field(default_factory=list)  # and folders, read besides the app's own
    phrases: list[str] = field(default_factory=list)  # rules that are worth spotting
    patterns: list[Pattern] = field(default_factory=list)
    slot_uses: dict[str, dict[str, SlotUse]] = field(default_factory=dict)  # by intent
    strict: list[str] = field(default_factory=list)  # intents
    confirmed: list[str] = field(default_factory=list)  # intents
    questions: dict[str, dict[str, str]] = field(default_factory=dict)  # by intent and slot
    is_manifest: bool = False  # its slots are never built-in types, whatever their names
    pronunciations: dict[str, list[str]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.builder = GrammarBuilder(self.language.spoken)

    def state_language(self, code: str | None) -> None:
        """Take the file's own language, if it has one, before any of its words are read."""
        if code:
            self.language = language_of(code)
            self.builder.spoken = self.language.spoken

    def slot(self, name: str, list_name: str, where: Location) -> Symbols:
        self.list_uses.setdefault(list_name, where)
        return slot(name, list_name)
