"""The fragment fallback: mend the sentence, part it into commands, and interpret each."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from itertools import product
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from purport._support.collector import collector_paused
from purport.building.compiled_app import CompiledApp
from purport.grammar.hollowing import hollowed
from purport.options import Settings
from purport.understanding.candidates import NO_PATH, Candidate, distinct, meaningless
from purport.understanding.interpreter import Context, Interpreter
from purport.understanding.networks import Swap
from purport.understanding.reading import Reading
from purport.understanding.repairs import repaired
from purport.understanding.request import Request
from purport.understanding.slot_matching import SlotMatcher
from purport.understanding.target_model import TargetModel
from purport.understanding.understander import has_free_text, normalised, repeats_slot
from purport.understanding.wording import CONJUNCTIONS, without_courtesies
from purport.words import Word

if TYPE_CHECKING:
    from purport.understanding.statistics import TextModels

_Parser = Callable[[Sequence[Word], str, Request], list[Candidate]]

_MOST_JOINS = 6  # "and" and the like, at which a sentence may part
_CLEAR_SHARE = 0.55  # of the best interpretation, where words decide
_LEAST_CHANCE = 0.15
_SURE = 0.9


class Fallback:
    @collector_paused()
    def __init__(
        self, app: CompiledApp, settings: Settings, models: "TextModels | None", covered: _Parser
    ) -> None:
        hollow, self._kinds = hollowed(app.grammar)
        self._covered = covered
        self._target = TargetModel(app.definition, hollow)
        self._interpreter = Interpreter(app.definition, self._target, settings.features, models)
        self._matcher = SlotMatcher(self._kinds, app.grammar.rules)
        self._swapped = WeakKeyDictionary[Swap, SlotMatcher]()

    def meanings(
        self, words: Sequence[Word], text: str, request: Request, covered: list[Candidate]
    ) -> list[Candidate]:
        """`covered` are the grammar's meanings, whose free text may have swallowed too much."""
        context = self._context(request)
        mended = repaired(words, context.matches, self._target.words)

        @cache
        def clause(start: int, end: int) -> list[Candidate]:
            is_tried = not covered and mended[start:end] == list(words)
            return self._clause(mended[start:end], text, request, context, is_tried)

        @cache
        def clauses(start: int) -> list[Candidate] | None:
            """The commands from a word to the end, as many as there are."""
            for join in (at for at in joins if at > start):
                rest = next((at for at in range(join, len(mended)) if at not in joins), 0)
                first = clause(start, join)[0]
                if rest and self._is_command(first) and (others := clauses(rest)):
                    return [first, *others]
            last = clause(start, len(mended))[0]
            return [last] if start and self._is_command(last) else None

        if covered and repeats_slot(covered[0]):  # the second value may be a correction
            is_corrected = len(mended) < len(words) and not has_free_text(covered[0].path)
            return clause(0, len(mended)) if is_corrected else covered
        whole = covered and self._without_closing(covered, words, text, request)
        whole = whole or clause(0, len(mended))
        joins = [at for at, word in enumerate(mended) if word.text in CONJUNCTIONS][:_MOST_JOINS]
        if self._target.is_wordy and not whole[0].objection and not whole[0].is_covered:
            named = {at for span in whole[0].reading.spans for at in range(span.start, span.end)}
            joins = [at for at in joins if mended[at].start not in named]  # "Lace and Whiskey"
        parts = clauses(0) if joins and not whole[0].reading.is_reject else None
        return [_together(parts)] if parts and self._is_better(parts, whole[0]) else whole

    def weighed(
        self, covered: list[Candidate], words: Sequence[Word], text: str
    ) -> list[Candidate]:
        """A grammar learned from free wording joins parts that do not belong together.

        So its meanings count only as far as the classifier agrees.
        """
        if not self._target.is_wordy or not (chances := self._interpreter.chances(words, text)):
            return covered
        pairs = (
            (c, chances.get(c.reading.commands[0].intent or "", 0))
            for c in covered
            if c.reading.commands
        )
        agreed = [
            replace(c, score=c.score + 3 * math.log(p)) for c, p in pairs if p > _LEAST_CHANCE
        ]
        return normalised(distinct(agreed)) if agreed else []

    def _context(self, request: Request) -> Context:
        if (swap := request.swap) is None:
            return Context(cache(self._matcher.matches), (), request.today)
        if swap not in self._swapped:
            kinds = {kind: bodies for kind, bodies in self._kinds.items() if kind in swap.kinds}
            self._swapped[swap] = SlotMatcher(kinds, swap.rules, beside=self._matcher)
        return Context(cache(self._swapped[swap].matches), swap.names, request.today)

    def _without_closing(
        self, covered: list[Candidate], words: Sequence[Word], text: str, request: Request
    ) -> list[Candidate]:
        is_polite = len(words) > 1 and words[-1].text in ("please", "thanks")
        return (is_polite and self._covered(words[:-1], text, request)) or covered

    def _clause(
        self, words: Sequence[Word], text: str, request: Request, context: Context, is_tried: bool
    ) -> list[Candidate]:
        """`is_tried` says that the grammar has already failed on these very words."""
        core = without_courtesies([word.text for word in words])
        for start, end in dict.fromkeys(product((0, core.start), (len(words), core.stop))):
            is_new = start < end and not (is_tried and end - start == len(words))
            if is_new and (covered := self._covered(words[start:end], text, request)):
                return self._without_closing(covered, words[start:end], text, request)
        found = [
            Candidate(each.reading, NO_PATH, each.score, each.plausibility, each.reason, False)
            for each in self._interpreter.interpret(words, text, context)
        ]
        if not found:
            return [meaningless(text, "not covered")]
        best, *others = normalised(distinct(found))
        is_unclear = not self._target.is_wordy and best.score < math.log(_CLEAR_SHARE)
        if is_unclear and not best.reason and request.intents is None and not request.accept:
            best = replace(best, reason="ambiguous")
        return [best, *others]

    def _is_command(self, candidate: Candidate) -> bool:
        is_sure = candidate.plausibility * math.exp(candidate.score) >= _SURE
        return not candidate.objection and (is_sure or not self._target.is_wordy)

    def _is_better(self, parts: Sequence[Candidate], whole: Candidate) -> bool:
        """In free wording, "and" is mostly just a word."""
        if not self._target.is_wordy:
            return True
        if not all(part.is_covered or part.reading.spans for part in parts):
            return False
        commands = [command for part in parts for command in part.reading.commands]
        if len({command.intent for command in commands}) > 1:
            spans = sum(len(part.reading.spans) for part in parts)
            return whole.objection is not None or spans >= len(whole.reading.spans)
        slots = [command.slots.keys() for command in commands]
        is_parallel = len(slots[0]) > 1 and all(each == slots[0] for each in slots)
        return is_parallel or all(part.is_covered for part in parts)


def _together(parts: Sequence[Candidate]) -> Candidate:
    readings = [part.reading for part in parts]
    reading = Reading(
        readings[0].text,
        [command for each in readings for command in each.commands],
        [span for each in readings for span in each.spans],
        [value for each in readings for value in each.values],
        is_reject=False,
    )
    plausibility = math.prod(part.plausibility * math.exp(part.score) for part in parts)
    return Candidate(reading, NO_PATH, 0.0, plausibility, is_covered=False)
