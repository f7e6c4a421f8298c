"""Gives one clause its meanings: propose, account for every part, read back, and decide once."""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING

from purport.definition.definition import Definition
from purport.definition.lessons import Label
from purport.grammar.examples import SlotSpan
from purport.grammar.hollowing import kind_token
from purport.options import Feature
from purport.understanding import evidence
from purport.understanding.candidates import (
    NO_PATH,
    WORTH_ASKING,
    Candidate,
    Source,
    distinct,
    normalised,
)
from purport.understanding.courtesies import plain
from purport.understanding.decision import shipped_decision
from purport.understanding.decision_list import DecisionList, Vote
from purport.understanding.frames import Frame
from purport.understanding.proposals import Proposal, Sentence, of_label, of_parse
from purport.understanding.read_back import read_back
from purport.understanding.reading import Reading
from purport.understanding.slot_matching import generic_tokens, longest_apart
from purport.understanding.target_model import TargetModel
from purport.words import ANY_WORD, Words

if TYPE_CHECKING:
    from collections.abc import Callable

    from purport.understanding.statistics import Analysis, TextModels

_BY_WORDS = 5  # meanings that are proposed for the words that they share with a sentence
_BY_LIKENESS = 3  # intents that the classifier proposes
_READ_BACKS = 4  # of a meaning's nearest sentences
_WORTH_READING = (0.02, 0.25)  # before reading back: for the best proposal, and for the next
_LEAST_CHANCE = 1e-9
_REASONS = {
    **{kind: kind for kind in ("negation", "question", "remark", "withdrawal")},
    **dict.fromkeys(("bound", "sign", "change", "target", "number"), "unexplained amount"),
    **dict.fromkeys(("addition", "clause", "extra"), "unknown words"),
    "alternative": "ambiguous",
}


class Interpreter:
    def __init__(
        self,
        definition: Definition,
        target: TargetModel,
        features: Collection[Feature],
        models: "Callable[[], TextModels | None]",
    ) -> None:
        self._target = target
        self._features = features
        self._load_models = models
        self._decisions = DecisionList(definition, target, features)
        self._rejects = {
            frozenset(self._frame(said).key)
            for said in map(definition.resolved_language.spoken.usual_words, definition.rejects)
        }

    @cached_property
    def _models(self) -> "TextModels | None":
        return self._load_models() if "embeddings" in self._features else None

    @cached_property
    def _agreement(self) -> float:
        return evidence.agreement(self._target, self._models) if self._models else 0.0

    def warm_up(self) -> None:
        """Load both pretrained models, and measure the app."""
        if self._models:
            self._models.entailment(("warm",), ("up",))
            _ = self._agreement

    def meanings(
        self, sentence: Sentence, parsed: Sequence[Candidate], intents: Collection[str] | None
    ) -> list[Candidate]:
        """Best first. `parsed` are the grammar's readings, and `intents` those that are active."""
        target = self._target
        of_grammar = [
            (each, of_parse(each.reading, each.source, sentence, target))
            for each in parsed
            if not each.reason
        ]
        of_grammar = [
            (c, p) for c, p in of_grammar if not (p and p.swallows_count(sentence, target))
        ]
        if own := [
            c for c, proposal in of_grammar if not proposal or self._is_own(proposal, sentence)
        ]:
            return normalised([replace(c, source=_own_source(c)) for c in own])
        if frozenset(self._frame(sentence.said).key) in self._rejects:
            return [Candidate(Reading(sentence.text, [], [], [], is_reject=True), NO_PATH, 0.0)]
        nearest = target.nearest(sentence.said, sentence.matches)
        by_words = nearest[:_BY_WORDS] if "frames" in self._features else []
        listed = [of_label(label, sentence, target) for label in by_words]
        if spelled_out := [p for p in listed if self._is_own(p, sentence)]:
            return self._spelled_out(spelled_out, sentence)
        vote = self._decisions.vote(*self._generic(sentence))
        voted = [label for label in nearest if vote and label.intent == vote.intent][:1]
        is_alone = not {"frames", "embeddings"}.intersection(self._features)
        if vote and voted and (vote.is_pattern or is_alone):
            return [self._of_vote(vote, voted[0], sentence)]
        analysis = self._models.analyse(sentence.written.text) if self._models else None
        if analysis:
            likely = [*analysis.intents][:_BY_LIKENESS]
            alike = ([label for label in nearest if label.intent == name] for name in likely)
            labels = chain(voted, *(own[:_BY_LIKENESS] for own in alike), by_words[:1])
            listed = [of_label(own, sentence, target, analysis) for own in dict.fromkeys(labels)]
            if enclosed := [p for p in listed if self._encloses_text(p, sentence)]:
                return self._spelled_out(enclosed, sentence)
        else:
            listed += (of_label(label, sentence, target) for label in voted)
        paths = {id(proposal): candidate.path for candidate, proposal in of_grammar}
        proposals = [*(proposal for _, proposal in of_grammar if proposal), *listed]
        judged = self._judged(proposals, sentence, analysis, intents)
        return _with_shares(
            [
                replace(c, path=paths[id(p)], is_covered=True) if id(p) in paths else c
                for p, c in judged
            ]
        )

    def _spelled_out(self, proposals: Sequence[Proposal], sentence: Sentence) -> list[Candidate]:
        own = (self._candidate(proposal, sentence, 1.0) for proposal in proposals)
        return normalised(distinct(replace(c, source="template") for c in own))

    def _encloses_text(self, proposal: Proposal, sentence: Sentence) -> bool:
        """Whether it is the app's own sentence, with its words on both sides of free text."""
        key, target = proposal.account.frame.key, self._target
        texts = {*map(kind_token, target.free_text)}
        is_listed = target.open_implied.isdisjoint(fill.slot for fill in proposal.fills)
        is_enclosed = not texts.isdisjoint(key) and texts.isdisjoint((key[0], key[-1]))
        return is_listed and is_enclosed and self._is_own(proposal, sentence)

    def _is_own(self, proposal: Proposal, sentence: Sentence) -> bool:
        """Whether the app spells the sentence out, apart from courtesies."""
        frames, frame, texts = proposal.frames, proposal.account.frame, self._target.free_text
        if proposal.fault or proposal.account.unplaced:
            return False
        # The examples' values show what kind of thing free text at the end is to be.
        for fill in proposal.fills:
            is_last = fill.end >= proposal.account.places[-1].stop
            if (
                is_last
                and texts.get(fill.slot) is not None
                and not frames.is_quoted(fill.slot, sentence.said[: fill.start])
            ):
                return False
        if proposal.source == "learned grammar":
            has_slots = frames.usual <= {fill.slot for fill in proposal.fills}
            return has_slots and frames.has_skeleton(frame)
        # The author may have given the meaning a slot that none of its sentences shows.
        added = frames.declared - frames.vocabulary.keys()
        key = tuple(token for token in frame.key if token not in added)
        return proposal.source == "template" or key in frames.sentences

    def _of_vote(self, vote: Vote, label: Label, sentence: Sentence) -> Candidate:
        """A pattern is its author's word. Alone, the decision list also gives the probability."""
        models = self._models if self._target.frames[label].slots else None
        analysis = models.analyse(sentence.written.text) if models else None
        proposal = of_label(label, sentence, self._target, analysis, "pattern", vote.constants)
        unplaced = [
            part
            for part in proposal.account.unplaced
            if part.form.kind not in vote.forms and sentence.said[part.start] not in vote.words
        ]
        proposal = replace(proposal, account=proposal.account._replace(unplaced=unplaced))
        candidate = self._candidate(
            proposal, sentence, 1.0 if vote.is_pattern else vote.probability
        )
        return self._explained(candidate, proposal, sentence)

    def _judged(
        self,
        proposals: Sequence[Proposal],
        sentence: Sentence,
        analysis: "Analysis | None",
        intents: Collection[str] | None,
    ) -> list[tuple[Proposal, Candidate]]:
        """Only the best are read back, which takes longest. No other can be acted on."""
        decision, pairs = shipped_decision(), []
        for proposal in {p.reading.key: p for p in reversed(proposals)}.values():
            nearest = proposal.frames.nearest(proposal.account.frame)[0]
            found = evidence.of_words(proposal, nearest, sentence, self._target)
            if analysis and (nearness := analysis.intents.get(proposal.label.intent or "")):
                found |= evidence.of_nearness(nearness, self._agreement)
            candidate = self._candidate(proposal, sentence, decision.probability(found))
            # Without the models, only the order of the words and the courtesies may differ.
            is_same = nearest.content == proposal.account.frame.content
            is_checked = not self._models and (is_same or "embeddings" not in self._features)
            pairs.append((proposal, replace(candidate, evidence=found, is_checked=is_checked)))
        pairs.sort(key=lambda pair: -pair[1].plausibility)
        is_open = [not p.fault and (intents is None or p.label.intent in intents) for p, _ in pairs]
        bars = iter(_WORTH_READING)
        for at, (proposal, candidate) in enumerate(pairs):
            if not self._models or not is_open[at] or candidate.plausibility < next(bars, math.inf):
                continue
            values, wording = proposal.values(sentence.said), self._target.wording
            own = read_back(proposal.account.frame, values, proposal.frames, wording)
            read_backs = [*self._read_backs(proposal, sentence)]
            found = {**candidate.evidence, **evidence.of_read_back(own, read_backs, self._models)}
            found |= evidence.of_free_text(proposal, sentence.said, self._target, self._models)
            chance = decision.probability(found)
            pairs[at] = (
                proposal,
                replace(
                    candidate,
                    evidence=found,
                    plausibility=chance,
                    is_checked=self._is_whole(proposal, found),
                ),
            )
        return [(p, self._explained(c, p, sentence)) for p, c in pairs]

    def _is_whole(self, proposal: Proposal, found: evidence.Evidence) -> bool:
        """No value is left over, and no verb is one that the app keeps for other things."""
        is_borrowed = found["unknown first word"] and self._target.opens_with(
            proposal.account.frame.tokens[0]
        )
        is_left_over = found["spare value"] and self._target.open_implied.isdisjoint(
            proposal.frames.slots
        )
        return not is_left_over and not (proposal.label.views and is_borrowed)

    def _explained(self, candidate: Candidate, proposal: Proposal, sentence: Sentence) -> Candidate:
        """With its reason, if a part has no place or it is too unlikely to ask about."""
        account = proposal.account
        unknown = account.words_at(evidence.unknown_tokens(proposal, self._target))
        named = [p for p in account.unplaced if p.form.kind != "remark"] or account.unplaced
        parts = [at for part in named for at in range(part.start, part.end)]
        kinds = [part.form.kind for part in account.unplaced]
        barring = (
            kinds
            if proposal.source == "pattern"
            else account.barring(proposal.frames, self._target)
        )
        reason = _reason_for(barring[0]) if barring else None
        if not reason and (proposal.fault or candidate.plausibility < WORTH_ASKING):
            if kinds:
                reason = _reason_for(kinds[0])
            elif proposal.fault not in (None, "incomplete") or not unknown:
                is_short = candidate.evidence.get("only words missing")
                reason = proposal.fault or ("incomplete" if is_short else "out of scope")
            elif candidate.evidence.get("no word shared") and not proposal.fills:
                reason = "out of scope"
            else:
                reason = (
                    "unknown value" if candidate.evidence.get("unlisted value") else "unknown words"
                )
        places = sorted({*(parts if barring else [*parts, *unknown])})
        unexplained = tuple(sentence.said[at] for at in places)
        weighed = {} if barring or proposal.fault else candidate.evidence
        return replace(candidate, reason=reason, unexplained=unexplained, evidence=weighed)

    def _candidate(self, proposal: Proposal, sentence: Sentence, chance: float) -> Candidate:
        words = next(self._read_backs(proposal, sentence), ())
        reading = replace(proposal.reading, read_back=" ".join(words))
        return Candidate(
            reading, NO_PATH, 0.0, chance, proposal.fault, False, source=proposal.source
        )

    def _read_backs(self, proposal: Proposal, sentence: Sentence) -> Iterator[Words]:
        frames, values = proposal.frames, proposal.values(sentence.said)
        for frame in frames.nearest(proposal.account.frame)[:_READ_BACKS]:
            yield read_back(frame, values, frames, self._target.wording) or frame.tokens

    def _frame(self, said: Words) -> Frame:
        places, is_request = plain(said, self._target.wording, ())
        return Frame.of([said[at] for at in places], is_request, self._target.wording)

    def _generic(self, sentence: Sentence) -> tuple[Words, list[str], str, list[SlotSpan]]:
        stretches, written = longest_apart(sentence.matches), sentence.written
        spans = [
            SlotSpan(*written.place(m.start, m.end), self._target.usual_slot(m.kind), m.kind)
            for m, *_ in stretches
        ]
        return sentence.said, generic_tokens(sentence.said, stretches), written.text, spans


def _reason_for(kind: str) -> str:
    return _REASONS.get(kind, f"unexplained {kind}")


def _own_source(parsed: Candidate) -> Source:
    """Where free text ends a sentence, nothing shows that the rest was meant for it."""
    return "free text" if parsed.path.words[-1].text == ANY_WORD else "template"


def _with_shares(candidates: Sequence[Candidate]) -> list[Candidate]:
    """Each keeps its own probability, as far as those before it leave room."""
    # A reading with a fault may be the likeliest, and then says why nothing is done.
    ranked = sorted(candidates, key=lambda candidate: -candidate.plausibility)
    chances: list[float] = []
    for candidate in ranked:
        chances.append(max(candidate.plausibility * (1 - sum(chances)), _LEAST_CHANCE))
    total = min(sum(chances), 1.0)
    return [
        replace(candidate, score=math.log(chance / total), plausibility=total)
        for candidate, chance in zip(ranked, chances, strict=True)
    ]
