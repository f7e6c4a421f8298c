"""From words, typed or heard, to meanings: by the grammar first, and else by interpreting."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING

from purport.acoustic.phones import UNITS
from purport.building.compiled_app import CompiledApp
from purport.grammar.counts import NoSuchValue
from purport.grammar.network import compile_network
from purport.grammar.tags import Tag
from purport.options import Settings
from purport.search.nbest import Path, said
from purport.understanding.candidates import (
    NBEST,
    Candidate,
    Source,
    distinct,
    has_free_text,
    meaningless,
    normalised,
)
from purport.understanding.networks import AppNetwork, Searchable
from purport.understanding.reading import joined, read_tags
from purport.understanding.request import Request
from purport.words import Word

if TYPE_CHECKING:
    from purport.understanding.clauses import Clauses
    from purport.understanding.statistics import TextModels


class Understander:
    """Meanings come best first, and their scores are log probabilities."""

    def __init__(
        self,
        app: CompiledApp,
        settings: Settings,
        is_robust: bool,
        text_models: Callable[[], "TextModels | None"],
    ) -> None:
        self._app = app
        self._settings = settings
        self._text_models = text_models
        self.grammar = AppNetwork(app, non_speech=settings.non_speech)
        self.trusts_grammar = "grammar" in settings.features or not app.intents
        self.is_robust = bool(app.intents) and is_robust and settings.fallback != "off"
        self.language = app.resolved_language
        self._templates = AppNetwork(
            app, lambda g: compile_network(app.definition.without_learned(g))
        )
        self._skipped = sorted(
            map(self.language.spoken.usual_words, app.skip_words), key=len, reverse=True
        )

    def warm_up(self) -> None:
        if self.is_robust:
            self.clauses.interpreter.warm_up()

    def takes_tags(self, of_grammar: bool) -> bool:
        """Whether a path of the first pass carries its own meaning."""
        return (of_grammar and self.trusts_grammar) or not self._app.intents

    def meanings(self, words: Sequence[Word], text: str, request: Request) -> list[Candidate]:
        """At least one, which may give the reason why there is none."""
        parsed = self.parsed(words, text, request)
        interprets = self.is_robust or not self.trusts_grammar
        if interprets and not (parsed and parsed[0].is_settled):
            return self.clauses.meanings(words, text, request)
        return parsed or [meaningless(text, "not covered")]

    def of_path(self, path: Path[Tag], request: Request, strictly: bool = False) -> list[Candidate]:
        """The meanings of heard words. Each has their sound, and the weight of its own parse.

        `strictly`, words that the grammar does not cover have none.
        """
        words, text = joined(said(path))
        is_tried = words and (not strictly or self.parsed(words, text, request))
        found = self.meanings(words, text, request) if is_tried else []
        sound = path.score - path.weight
        return [
            replace(c, path=replace(path, score=sound + c.path.weight, weight=c.path.weight))
            for c in found or [meaningless(text, "not covered")]
        ]

    def vouched_for(self, heard: Candidate, request: Request) -> Candidate:
        """A path of the grammar, judged as its words would be if they were typed."""
        if heard.objection or (heard.is_settled and not self._app.has_examples):
            return heard
        typed = self.of_path(heard.path, request)
        same = next((each for each in typed if each.reading.key == heard.reading.key), None)
        if same is None:
            return replace(heard, plausibility=0.0, reason=typed[0].objection or "ambiguous")
        # The meanings that templates give the same words are rivals in the search already.
        chance = same.plausibility if same.source == "template" else same.chance
        return replace(
            same,
            path=heard.path,
            score=heard.score,
            plausibility=chance,
            token_scores=heard.token_scores,
        )

    def with_articles(self, path: Path[Tag], request: Request) -> Path[Tag]:
        """Where words are all that an app gives, "a" and "an" agree with the next, if they may."""
        if self._app.intents:
            return path
        words = [
            replace(word, text="an" if UNITS[after.units[0]][0] in "AEIOU" else "a")
            if word.text in ("a", "an") and len(after.text) > 1
            else word
            for word, after in pairwise(path.words)
        ]
        agreeing = replace(path, words=(*words, path.words[-1]))
        is_new = agreeing != path and self.of_path(agreeing, request, strictly=True)[0].is_covered
        return agreeing if is_new else path

    def parsed(self, words: Sequence[Word], text: str, request: Request) -> list[Candidate]:
        """The grammar's meanings. What its author spelled out goes before what it learned."""
        found = self._parsed(self.grammar, words, text, request) if self.trusts_grammar else []
        if not found or not self._app.has_examples or found[0].reading.is_reject:
            return found
        own = self._parsed(self._templates, words, text, request) if self._app.has_templates else []
        if own and own[0].has_free_text == found[0].has_free_text:
            return own
        return [self._as_learned(candidate) for candidate in found]

    def _as_learned(self, candidate: Candidate) -> Candidate:
        uses = self._app.definition.slot_uses
        is_whole = all(
            use != "required" or slot in command.slots
            for command in candidate.reading.commands
            for slot, use in uses.get(command.intent or "", {}).items()
        )
        reason = candidate.reason or (None if is_whole else "incomplete")
        source: Source = "learned grammar" if self.is_robust else "template"
        return replace(candidate, source=source, reason=reason)

    def _parsed(
        self, network: AppNetwork, words: Sequence[Word], text: str, request: Request
    ) -> list[Candidate]:
        grammar = network.of(request.swap)
        swallowing: list[Candidate] = []
        for tried in self._wordings(words, text, grammar):
            if paths := grammar.text.parse([word.text for word in tried], NBEST):
                paths = [path for path in paths if not has_free_text(path)] or paths
                found = distinct(read_path(path, tried, text, request) for path in paths)
                found = [c for c in found if not c.reason] or found
                # Without intents, rival parses are the grammar's own matter: its first holds.
                found = normalised(found if self._app.intents else found[:1])
                if not has_free_text(found[0].path):
                    return found
                swallowing = swallowing or found
        return swallowing

    def _wordings(
        self, words: Sequence[Word], text: str, grammar: Searchable
    ) -> Iterator[Sequence[Word]]:
        """Skip words within free text are part of it, so those at the edges go first."""
        kept = without_phrases(words, self._skipped) if self._skipped else words
        if kept and len(kept) < len(words):
            first, last = words.index(kept[0]), len(words) - words[::-1].index(kept[-1])
            yield from dict.fromkeys(map(tuple, [words[first:last], words, kept]))
        else:
            yield words
        if not text.islower() or any(map(str.isdigit, text)):
            starts = range(words[0].start, words[-1].end)
            spelled = [
                w
                for w in self.language.spoken.spelled_words(text, grammar.vocabulary)
                if w.start in starts
            ]
            if len(spelled) > len(words):
                yield spelled
        yield from self.language.typed.respelled(kept or words, grammar.vocabulary)

    @cached_property
    def clauses(self) -> "Clauses":
        from purport.understanding.clauses import Clauses

        return Clauses(self._app, self._settings, self._text_models, self.parsed)


def read_path(path: Path[Tag], words: Sequence[Word], text: str, request: Request) -> Candidate:
    try:
        return Candidate(read_tags(path.tags, words, text, request.today), path, path.score)
    except NoSuchValue:
        return replace(meaningless(text, "no such value"), path=path, score=path.score)


def without_phrases(words: Sequence[Word], phrases: Sequence[tuple[str, ...]]) -> list[Word]:
    """`phrases` are tried in their order."""
    texts, kept, at = tuple(word.text for word in words), list[Word](), 0
    while at < len(texts):
        length = next((len(p) for p in phrases if p and texts[at : at + len(p)] == p), 0)
        kept += words[at : at + (not length)]
        at += length or 1
    return kept
