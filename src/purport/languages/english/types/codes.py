"""Subgrammars for what is spelled out: letters, digits, and both mixed.

Each is a loop over single words, so it has one path for each sentence. `values.codes` decides
which neighbours make one number: "twenty five" is 25, not 205.
"""

import math
import string

from purport.grammar.cfg import GrammarBuilder, Production, Ref, Symbols
from purport.grammar.tags import Add, As, Scale, Spell
from purport.grammar.weights import RARE, WRITTEN, phrases, weighted
from purport.languages.english.numbers import SCALES, TENS, UNITS

_NATO = (
    "alpha, alfa; bravo; charlie; delta; echo; foxtrot; golf; hotel; india; juliet, juliett; kilo; "
    "lima; mike; november; oscar; papa; quebec; romeo; sierra; tango; uniform; victor; "
    "whiskey, whisky; x ray, xray; yankee; zulu"
).split(";")
_REPEATS = {"double": 2, "triple": 3}
LETTER_OR_ZERO = "o"  # the sound "oh"


def letters(builder: GrammarBuilder) -> Symbols:
    return _code(builder, "letters", _letters(builder))


def digits(builder: GrammarBuilder) -> Symbols:
    return _code(builder, "digits", {**_digits(builder), ("oh", Spell("0")): 0.05})


def alphanumeric(builder: GrammarBuilder) -> Symbols:
    return _code(builder, "alphanumeric", _letters(builder) | _digits(builder))


def _code(builder: GrammarBuilder, name: str, pieces: dict[Symbols, float]) -> Symbols:
    loop = Ref(f"code:{name}")
    # One rule that ends in itself is a loop. Through a second rule, each piece would be a call.
    piece, endings = weighted(builder, pieces), {(): 0.3, (loop,): 0.7, ("dash", loop): RARE}
    total = sum(endings.values())
    builder.rules[loop.name] = [
        Production((*piece, *ending), math.log(share / total)) for ending, share in endings.items()
    ]
    return (loop, As("code"))


def _letters(builder: GrammarBuilder) -> dict[Symbols, float]:
    alphabet = {letter: letter.upper() for letter in string.ascii_lowercase} | {"zed": "Z"}
    alphabet["o"] = alphabet["oh"] = LETTER_OR_ZERO
    single = builder.choice((word, Spell(letter)) for word, letter in alphabet.items())
    nato = builder.choice(
        (*phrases(builder, names), Spell(letter))
        for names, letter in zip(_NATO, string.ascii_uppercase, strict=True)
    )
    doubled = builder.choice(
        (word, Spell("W" if word == "u" else 2 * letter)) for word, letter in alphabet.items()
    )
    return {single: 1, nato: 0.3, ("double", *doubled): RARE}


def _digits(builder: GrammarBuilder) -> dict[Symbols, float]:
    shares: dict[Symbols, float] = {(UNITS[n], Add(n)): 1 if n < 10 else 0.1 for n in range(1, 20)}
    count = weighted(builder, shares | {(word, Add(tens)): 0.1 for tens, word in TENS.items()})
    scale = weighted(
        builder, {(word, Scale(n)): 1 if n < 10**6 else WRITTEN for n, word in SCALES.items()}
    )
    after_scale = weighted(builder, {(): 1, ("and", Add(0), *count): 0.3, scale: RARE})
    named = {word: str(digit) for digit, word in enumerate(UNITS[:10])} | {"oh": "0"}
    repeated = builder.choice(
        (repeat, word, Spell(times * digit))
        for repeat, times in _REPEATS.items()
        for word, digit in named.items()
    )
    counted = (*count, *builder.optional((*scale, *after_scale), RARE))
    return {counted: 1, ("zero", Spell("0")): 0.1, repeated: 0.05}
