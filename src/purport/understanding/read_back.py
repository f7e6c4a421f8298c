"""Says a proposed meaning in the app's own words, as MedSLT's back-translation does."""

from collections.abc import Mapping, Sequence
from itertools import takewhile

from purport.languages.wording import Wording
from purport.understanding.frames import Frame, Frames
from purport.words import Words


def read_back(
    frame: Frame, values: Mapping[str, Sequence[Words]], frames: Frames, wording: Wording
) -> Words:
    """One of the meaning's sentences with just these values, given by their slots' tokens.

    A slot without a value goes with its phrase, and a value without a slot brings its own.
    """
    tokens = list(frame.tokens)
    for slot in frame.slots - values.keys():
        while slot in tokens:
            start, end = _phrase(tokens, tokens.index(slot), wording)
            del tokens[start:end]
    for slot in (slot for slot in values if slot not in frame.slots):
        having = (each.tokens for each in frames.nearest(frame) if slot in each.slots)
        donor = next(having, (slot,))
        start, end = _phrase(donor, donor.index(slot), wording)
        at = tokens.index(donor[end]) if donor[end:] and donor[end] in tokens else len(tokens)
        tokens[at:at] = donor[start:end]
    unsaid = {slot: list(own) for slot, own in values.items()}
    words: list[str] = []
    for at, token in enumerate(tokens):
        if token not in unsaid:
            words.append(token)
            continue
        count = 1 if token in tokens[at + 1 :] else len(unsaid[token])
        taken, unsaid[token] = unsaid[token][:count], unsaid[token][count:]
        words += f" {wording.conjunction} ".join(map(" ".join, taken)).split()
    return tuple(wording.with_agreement(" ".join(words)).split())


def _phrase(tokens: Sequence[str], at: int, wording: Wording) -> tuple[int, int]:
    """A slot with its unit, and with the preposition that leads up to it: "at {heat} degrees"."""
    end = at + 1 + len([*takewhile(wording.units.__contains__, tokens[at + 1 :])])
    start = at - (at > 0 and tokens[at - 1] in wording.articles)
    is_led = start > 0 and tokens[start - 1] in wording.prepositions | wording.conjunctions
    is_modifier = start < at and end < len(tokens) and not wording.is_function_word(tokens[end])
    return (start - 1 if is_led and not is_modifier else at), end
