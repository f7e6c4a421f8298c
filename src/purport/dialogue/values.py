"""Reads the values in an answer or a correction, and accounts for the words around them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from purport.dialogue.acts import is_padding
from purport.dialogue.slots import Found, Slots
from purport.dialogue.state import Draft
from purport.grammar.hollowing import kind_token
from purport.grammar.tags import Scalar
from purport.understanding.courtesies import is_slot, plain
from purport.understanding.frames import Frames
from purport.understanding.parts import parts_of
from purport.understanding.repairs import repaired
from purport.understanding.request import Request
from purport.understanding.slot_matching import longest_apart
from purport.words import Word

# Of the parts that an answer has beside its values. Any other kind makes it no answer.
_HARMLESS = {"remark", "addition", "target"}
_DOUBTFUL = {"question", "condition"}  # "until Friday" may well be a date of return
_ALWAYS_UNPLACED = ("alternative", "question")
_LONGEST_NEW_VALUE = 5  # words


class Filling(NamedTuple):
    values: dict[str, list[Scalar]]
    is_bare: bool  # it has no word that could belong to another command
    is_sure: bool

    def applied(self, draft: Draft, text: str) -> Draft:
        return replace(
            draft,
            slots={**draft.slots, **self.values},
            said=f"{draft.said}\n{' '.join(text.split())}",
            missing=[slot for slot in draft.missing if slot not in self.values],
        )


def filling(
    slots: Slots, draft: Draft, asked: str | None, text: str, request: Request
) -> Filling | None:
    """The values that a text gives the draft. None if it has none, or says more than they do."""
    language, frames = slots.language, slots.frames(draft)
    if not frames or not (words := slots.words(text, request)):
        return None
    if asked in slots.target.free_text:
        return Filling({asked: [text.strip()]}, is_bare=False, is_sure=True)
    matcher = slots.understander.clauses.context(request).matches
    valued = (found.match for found in slots.found(draft, words, text, request))
    # "No sugar" may be a value itself.
    is_value = any(match.start == 0 and match.end > 1 for match in valued)
    rest = words if is_value else _after_markers(words, slots)
    is_correction = len(rest) < len(words)
    words = repaired(rest, matcher, slots.target.words, language.wording) if rest else rest
    said = [word.text for word in words]
    places = stretches([*slots.found(draft, words, text, request)], said, slots)
    if not places:
        return _new_value(slots, asked, words, text, request) if asked else None
    chosen = _assigned(places, said, draft, asked, is_correction, frames)
    if chosen is None:
        return None
    values: dict[str, list[Scalar]] = {}
    tokens = list(said)
    for found in reversed(chosen):
        tokens[found.match.start : found.match.end] = [kind_token(found.slot)]
        own = [*found.values[found.slot], *values.get(found.slot, ())]
        values |= {**found.values, found.slot: [*dict.fromkeys(own)]}
    if any(len(own) > 1 and slot not in frames.repeatable for slot, own in values.items()):
        return None
    return _accounted(values, tokens, draft, frames, slots)


def _after_markers(words: Sequence[Word], slots: Slots) -> list[Word]:
    """Without the "no" and "I mean" that open a correction."""
    language, rest = slots.language, list(words)
    while True:
        text = " ".join(word.text for word in rest)
        marker = language.answers.no.match(text) or language.wording.corrections.match(text)
        if not marker:
            return rest
        rest = rest[len(marker[0].split()) :]


def stretches(found: Sequence[Found], said: Sequence[str], slots: Slots) -> list[list[Found]]:
    """Those that do not overlap. "A" and "one" are values only where nothing else is."""
    apart = longest_apart([each.match for each in found])
    places = [[each for each in found if each.match in stretch] for stretch in apart]

    def words(stretch: Sequence[Found]) -> Sequence[str]:
        return said[stretch[0].match.start : stretch[0].match.end]

    wording = slots.language.wording
    clear = [s for s in places if not all(map(wording.is_function_word, words(s)))]
    text = " ".join(said)
    if clear or slots.language.answers.reference.search(text):
        return clear
    return [s for s in places if len(said) == 1 or _is_number(s[0].values[s[0].slot][0])]


def _assigned(
    places: Sequence[Sequence[Found]],
    said: Sequence[str],
    draft: Draft,
    asked: str | None,
    is_correction: bool,
    frames: Frames,
) -> list[Found] | None:
    """Each stretch's slot: by the words beside it, else the one that was asked for.

    None if two slots fit equally well.
    """
    chosen: list[Found] = []
    for stretch in places:
        start, end = stretch[0].match[:2]
        tokens = [*said[:start], "", *said[end:]]
        ranks = {}
        for found in stretch:
            roles = frames.roles(tokens, start, kind_token(found.match.kind))
            old = draft.slots.get(found.slot, [None])[0]
            ranks[found.slot] = (
                found.slot not in {each.slot for each in chosen},
                found.slot in said[max(start - 2, 0) : start] or [*roles] == [found.slot],
                found.slot == asked and not is_correction,
                old is not None and _shape(old) == _shape(found.values[found.slot][0]),
                found.slot == asked,
                old is not None,
            )
        best = [slot for slot, rank in ranks.items() if rank == max(ranks.values())]
        if len(best) > 1:
            return None
        chosen.append(next(found for found in stretch if found.slot == best[0]))
    return chosen


def _accounted(
    values: dict[str, list[Scalar]],
    tokens: Sequence[str],
    draft: Draft,
    frames: Frames,
    slots: Slots,
) -> Filling | None:
    language, wording = slots.language, slots.language.wording
    places, is_request = plain(tokens, wording, ())
    tokens = [tokens[at] for at in places]
    numbers = {kind_token(slot) for slot, own in values.items() if _is_number(own[0])}
    forms = [part.form for part in parts_of(tokens, numbers, wording, is_request)]
    unplaced = {
        f.kind for f in forms if f.kind in _ALWAYS_UNPLACED or not frames.allows(f)
    } - _HARMLESS
    if language.answers.denial.search(" ".join(tokens)) or unplaced - _DOUBTFUL:
        return None
    questions = slots.definition.questions.get(draft.intent or "", {}).values()
    asking = {wording.stem(w) for q in questions for w in language.spoken.usual_words(q)}
    known = frames.words | frames.names(frames.slots) | asking
    content = [t for t in tokens if not is_slot(t) and not is_padding(t, language)]
    unknown = [word for word in content if wording.stem(word) not in known]
    if unknown and not language.answers.padding:  # in such a language, any word may be "not"
        return None
    # A number turns up in all kinds of talk, and may count something else: "three boxes".
    beside = (tokens[max(at - 1, 0) : at + 2] for at, t in enumerate(tokens) if t in numbers)
    is_stray = any(
        near[-1] in unknown or (unknown and near[0] in wording.prepositions) for near in beside
    )
    has_verb = not is_slot(tokens[0]) and slots.target.opens_with(tokens[0])
    is_bare = not unplaced and not unknown and not has_verb
    return Filling(values, is_bare, is_sure=not unplaced and not is_stray)


def _new_value(
    slots: Slots, asked: str, words: Sequence[Word], text: str, request: Request
) -> Filling | None:
    """For a slot that takes values which the app has not seen."""
    language, replaced = slots.language, request.swap.names if request.swap else ()
    is_open = any(s == asked and name not in replaced for s, name in slots.target.open_slots)
    kept = [at for at, word in enumerate(words) if not is_padding(word.text, language)]
    if not is_open or not kept or kept[-1] - kept[0] >= _LONGEST_NEW_VALUE:
        return None
    said = " ".join(word.text for word in words)
    if language.answers.denial.search(said) or language.answers.doubt.search(said):
        return None
    value = text[words[kept[0]].start : words[kept[-1]].end]
    is_sure = len(kept) == kept[-1] + 1 - kept[0] and not language.answers.enquiry.match(said)
    return Filling({asked: [value]}, is_bare=False, is_sure=is_sure)


def _is_number(value: Scalar) -> bool:
    return type(value) in (int, float)


def _shape(value: Scalar) -> object:
    """Values of one shape are likely to correct one another: 12 and 15, or AB123 and XK470."""
    if isinstance(value, str) and any(map(str.isdigit, value)):
        return [character.isdigit() for character in value]
    return _is_number(value)
