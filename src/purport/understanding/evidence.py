"""Names and measures what speaks for and against a proposed meaning."""

import math
from collections.abc import Sequence
from itertools import islice, pairwise, product
from typing import TYPE_CHECKING

import numpy as np

from purport.grammar.hollowing import kind_token
from purport.understanding.courtesies import is_slot
from purport.understanding.frames import Frame
from purport.understanding.proposals import Proposal, Sentence
from purport.understanding.read_back import read_back
from purport.understanding.slot_matching import longest_apart
from purport.understanding.target_model import TargetModel
from purport.words import Words

if TYPE_CHECKING:
    from purport.understanding.statistics import Nearness, TextModels

Evidence = dict[str, float]


def _names(text: str) -> frozenset[str]:
    return frozenset(" ".join(name.split()) for name in text.split(","))


_READ_BACK_FOR = _names(
    """entails the read-back, follows from the read-back, both ways, both ways at worst,
    likeness to the read-back, least like word, least like word of the read-back,
    likeness of the free text"""
)
_NEARNESS_FOR = _names("score, topic, topic lead, topic beside the usual, nearest")

# More of these never makes a proposal less likely, or more likely. The rest may count either way.
FOR = _READ_BACK_FOR | _NEARNESS_FOR | {"parsed by the grammar"}
AGAINST = _names(
    """rival score, reject lead, unknown words, share of unknown words, unknown first word,
    unknown thing, unknown word by a value, words of other intents, extra words, missing words,
    missing usual word, only words missing, no word shared, opposite word, unfinished,
    circumstance, spare number, second request, negation, question, remark, doubtful free text,
    spare value, unlisted value, value after another preposition, usual slot missing,
    new set of slots"""
)
OF_NEARNESS = _NEARNESS_FOR | _names(
    "has models, rival score, other scores, usual topic, reject lead, agreement of its sentences"
)
OF_READ_BACK = _READ_BACK_FOR | {"is read back"}

_CIRCUMSTANCES = ("time", "condition", "exception")
_MOST_EXAMPLES = 150  # of an intent; the decision was fitted on no more
_PAIRS = 32  # of an app's sentences, that show their agreement
_ENTAILED = 2  # read-backs, the likest, that are put to the entailment model
_SAMPLE_VALUES = 8
_AGREED = 4.0  # nats
_SURE_ODDS = 8.0  # nats; the entailment model is no surer for giving more


def unknown_tokens(proposal: Proposal, target: TargetModel) -> list[int]:
    """The places of the words that the meaning's sentences, and its names, never have."""
    frame, frames, stem = proposal.account.frame, proposal.frames, target.wording.stem
    unknown = frame.content - frames.words - frames.names(frame.slots)
    return [at for at, token in enumerate(frame.tokens) if stem(token) in unknown]


def of_words(
    proposal: Proposal, nearest: Frame, sentence: Sentence, target: TargetModel
) -> Evidence:
    """What the words alone show, beside the nearest of the meaning's own sentences."""
    said, frames, wording = proposal.account.frame, proposal.frames, target.wording
    unknown = unknown_tokens(proposal, target)
    missing, extra = nearest.content - said.content, said.content - nearest.content
    leading = wording.determiners | wording.prepositions
    opposite = {word for token in said.tokens for word in wording.opposites.get(token, ())}
    opposite = opposite.intersection(nearest.tokens).difference(said.tokens)
    kinds = [part.form.kind for part in proposal.account.unplaced]
    return {
        "examples": math.log1p(min(frames.examples, _MOST_EXAMPLES)),
        "has templates": frames.has_templates,
        "intents": math.log(target.intents),
        "variety of the intent": frames.novelty,
        "variety of the app": target.novelty,
        "listed slots": target.listed_share,
        "open slots": bool(target.open_implied & frames.slots),
        "length": math.log1p(len(said.content)),
        "length of its own sentence": math.log1p(len(nearest.content)),
        "parsed by the grammar": proposal.source in ("template", "learned grammar"),
        "unknown words": math.log1p(len(unknown)),
        "share of unknown words": len(unknown) / max(len(said.content), 1),
        "unknown first word": 0 in unknown,
        "unknown thing": any(at and said.tokens[at - 1] in leading for at in unknown),
        "unknown word by a value": any(
            is_slot(token) for at in unknown for token in said.tokens[max(at - 1, 0) : at + 2]
        ),
        "words of other intents": math.log1p(
            sum(wording.stem(said.tokens[at]) in target.stems for at in unknown)
        ),
        "extra words": math.log1p(len(extra)),
        "missing words": math.log1p(len(missing)),
        "missing usual word": max((frames.vocabulary[word] for word in missing), default=0)
        / len(frames.sentences),
        "only words missing": bool(missing) and not extra,
        "no word shared": bool(nearest.content) and missing == nearest.content,
        "opposite word": (bool(opposite) and not proposal.account.sets_value)
        or any(map(wording.undoes, product(extra, missing))),
        "unfinished": said.key[-1] not in frames.endings
        and any(word == said.key[-1] for word, _ in frames.leaders),
        "circumstance": sum(kind in _CIRCUMSTANCES for kind in kinds) > 0,
        "spare number": "number" in kinds,
        "second request": "addition" in kinds or "alternative" in kinds,
        **{kind: kind in kinds for kind in ("negation", "question", "remark")},
        **_of_slots(proposal, sentence, target),
    }


def _of_slots(proposal: Proposal, sentence: Sentence, target: TargetModel) -> Evidence:
    said, frames, fills = proposal.account.frame, proposal.frames, proposal.fills
    filled = {at for fill in fills for at in range(fill.start, fill.end)}
    unknown = {*proposal.account.words_at(unknown_tokens(proposal, target))}
    spare = [
        stretch
        for stretch in longest_apart(sentence.matches)
        if unknown.intersection(range(*stretch[0][:2]))
        and filled.isdisjoint(range(*stretch[0][:2]))
    ]
    unlisted = (s for s in proposal.tagged if unknown.intersection(range(s.start, s.end)))
    strangely_led = (
        pair
        for pair in pairwise(said.key)
        if is_slot(pair[1]) and pair[0] in target.wording.prepositions
        if pair not in frames.leaders
    )
    tags = {span[:3]: span.probability for span in proposal.tagged}
    texts = [fill for fill in fills if fill.slot in target.free_text]
    is_tagged = bool(proposal.tagged) or proposal.source == "likeness"
    return {
        "values": math.log1p(len(fills)),
        "free text": bool(texts),
        "doubtful free text": max((1 - tags.get(f[:3], 0) for f in texts if is_tagged), default=0),
        "spare value": bool(spare),
        "unlisted value": max((span.probability for span in unlisted), default=0),
        "value after another preposition": any(strangely_led),
        "usual slot missing": not said.slots.issuperset(map(kind_token, frames.usual)),
        "new set of slots": all(
            (said.slots ^ own.slots) - frames.declared for own in frames.sentences.values()
        ),
    }


def of_nearness(nearness: "Nearness", agreement: float) -> Evidence:
    return {
        "has models": 1,
        "agreement of its sentences": agreement,
        "topic beside the usual": nearness.topic - nearness.usual_topic,
        **{name.replace("_", " "): value for name, value in nearness._asdict().items()},
    }


def agreement(target: TargetModel, models: "TextModels") -> float:
    """How far the sentences of one meaning follow from each other, in log odds.

    It is high where an intent is one action, and low where it is a broad kind of request.
    """
    own = (
        [*islice(frames.sentences.values(), _PAIRS)]
        for frames in islice(target.frames.values(), _PAIRS)
    )
    ranked = sorted(
        (
            (rank, frames, pair)
            for frames, each in zip(target.frames.values(), own, strict=False)
            for rank, pair in enumerate(pairwise(each))
        ),
        key=lambda each: each[0],
    )
    odds = []
    for _, frames, pair in ranked[:_PAIRS]:
        values = {slot: [(slot.strip("{}").lower().replace("_", " "),)] for slot in pair[0].slots}
        first, second = (read_back(frame, values, frames, target.wording) for frame in pair)
        odds.append(min(models.entailment(first, second)))
    return float(np.clip(odds or _AGREED, -_AGREED, _AGREED).mean())


def of_free_text(
    proposal: Proposal, said: Words, target: TargetModel, models: "TextModels"
) -> Evidence:
    """By how much free text falls short of being like the values in the examples."""
    likeness = [
        max(
            float(
                models.encode(value).sentence @ models.encode(said[fill.start : fill.end]).sentence
            )
            for value in known
        )
        for fill in proposal.fills
        if fill.slot in target.free_text
        and not proposal.frames.is_quoted(fill.slot, said[: fill.start])
        if (known := target.values_of(fill.slot)[:_SAMPLE_VALUES])
    ]
    return {"likeness of the free text": min(likeness, default=1) - 1}


def of_read_back(said: Words, read_backs: Sequence[Words], models: "TextModels") -> Evidence:
    """How well the sentence and the likest of the read-backs follow from each other."""
    own = models.encode(said)
    cosines = {each: float(models.encode(each).sentence @ own.sentence) for each in read_backs}
    entailed = {
        each: np.clip(models.entailment(said, each), -_SURE_ODDS, _SURE_ODDS)
        for each in sorted(cosines, key=lambda each: -cosines[each])[:_ENTAILED]
    }
    likest = max(entailed, key=lambda each: entailed[each].min())
    forward, backward = entailed[likest]
    first, second = (
        each / np.linalg.norm(each, axis=1, keepdims=True)
        for each in (own.words, models.encode(likest).words)
    )
    likeness = first @ second.T
    return {
        "is read back": 1,
        "entails the read-back": forward,
        "follows from the read-back": backward,
        "both ways": min(forward, backward),
        "both ways at worst": min(odds.min() for odds in entailed.values()),
        "likeness to the read-back": cosines[likest],
        "least like word": likeness.max(axis=1).min(),
        "least like word of the read-back": likeness.max(axis=0).min(),
    }
