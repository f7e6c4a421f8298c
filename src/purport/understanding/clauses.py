"""Mends a sentence, parts it into commands, and has each interpreted."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import product
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from purport._support.collector import collector_paused
from purport.building.compiled_app import CompiledApp
from purport.grammar.hollowing import hollowed, kind_token
from purport.options import Settings
from purport.understanding.candidates import NO_PATH, Candidate, meaningless
from purport.understanding.codes import with_spelled_codes
from purport.understanding.courtesies import plain
from purport.understanding.interpreter import Interpreter
from purport.understanding.networks import Swap
from purport.understanding.parts import parts_of
from purport.understanding.proposals import Context, Sentence
from purport.understanding.reading import Reading
from purport.understanding.repairs import repaired
from purport.understanding.request import Request
from purport.understanding.slot_matching import SlotMatcher, longest_apart
from purport.understanding.target_model import TargetModel
from purport.words import Word, Words

if TYPE_CHECKING:
    from purport.understanding.statistics import TextModels

Clause = tuple[Word, ...]
_Parser = Callable[[Sequence[Word], str, Request], list[Candidate]]
_Reader = Callable[[Clause], list[Candidate]]

_MOST_JOINS = 6  # "and" and the like, at which a sentence may part
_MOST_REMARKS = 2  # ways to cut one off
_MOST_VERBS = 2  # ways to find the verb that a part lacks
_LIKELY = 0.5
_HARMLESS = ("remark", "negation", "number", "addition")  # parts that a remark may have


class Clauses:
    @collector_paused()
    def __init__(
        self,
        app: CompiledApp,
        settings: Settings,
        models: "Callable[[], TextModels | None]",
        parse: _Parser,
    ) -> None:
        hollow, self._kinds = hollowed(app.grammar)
        self._parse = parse
        self.target = TargetModel(app.definition, hollow)
        self._wording = self.target.wording
        self._directions = self._wording.opposites.keys() & self.target.words
        self.interpreter = Interpreter(app.definition, self.target, settings.features, models)
        self._matcher = SlotMatcher(self._kinds, app.grammar.rules)
        self._swapped = WeakKeyDictionary[Swap, SlotMatcher]()

    def meanings(self, words: Sequence[Word], text: str, request: Request) -> list[Candidate]:
        """Best first, and at least one."""
        context = self.context(request)
        words = with_spelled_codes(words, text, context.matches, self.target)

        @cache
        def read(clause: Clause) -> list[Candidate]:
            return self._clause(Sentence(clause, text, context), request)

        said = tuple(words)
        mended = tuple(repaired(words, context.matches, self.target.words, self._wording))
        fluent = tuple(word for word in words if word.text not in self._wording.fillers)
        # What looks like a correction within free text is part of it.
        is_literal = any(c.has_free_text for c in self._parse(fluent or said, text, request)[:1])
        best = read(fluent if is_literal and fluent else mended)
        is_mended = not is_literal and mended != fluent
        if best[0].reading.is_reject or (best[0].source == "template" and not is_literal):
            return [replace(c, source="correction") for c in best] if is_mended else best
        joins = [word.start for word in words if word.text in self._wording.conjunctions]
        may_swallow = any(a <= at < b for at in joins for a, b, _ in best[0].reading.spans)
        is_whole = not best[0].unexplained and best[0].chance >= _LIKELY
        is_whole &= not (is_literal and may_swallow)
        if is_whole and best[0].chance >= request.min_confidence:
            return best
        parts = None if is_whole else self._commands(mended, read, context)
        if parts and (whole := _together(parts, self._wording.conjunction)).chance >= min(
            best[0].chance, request.min_confidence
        ):
            return [whole]
        if best[0].chance == 1:
            return best
        return max(
            [best, *self._without_remarks(mended, text, read, context)],
            key=lambda found: found[0].chance,
        )

    def context(self, request: Request) -> Context:
        if (swap := request.swap) is None:
            return Context(cache(self._matcher.matches), (), request.today)
        if swap not in self._swapped:
            kinds = {kind: bodies for kind, bodies in self._kinds.items() if kind in swap.kinds}
            self._swapped[swap] = SlotMatcher(kinds, swap.rules, beside=self._matcher)
        return Context(cache(self._swapped[swap].matches), swap.names, request.today)

    def _clause(self, sentence: Sentence, request: Request) -> list[Candidate]:
        words, text = sentence.words, sentence.text
        places = plain(sentence.said, self._wording, ()).places
        core = [words[at] for at in places]
        edges = product((0, places[0]), (places[-1] + 1, len(words)))
        parsed: list[Candidate] = []
        for tried in dict.fromkeys([*(tuple(words[a:b]) for a, b in edges), tuple(core)]):
            if not (found := self._parse(tried, text, request)):
                continue
            lost = {word.text for word in words if word.start > tried[-1].start}
            if lost - self._wording.closings and self.target.quotes(found[0].reading):
                continue
            # A word that was cut off as an aside may be a direction or a value after all.
            cut = {at for at, word in enumerate(words) if word not in tried}
            is_cut = any(sentence.said[at] in self._directions for at in cut) or any(
                cut.issuperset(range(match.start, match.end)) for match in sentence.matches if cut
            )
            if found[0].reading.is_reject or (found[0].is_settled and not is_cut):
                return found
            if not found[0].has_free_text and (not parsed or parsed[0].has_free_text):
                parsed = [replace(c, source="learned grammar") for c in found] if is_cut else found
            parsed = parsed or found
        found = self.interpreter.meanings(sentence, parsed, request.intents)
        return [c for c in parsed[:1] if c.reason] or found or [meaningless(text, "not covered")]

    def _commands(self, words: Clause, read: _Reader, context: Context) -> list[Candidate] | None:
        """The commands of "X and Y", if every part is one."""
        joins = [at for at, w in enumerate(words) if w.text in self._wording.conjunctions]
        joins = joins[:_MOST_JOINS]

        @cache
        def commands(start: int, before: Clause) -> list[Candidate] | None:
            for end in [*(at for at in joins if at > start), *([len(words)] if start else [])]:
                rest = next((at for at in range(end, len(words)) if at not in joins), 0)
                for clause in self._completed(words[start:end], before, context):
                    if (first := read(clause)[0]).chance < _LIKELY:
                        continue
                    if not rest:
                        return [first] if start else None
                    if others := commands(rest, clause):
                        return [first, *others]
                    break
            return None

        return commands(0, ()) if joins else None

    def _completed(self, part: Clause, before: Clause, context: Context) -> list[Clause]:
        """A part without a verb takes the verb before it, unless it says by itself what to do."""
        said = tuple(word.text for word in part)
        places, is_request = plain(said, self._wording, ())
        opening = said[places[0]]
        is_repeated = any(word.text == opening for word in before[1:])
        is_noun = opening in self.target.words and (
            is_repeated or not self.target.opens_with(opening)
        )
        if not before or is_request or not (is_noun or places[0] in self._things(said, context)):
            return [part]
        earlier = tuple(word.text for word in before)
        ends = {
            *self._things(earlier, context),
            *(at for at, w in enumerate(earlier) if w == opening),
        }
        verbs = [before[:end] for end in sorted(ends)[:_MOST_VERBS]]
        stands_alone = any(word in self._wording.opposites for word in said)
        return [
            *((*verb, *part) for verb in verbs if verb or not stands_alone),
            *[part] * stands_alone,
        ]

    def _things(self, said: Words, context: Context) -> set[int]:
        """Where a value or another noun phrase starts."""
        determined = {at for at, word in enumerate(said) if word in self._wording.determiners}
        values = {match.start for match, *_ in longest_apart(context.matches(said))}
        return determined | {at for at in values if at - 1 not in determined}

    def _without_remarks(
        self, words: Clause, text: str, read: _Reader, context: Context
    ) -> Iterator[list[Candidate]]:
        """The command in "it's dark in here, turn the lights on"."""
        cuts = []
        for at in range(1, len(words)):
            is_marked = any(mark in text[words[at - 1].end : words[at].start] for mark in ",.;!")
            is_opening = self.target.opens_with(words[at].text) or (
                plain([word.text for word in words[at:]], self._wording, ()).is_request
            )
            if (is_marked or is_opening) and self._is_remark(words[:at], is_marked):
                cuts.append((words[:at], words[at:]))
        for remark, command in cuts[:_MOST_REMARKS]:
            found = read(command)
            named = {kind_token(m.kind) for m in context.matches(tuple(w.text for w in remark))}
            # In "the kitchen is dark, turn on the lights", the remark says which lights.
            if not self.target.could_take(found[0].reading.commands, named):
                yield [
                    replace(c, source="likeness") if c.source == "template" else c for c in found
                ]

    def _is_remark(self, words: Clause, is_marked: bool) -> bool:
        wording, said = self._wording, [word.text for word in words]
        places, is_request = plain(said, wording, ())
        joined = " ".join(said := [said[at] for at in places])
        is_statement = wording.statement.match if is_marked else wording.whole_statement.fullmatch
        return (
            not is_request
            and bool(is_statement(joined))
            and not wording.reported.search(joined)
            and all(part.form.kind in _HARMLESS for part in parts_of(said, (), wording))
        )


def _together(parts: Sequence[Candidate], conjunction: str) -> Candidate:
    readings = [part.reading for part in parts]
    reading = Reading(
        readings[0].text,
        [command for each in readings for command in each.commands],
        [span for each in readings for span in each.spans],
        [value for each in readings for value in each.values],
        is_reject=False,
        read_back=f" {conjunction} ".join(each.read_back for each in readings),
    )
    weakest = min(parts, key=lambda part: (part.source == "template", part.chance))
    chance = math.prod(part.chance for part in parts)
    return replace(
        weakest,
        evidence={},
        is_checked=all(part.is_checked for part in parts),
        reading=reading,
        path=NO_PATH,
        score=0.0,
        plausibility=chance,
        is_covered=False,
    )
