"""Gives a meaning to a sentence that the grammar does not cover, or the reason why it has none."""

import math
from collections.abc import Collection, Mapping, Sequence
from datetime import date
from typing import TYPE_CHECKING, NamedTuple

from purport._support.probability import log_odds, logistic
from purport.definition.definition import Definition
from purport.definition.lessons import Label
from purport.grammar.counts import NoSuchValue
from purport.grammar.examples import SlotSpan
from purport.grammar.hollowing import kind_token
from purport.grammar.tags import Close, Open, Scalar
from purport.languages.english.spoken import usual_words
from purport.options import Feature
from purport.result import Command, Span
from purport.understanding.decision_list import DecisionList, Vote
from purport.understanding.filling import Fill, Filling, Tagged, fill_slots, settled
from purport.understanding.reading import Reading, read_tags
from purport.understanding.slot_matching import Match, Matcher, generic_tokens, longest_apart
from purport.understanding.target_model import TargetModel
from purport.understanding.wording import Gist, gist, stem
from purport.understanding.written import Written
from purport.words import Word

if TYPE_CHECKING:
    from purport.understanding.statistics import Analysis, TextModels

_FAMILIAR = 3.0  # log odds of being meant, for a sentence that does not stray from the lessons
_VOTE = 5.0  # nats for the intent that a pattern names
_WARNING = 5.0  # nats for a word that only the app's rejects have
_LIKELY_INTENT = 0.03
_UNSEEN_INTENT = 0.3  # stands in for the classifier, on an intent that has only templates
_MOST_INTENTS = 5


class Interpretation(NamedTuple):
    reading: Reading
    score: float  # nats, against the sentence's other interpretations
    plausibility: float  # that the sentence is meant for the app
    reason: str | None  # to reject it


class Context(NamedTuple):
    """What can change from one call to the next."""

    matches: Matcher
    replaced: Collection[str]  # the lists that the caller gave, which take no other values
    today: date


class _Sentence(NamedTuple):
    written: Written
    said: list[str]
    matches: list[Match]
    analysis: "Analysis | None"


class Interpreter:
    def __init__(
        self,
        definition: Definition,
        target: TargetModel,
        features: Collection[Feature],
        models: "TextModels | None",
    ) -> None:
        self._target = target
        self._models = models
        self._has_frames = "frames" in features
        self._decisions = DecisionList(definition, target, features)
        self._rejects = {
            (each.content, each.forms) for each in map(gist, map(usual_words, definition.rejects))
        }
        known = {*map(stem, target.words)}
        self._warnings = {word for content, _ in self._rejects for word in content} - known

    def interpret(self, words: Sequence[Word], text: str, context: Context) -> list[Interpretation]:
        """Best first. `words` may leave out or reorder words of the text."""
        said, written = [word.text for word in words], Written.of(words, text)
        if ((whole := gist(said)).content, whole.forms) in self._rejects:
            return [Interpretation(Reading(text, [], [], [], is_reject=True), 0.0, 0.0, None)]
        analysis = self._models.analyse(written.text) if self._models else None
        sentence = _Sentence(written, said, context.matches(tuple(said)), analysis)
        stretches = longest_apart(sentence.matches)
        tokens = generic_tokens(said, stretches)
        vote = self._decisions.vote(said, tokens, written.text, self._spans(sentence, stretches))
        chances = dict(analysis.intents) if analysis else {}
        likely = [name for name, p in chances.items() if p >= _LIKELY_INTENT][:_MOST_INTENTS]
        labels = self._target.labels_of([*([vote.intent] if vote else []), *likely])
        if self._has_frames:
            labels += self._target.nearest(gist(tokens), sentence.matches)
        found = (
            self._as(label, sentence, context, chances, vote) for label in dict.fromkeys(labels)
        )
        return sorted(found, key=lambda interpretation: -interpretation.score)

    def chances(self, words: Sequence[Word], text: str) -> dict[str, float]:
        """The probability of each intent that has examples, by the classifier alone."""
        if self._models is None:
            return {}
        analysis = self._models.analyse(Written.of(words, text).text)
        return {intent: chance * analysis.in_scope for intent, chance in analysis.intents}

    def _spans(self, sentence: _Sentence, stretches: list[list[Match]]) -> list[SlotSpan]:
        places = ((sentence.written.place(m.start, m.end), m.kind) for m, *_ in stretches)
        return [SlotSpan(*place, self._target.usual_slot(kind), kind) for place, kind in places]

    def _as(
        self,
        label: Label,
        sentence: _Sentence,
        context: Context,
        chances: Mapping[str, float],
        vote: Vote | None,
    ) -> Interpretation:
        """Where the examples vary little, every word counts. Where much, the models decide."""
        target, frames, analysis = self._target, self._target.frames[label], sentence.analysis
        vote = vote if vote and vote.intent == label.intent else None
        analysis = analysis if label.intent in target.taught else None
        openness = 0.0 if not analysis else target.openness if self._has_frames else 1.0
        filling = self._filling(label, sentence, context, analysis)
        said = gist(_with_slots(sentence.said, filling.fills))
        filled = {fill.slot for fill in filling.fills}
        unknown, missing = frames.straying(said, filled) if openness < 1 else (0.0, 0.0)
        scope = log_odds(analysis.in_scope) if analysis else 0.0
        familiarity = _FAMILIAR + min(max(scope / 2, -1), 1) - unknown - missing
        odds = openness * scope + (1 - openness) * familiarity
        odds -= _WARNING * len(said.content & self._warnings)
        chance = max(chances.get(label.intent or "", _UNSEEN_INTENT), 1e-6)
        score = (0.3 + 0.7 * openness) * math.log(chance) - (1 - openness) * (unknown + missing)
        if vote:
            score += _VOTE + (1 - openness) * unknown
            voted = log_odds(vote.probability) + 1 - (1 - openness) * frames.lacking(filled)
            odds = max(odds, voted) if analysis or self._has_frames else voted
        fills = settled(sentence.said, filling.fills, frames.repeatable | target.open_names)
        reason = self._objection(label, sentence.said, said, filling, vote)
        if not reason and fills is None:
            reason = "ambiguous"
        if not reason and odds < 0:
            by_words = "unknown words" if unknown else "incomplete"
            reason = "out of scope" if openness > 0.5 else by_words
        constants = dict(label.constants) | (vote.constants if vote else {})
        try:
            reading = _reading(label.intent, constants, fills or [], sentence, context.today)
        except NoSuchValue:
            reading, reason = Reading(sentence.written.source, [], [], [], False), "no such value"
        return Interpretation(reading, score, min(logistic(odds), 0.1 if reason else 1), reason)

    def _filling(
        self, label: Label, sentence: _Sentence, context: Context, analysis: "Analysis | None"
    ) -> Filling:
        target, written = self._target, sentence.written
        tagged = [
            Tagged(*covered, span.slot, span.probability, (span.start, span.end))
            for span in (analysis.spans(label.intent) if analysis else ())
            if (covered := written.words_in(span.start, span.end))
        ]
        kept = [use for use in target.implied_values if use[1] not in context.replaced]
        return fill_slots(
            sentence.said,
            sentence.matches,
            tagged,
            target.frames[label],
            open_slots={slot for slot, name in target.open_slots if name not in context.replaced},
            value_words={use[0]: target.implied_values[use] for use in kept},
            trusts_tagger=analysis is not None and target.is_wordy,
        )

    def _objection(
        self, label: Label, words: Sequence[str], said: Gist, filling: Filling, vote: Vote | None
    ) -> str | None:
        """What no amount of likeness to the examples makes up for."""
        frames = self._target.frames[label]
        forms = said.forms - (vote.forms if vote else frozenset())
        is_spelled_out = vote is not None and "negation" in vote.forms
        if not is_spelled_out and not all(map(frames.allows_negated, said.negated)):
            return "negation"
        for form in sorted(forms):
            if form not in frames.forms and form not in self._target.free_forms:
                return form
        unlisted = (word for span in filling.unlisted for word in words[span.start : span.end])
        unknown = said.content.intersection(map(stem, unlisted)) - frames.vocabulary.keys()
        if unknown.difference(vote.content if vote else ()):
            return "unknown value"
        filled = {fill.slot for fill in filling.fills}
        is_bare = not vote and not said.light and all(token[0] == "{" for token in said.content)
        if is_bare and (not frames.has_bare_slots or self._target.is_shared(filled)):
            return "incomplete"
        is_empty = frames.needs_slot and not filled and not vote
        return "incomplete" if is_empty or frames.required - filled else None


def _with_slots(said: Sequence[str], fills: Sequence[Fill]) -> list[str]:
    tokens = list(said)
    for fill in reversed(fills):
        tokens[fill.start : fill.end] = [kind_token(fill.slot)]
    return tokens


def _reading(
    intent: str | None,
    constants: Mapping[str, Scalar],
    fills: Sequence[Fill],
    sentence: _Sentence,
    today: date,
) -> Reading:
    written = sentence.written
    slots: dict[str, list[Scalar]] = {}
    placed = []
    for fill in fills:
        start, end = written.in_source(*(fill.characters or written.place(fill.start, fill.end)))
        # A list's entry may bring constants of its own, such as the domain of a device.
        tags = [(0, Open(fill.slot)), *((1, tag) for tag in fill.tags), (1, Close())]
        (own,) = read_tags(tags, [Word("", start, end)], written.source, today).commands
        value = own.slots.pop(fill.slot)[0]
        constants = {**constants, **{name: values[0] for name, values in own.slots.items()}}
        slots.setdefault(fill.slot, []).append(value)
        placed.append((Span(start, end, fill.slot), value))
    placed.sort(key=lambda pair: pair[0])
    command = Command(intent, {name: [value] for name, value in constants.items()} | slots)
    spans, values = [span for span, _ in placed], [value for _, value in placed]
    return Reading(written.source, [command], spans, values, is_reject=False)
