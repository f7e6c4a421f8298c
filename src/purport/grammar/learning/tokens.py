"""An example as the parser reads it: words, and one token for each slot."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from purport.grammar.examples import SlotSpan
from purport.grammar.features import Form, Leaf
from purport.words import Word, Words

_LONGEST_RESTART = 3


class Token(NamedTuple):
    text: str  # a word, the clitic of a contraction ("'s"), or a slot ("<size>")
    spoken: Words  # a contraction's first token holds all of it
    slots: tuple[tuple[SlotSpan, str], ...] = ()  # with their text; several if they share a word
    hesitation: Words = ()  # fillers and false starts that came just before

    @property
    def written(self) -> str:
        return "".join(text for _, text in self.slots) or self.text

    @property
    def is_clitic(self) -> bool:
        return self.text.startswith("'")


def slot_word(slot: str) -> str:
    return f"<{slot}>"


def tokenize(
    text: str,
    words: Sequence[Word],
    spans: Sequence[SlotSpan],
    split: Callable[[Sequence[Word]], list[Token]],
) -> list[Token]:
    """A slot takes every word that it touches. One with nothing to say is left out.

    `split` makes tokens of the words between the slots.
    """
    tokens: list[Token] = []
    position = 0
    for span in sorted(spans, key=lambda span: (span.start, span.end)):
        first = position
        while first < len(words) and words[first].end <= span.start:
            first += 1
        last = first
        while last < len(words) and words[last].start < span.end:
            last += 1
        tokens += split(words[position:first])
        spoken = tuple(word.text for word in words[first:last])
        slots = ((span, text[span.start : span.end]),)
        if first == position > 0 and words[position - 1].end > span.start:
            shared = tokens.pop()
            tokens.append(Token(shared.text, shared.spoken + spoken, shared.slots + slots))
        elif spoken:
            tokens.append(Token(slot_word(span.slot), spoken, slots))
        position = last
    return tokens + split(words[position:])


def without_hesitations(
    tokens: Sequence[Token], fillers: Collection[str], repeatable: Collection[str]
) -> list[Token]:
    """Move inner fillers ("do you, um, smoke") and restarts ("do, do you") to the next token."""

    def filler(row: Sequence[Token], at: int) -> int:
        return 0 < at < len(row) - 1 and row[at].text in fillers and not row[at + 1].is_clitic

    def restart(row: Sequence[Token], at: int) -> int:
        if row[at].text in repeatable and not row[at].is_clitic:
            for length in range(1, _LONGEST_RESTART + 1):
                both = row[at : at + 2 * length]
                texts = [token.text for token in both]
                if texts[:length] == texts[length:] and not any(token.slots for token in both):
                    return length
        return 0

    return _skipping(_skipping(tokens, filler), restart)


def _skipping(tokens: Sequence[Token], skip: Callable[[Sequence[Token], int], int]) -> list[Token]:
    """`skip` says how many tokens, from a position on, are only a hesitation."""
    kept: list[Token] = []
    skipped: Words = ()
    position = 0
    while position < len(tokens):
        length = skip(tokens, position)
        for token in tokens[position : position + length]:
            skipped += token.hesitation + token.spoken
        if not length:
            token = tokens[position]
            kept.append(token._replace(hesitation=skipped + token.hesitation) if skipped else token)
            skipped = ()
        position += length or 1
    return kept


def leaves(tokens: Sequence[Token]) -> list[Leaf]:
    return [Leaf(token.text, at, at + 1, _meaning(token)) for at, token in enumerate(tokens)]


def slot_form(word: str, value: str) -> Form:
    return Form(word, (("value", Form(value)),))


def _meaning(token: Token) -> Form:
    if not token.slots:
        return Form(token.text)
    value = token.slots[0][0].value
    return slot_form(token.text, token.written if value is None else str(value))
