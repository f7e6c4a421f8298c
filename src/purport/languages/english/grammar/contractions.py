"""English contractions, which the parser reads as two tokens."""

import re
from collections.abc import Sequence

from purport.grammar.learning.tokens import Token
from purport.words import Word, Words

_CONTRACTION = re.compile(
    r"(.+)'(s|d|m|re|ve|ll)"
    r"|(what|that|how|where|when|who|there)(s)|(i)(m|ve)|(you|they)(re|ve)"  # as often typed
)
_LOOSE_CONTRACTION = re.compile(  # "I 'd", as some corpora write it
    r"(i|you|we|they|s?he|it|that|there|what|where|who|how|let) (s|d|m|re|ve|ll)"
)
_IN_FULL = {"s": "is", "d": "would", "m": "am", "re": "are", "ve": "have", "ll": "will"}


def split_contractions(words: Sequence[Word]) -> list[Token]:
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
