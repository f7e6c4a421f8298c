"""From words, typed or heard, to meanings: by the grammar first, and else from the fragments."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING

from purport._support.probability import posteriors
from purport.acoustic.phones import UNITS
from purport.building.compiled_app import CompiledApp
from purport.grammar.counts import NoSuchValue
from purport.grammar.network import compile_network
from purport.grammar.tags import Tag
from purport.languages.english.spoken import spelled_words, usual_words
from purport.languages.english.typed import respelled
from purport.options import Settings
from purport.search.nbest import Path, said
from purport.understanding.candidates import NBEST, Candidate, distinct, meaningless
from purport.understanding.networks import AppNetwork, Searchable
from purport.understanding.reading import joined, read_tags
from purport.understanding.request import Request
from purport.words import ANY_WORD, Word

if TYPE_CHECKING:
    from purport.understanding.fallback import Fallback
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
        self.second_guesses = self.is_robust and app.is_second_guessed
        self._templates = AppNetwork(
            app, lambda g: compile_network(app.definition.without_learned(g))
        )
        self._skipped = sorted(map(usual_words, app.skip_words), key=len, reverse=True)

    def takes_tags(self, of_grammar: bool) -> bool:
        """Whether a path of the first pass carries its own meaning."""
        return (of_grammar and self.trusts_grammar) or not self._app.intents

    def meanings(self, words: Sequence[Word], text: str, request: Request) -> list[Candidate]:
        """At least one, which may give the reason why there is none."""
        covered = self.covered(words, text, request)
        is_settled = covered and not has_free_text(covered[0].path) and not repeats_slot(covered[0])
        if not is_settled and (self.is_robust or not self.trusts_grammar):
            return self.fallback.meanings(words, text, request, covered)
        return covered or [meaningless(text, "not covered")]

    def of_path(self, path: Path[Tag], request: Request, strictly: bool = False) -> list[Candidate]:
        """The meanings of heard words. Each has their sound, and the weight of its own parse."""
        words, text = joined(said(path))
        found = (self.covered if strictly else self.meanings)(words, text, request) if words else []
        sound = path.score - path.weight
        return [
            replace(c, path=replace(path, score=sound + c.path.weight, weight=c.path.weight))
            for c in found or [meaningless(text, "not covered")]
        ]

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

    def covered(self, words: Sequence[Word], text: str, request: Request) -> list[Candidate]:
        """The grammar's meanings. What its author spelled out goes before what it learned."""
        found = self._parsed(self.grammar, words, text, request) if self.trusts_grammar else []
        if not found or not self.second_guesses or found[0].reading.is_reject:
            return found
        spelled_out = self._parsed(self._templates, words, text, request)
        if spelled_out and has_free_text(spelled_out[0].path) == has_free_text(found[0].path):
            return spelled_out
        return self.fallback.weighed(found, words, text) or spelled_out

    def _parsed(
        self, network: AppNetwork, words: Sequence[Word], text: str, request: Request
    ) -> list[Candidate]:
        grammar = network.of(request.swap)
        swallowing: list[Candidate] = []
        for tried in self._wordings(words, text, grammar):
            if paths := grammar.text.parse([word.text for word in tried], NBEST):
                paths = [path for path in paths if not has_free_text(path)] or paths
                found = distinct(read_path(path, tried, text, request) for path in paths)
                found = normalised([c for c in found if not c.reason] or found)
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
            spelled = [w for w in spelled_words(text, grammar.vocabulary) if w.start in starts]
            if len(spelled) > len(words):
                yield spelled
        yield from respelled(kept or words, grammar.vocabulary)

    @cached_property
    def fallback(self) -> "Fallback":
        from purport.understanding.fallback import Fallback

        return Fallback(self._app, self._settings, self._text_models(), self.covered)


def read_path(path: Path[Tag], words: Sequence[Word], text: str, request: Request) -> Candidate:
    try:
        return Candidate(read_tags(path.tags, words, text, request.today), path, path.score)
    except NoSuchValue:
        return replace(meaningless(text, "no such value"), path=path, score=path.score)


def has_free_text(path: Path[Tag]) -> bool:
    return any(word.text == ANY_WORD for word in path.words)


def repeats_slot(candidate: Candidate) -> bool:
    commands = candidate.reading.commands
    return any(len(values) > 1 for command in commands for values in command.slots.values())


def normalised(candidates: Sequence[Candidate]) -> list[Candidate]:
    if len(candidates) == 1:
        return [replace(candidates[0], score=0.0)]
    shares = posteriors([candidate.score for candidate in candidates])
    return [
        replace(c, score=math.log(max(s, 1e-30))) for c, s in zip(candidates, shares, strict=True)
    ]


def without_phrases(words: Sequence[Word], phrases: Sequence[tuple[str, ...]]) -> list[Word]:
    """`phrases` are tried in their order."""
    texts, kept, at = tuple(word.text for word in words), list[Word](), 0
    while at < len(texts):
        length = next((len(p) for p in phrases if p and texts[at : at + len(p)] == p), 0)
        kept += words[at : at + (not length)]
        at += length or 1
    return kept
