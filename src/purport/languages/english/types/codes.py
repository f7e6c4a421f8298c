"""Subgrammars for what is spelled out: letters, digits, and both mixed.

A code of any length is a loop over single words, so it has one path for each sentence.
`values.codes` decides which neighbours make one number: "twenty five" is 25, not 205.
"""

import math
import string
from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import product

from purport.grammar.cfg import GrammarBuilder, Production, Ref, Symbols
from purport.grammar.codes import runs
from purport.grammar.counts import LARGEST
from purport.grammar.tags import Add, As, Scale, Shape, Spell
from purport.grammar.weights import RARE, WRITTEN, phrases, weighted
from purport.languages.english.numbers import SCALES, TENS, UNITS
from purport.languages.english.spoken import spoken_forms, usual_words
from purport.languages.english.types.numbers import NumberRules

_NATO = (
    "alpha, alfa; bravo; charlie; delta; echo; foxtrot; golf; hotel; india; juliet, juliett; kilo; "
    "lima; mike; november; oscar; papa; quebec; romeo; sierra; tango; uniform; victor; "
    "whiskey, whisky; x ray, xray; yankee; zulu"
).split(";")
# What people say after "B as in", besides the NATO alphabet.
_AS_IN = (
    "apple, adam; boy, bob; cat, charles; dog, david; edward, elephant; frank, fox; george, girl; "
    "henry, harry; ida, igloo; john, jack; king, kite; larry, lion; mary, mother; nancy; "
    "orange, ocean; peter, paul; queen; robert, roger; sam, sugar; tom, thomas; umbrella, uncle; "
    "victory; william; xylophone; yellow; zebra"
).split(";")
_REPEATS = {"double": 2, "triple": 3}
_DIGITS = {word: str(digit) for digit, word in enumerate(UNITS[:10])} | {"oh": "0"}
_NINER = ("niner", Spell("9"))
LETTER_OR_ZERO = "o"  # the sound "oh"


def letters(builder: GrammarBuilder) -> Symbols:
    return _code(builder, "letters", _letters(builder))


def digits(builder: GrammarBuilder) -> Symbols:
    return _code(builder, "digits", {**_digits(builder), ("oh", Spell("0")): 0.05})


def alphanumeric(builder: GrammarBuilder) -> Symbols:
    return _code(builder, "alphanumeric", _letters(builder) | _digits(builder))


def shaped_code(builder: GrammarBuilder, shape: str) -> Symbols:
    letter = weighted(
        builder, {(*_letter(builder, each), Spell(each)): 1 for each in string.ascii_uppercase}
    )
    said = (
        len(run) * letter if run[0] == "A" else _any_digits(builder, len(run))
        for run in runs(shape)
    )
    return (Shape(shape), *_dashed(builder, said), As("code"))


def spelled_code(builder: GrammarBuilder, code: str) -> Symbols:
    if builder.has_reading(code) or usual_words(code) != usual_words(" ".join(runs(code))):
        return builder.choice([builder.phrase(code), _spelled(builder, code)])
    return _spelled(builder, code)


def _spelled(builder: GrammarBuilder, code: str) -> Symbols:
    def ways(run: str) -> Iterator[Symbols]:
        yield from spoken_forms(run)[0][: None if run.isdigit() else 1]
        if run.isalpha():
            yield tuple(symbol for each in run for symbol in _letter(builder, each))
            return
        for zero, nine in product(("zero", "oh"), ("nine", "niner")):
            yield tuple({"0": zero, "9": nine}.get(digit, UNITS[int(digit)]) for digit in run)

    return _dashed(builder, (builder.choice(ways(run)) for run in runs(code)))


def _dashed(builder: GrammarBuilder, parts: Iterable[Symbols]) -> Symbols:
    dash = builder.optional(("dash",), RARE)
    return tuple(symbol for part in parts for symbol in (*dash, *part))[1:]


def _letter(builder: GrammarBuilder, letter: str) -> Symbols:
    """Its name, its word of the NATO alphabet, or both."""
    rule = Ref(f"code:{letter}")
    if rule.name not in builder.rules:
        at, name = string.ascii_uppercase.index(letter), letter.lower()
        names = builder.choice(
            (word,) for word in (name, *{"O": ["oh"], "Z": ["zed"]}.get(letter, ()))
        )
        explained = (name, "as", "in", *phrases(builder, f"{_NATO[at]}, {_AS_IN[at]}"))
        ways = weighted(builder, {names: 1, phrases(builder, _NATO[at]): 0.3, explained: RARE})
        builder.define(rule.name, [ways])
    return (rule,)


def _any_digits(builder: GrammarBuilder, count: int) -> Symbols:
    """So many digits: singly, in pairs, or as one number."""
    one = builder.choice((UNITS[n], Add(n)) for n in range(1, 10))
    zero = weighted(builder, {("zero", Spell("0")): 1, ("oh", Spell("0")): 0.4, _NINER: 0.1})
    tens = builder.choice((word, Add(n)) for n, word in TENS.items())
    teen = builder.choice((UNITS[n], Add(n)) for n in range(10, 20))
    double = builder.choice(("double", word, Spell(2 * digit)) for word, digit in _DIGITS.items())
    pair = weighted(builder, {(*tens, *one): 7, teen: 1, double: 0.5})
    # By their number of digits. "Twenty" is two only if no "one" to "nine" comes next.
    any_run: list[Symbols] = [()]
    after_tens: list[Symbols] = [()]
    for left in range(count):
        shares = {(*zero, *any_run[left]): 0.15}
        if left:
            shares |= {(*pair, *any_run[left - 1]): 0.3, (*tens, *after_tens[left - 1]): 0.03}
        after_tens.append(weighted(builder, shares))
        any_run.append(weighted(builder, {**shares, (*one, *any_run[left]): 1}))
    said = any_run[count]
    if count < 3 or 10**count - 1 > LARGEST:
        return said
    bounds = map(Fraction, (10 ** (count - 1), 10**count - 1, 1))
    return weighted(builder, {said: 1, NumberRules(builder).between(*bounds): 0.2})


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
    explained = builder.choice(
        (letter.lower(), "as", "in", *phrases(builder, f"{names}, {others}"), Spell(letter))
        for names, others, letter in zip(_NATO, _AS_IN, string.ascii_uppercase, strict=True)
    )
    return {single: 1, nato: 0.3, explained: RARE, ("double", *doubled): RARE}


def _digits(builder: GrammarBuilder) -> dict[Symbols, float]:
    shares: dict[Symbols, float] = {(UNITS[n], Add(n)): 1 if n < 10 else 0.1 for n in range(1, 20)}
    count = weighted(builder, shares | {(word, Add(tens)): 0.1 for tens, word in TENS.items()})
    scale = weighted(
        builder, {(word, Scale(n)): 1 if n < 10**6 else WRITTEN for n, word in SCALES.items()}
    )
    after_scale = weighted(builder, {(): 1, ("and", Add(0), *count): 0.3, scale: RARE})
    repeated = builder.choice(
        (repeat, word, Spell(times * digit))
        for repeat, times in _REPEATS.items()
        for word, digit in _DIGITS.items()
    )
    counted = (*count, *builder.optional((*scale, *after_scale), RARE))
    return {counted: 1, ("zero", Spell("0")): 0.1, repeated: 0.05, _NINER: 0.01}
