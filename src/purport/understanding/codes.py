"""Keeps a spelled code, and the numbers beside it, each in its own slot."""

from collections.abc import Sequence

from purport.grammar.hollowing import kind_token
from purport.grammar.tags import As, Spell
from purport.understanding.filling import Fill
from purport.understanding.frames import Frames
from purport.understanding.slot_matching import Match, Matcher
from purport.understanding.target_model import TargetModel
from purport.words import Word


def with_spelled_codes(
    words: Sequence[Word], text: str, matcher: Matcher, target: TargetModel
) -> list[Word]:
    """The "AB" of a typed "AB124" as two letters, where they are part of a code and no more."""
    if not target.code_kinds:
        return list(words)

    def matched(tried: Sequence[Word], by_codes: bool) -> set[Word]:
        matches = matcher(tuple(word.text for word in tried))
        own = (m for m in matches if (kind_token(m.kind) in target.code_kinds) == by_codes)
        return {word for match in own for word in tried[match.start : match.end]}

    def letters(word: Word) -> list[Word]:
        return [Word(letter, word.start, word.end) for letter in word.text]

    beside_digits = {
        word
        for word in words
        if text[word.start : word.end].isalpha()
        and any(map(str.isdigit, text[max(word.start - 1, 0) : word.end + 1]))
    }
    if not (loose := beside_digits and beside_digits - matched(words, by_codes=False)):
        return list(words)
    covered = matched(
        [part for w in words for part in (letters(w) if w in loose else [w])], by_codes=True
    )
    spelled = {word for word in loose if covered.issuperset(letters(word))}
    return [part for word in words for part in (letters(word) if word in spelled else [word])]


def counted_codes(
    said: Sequence[str], matches: Sequence[Match], frames: Frames, target: TargetModel
) -> set[tuple[int, int]]:
    """The stretches that could be one code, but are a count and a code: "pick 12 AB123"."""
    own = [match for match in matches if kind_token(match.kind) in frames.kinds]
    codes = [match for match in own if match.tags[-1:] == (As("code"),)]
    wholes = {match[:2] for match in codes if _is_letters_then_digits(match)}
    return {
        code[:2]
        for count in own
        if kind_token(count.kind) in target.number_kinds
        for code in codes
        if code.start == count.start and (count.end, code.end) in wholes
        if _is_led(said, count.start, _slots(frames, count.kind), frames, target)
        or not _is_led(said, code.start, _slots(frames, code.kind), frames, target)
    }


def is_displaced(
    said: Sequence[str], fills: Sequence[Fill], frames: Frames, target: TargetModel
) -> bool:
    """Whether a code that its catalogue or shape refuses seems to have landed in another slot."""

    def slots(kinds: set[str]) -> set[str]:
        return {slot for kind in kinds for slot in frames.kinds.get(kind, ())}

    if not (empty := slots(target.closed_code_kinds) - {fill.slot for fill in fills}):
        return False
    codes, numbers = slots(target.code_kinds), slots(target.number_kinds)
    usual = max(frames.vocabulary[kind_token(slot)] for slot in empty)
    # A code that no word announces is meant for the slot that the sentences have most often.
    rarer = {slot for slot in codes if frames.vocabulary[kind_token(slot)] <= usual}
    return any(
        fill.slot in rarer or _is_led(said, fill.start, empty, frames, target)
        for fill in fills
        if fill.slot in codes | numbers
        and not _is_led(said, fill.start, {fill.slot}, frames, target)
    )


def _slots(frames: Frames, kind: str) -> set[str]:
    return {*frames.kinds[kind_token(kind)]}


def _is_led(
    said: Sequence[str], at: int, slots: set[str], frames: Frames, target: TargetModel
) -> bool:
    """Whether the app's sentences have one of the slots after the word before this place."""
    tokens, wording = {*map(kind_token, slots)}, target.wording
    if before := [word for word in said[:at] if word not in wording.articles]:
        return any((wording.stem(before[-1]), token) in frames.leaders for token in tokens)
    return any(key[0] in tokens for key in frames.sentences if key)


def _is_letters_then_digits(code: Match) -> bool:
    is_letter = [isinstance(tag, Spell) and tag.characters.isalpha() for tag in code.tags[:-1]]
    return is_letter[0] and not all(is_letter)
