"""Cuts an English sentence into the parser's tokens, with its contractions split."""

import re
from collections.abc import Sequence

from purport.grammar.examples import SlotSpan
from purport.grammar.learning.tokens import Token, slot_word
from purport.languages.english.spoken import spoken_words
from purport.words import Word, Words

_CONTRACTION = re.compile(
    r"(.+)'(s|d|m|re|ve|ll)"
    r"|(what|that|how|where|when|who|there)(s)|(i)(m|ve)|(you|they)(re|ve)"  # as often typed
)
_LOOSE_CONTRACTION = re.compile(  # "I 'd", as some corpora write it
    r"(i|you|we|they|s?he|it|that|there|what|where|who|how|let) (s|d|m|re|ve|ll)"
)
_IN_FULL = {"s": "is", "d": "would", "m": "am", "re": "are", "ve": "have", "ll": "will"}


def tokenize(text: str, spans: Sequence[SlotSpan] = ()) -> list[Token]:
    """A slot takes every word that it touches. One with nothing to say is left out."""
    words = spoken_words(text)
    tokens: list[Token] = []
    position = 0
    for span in sorted(spans, key=lambda span: (span.start, span.end)):
        first = position
        while first < len(words) and words[first].end <= span.start:
            first += 1
        last = first
        while last < len(words) and words[last].start < span.end:
            last += 1
        tokens += _word_tokens(words[position:first])
        spoken = tuple(word.text for word in words[first:last])
        slots = ((span, text[span.start : span.end]),)
        if first == position > 0 and words[position - 1].end > span.start:
            shared = tokens.pop()
            tokens.append(Token(shared.text, shared.spoken + spoken, shared.slots + slots))
        elif spoken:
            tokens.append(Token(slot_word(span.slot), spoken, slots))
        position = last
    return tokens + _word_tokens(words[position:])


def _word_tokens(words: Sequence[Word]) -> list[Token]:
    tokens = []
    for word in words:
        if match := _CONTRACTION.fullmatch(word.text):
            host, clitic = filter(None, match.groups())
            tokens += [Token(host, (word.text,)), Token(f"'{clitic}", ())]
        elif tokens and _LOOSE_CONTRACTION.fullmatch(f"{tokens[-1].text} {word.text}"):
            tokens.append(Token(f"'{word.text}", (word.text,)))
        else:
            tokens.append(Token(word.text, (word.text,)))
    return tokens


def in_full(word: str) -> Words:
    """The two words that a contraction such as "I'd" usually stands for, or nothing."""
    match = _LOOSE_CONTRACTION.fullmatch(word.replace("'", " "))
    return (match[1], _IN_FULL[match[2]]) if match and match[1] != "let" else ()
