"""English number words."""

from purport.words import Words

UNITS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
).split()
TENS = dict(
    zip(
        range(20, 100, 10),
        "twenty thirty forty fifty sixty seventy eighty ninety".split(),
        strict=True,
    )
)
SCALES = {10**9: "billion", 10**6: "million", 1000: "thousand", 100: "hundred"}
# For each denominator, its words in the singular and the plural.
PARTS = {
    2: [("half", "halves")],
    3: [("third", "thirds")],
    4: [("quarter", "quarters"), ("fourth", "fourths")],
    8: [("eighth", "eighths")],
}

_IRREGULAR_ORDINALS = {
    "one": "first",
    "two": "second",
    "three": "third",
    "five": "fifth",
    "eight": "eighth",
    "nine": "ninth",
    "twelve": "twelfth",
}


def cardinal(number: int, *, with_and: bool = False) -> Words:
    """The words of a number below 10^12: "one hundred (and) five"."""
    if number < 20:
        return (UNITS[number],)
    if number < 100:
        unit = number % 10
        return (TENS[number - unit], *(cardinal(unit) if unit else ()))
    scale = next(scale for scale in SCALES if number >= scale)
    count, rest = divmod(number, scale)
    head = (*cardinal(count, with_and=with_and), SCALES[scale])
    if not rest:
        return head
    return (*head, *("and",) * (with_and and rest < 100), *cardinal(rest, with_and=with_and))


def ordinal(number: int) -> Words:
    *head, last = cardinal(number)
    regular = last[:-1] + "ieth" if last.endswith("y") else last + "th"
    return (*head, _IRREGULAR_ORDINALS.get(last, regular))


def digits(text: str, zero: str = "zero") -> Words:
    return tuple(UNITS[int(digit)] if int(digit) else zero for digit in text)


def two_digits(number: int) -> Words:
    """The second half of a time, a year or a room number: "oh five", "thirty"."""
    return ("oh", *cardinal(number)) if number < 10 else cardinal(number)


def fractions(numerator: int, denominator: int) -> list[Words]:
    """The ways to say a proper fraction with a denominator of `PARTS`."""
    counts = [UNITS[numerator]] if numerator > 1 else ["an" if denominator == 8 else "a", "one"]
    return [(count, names[numerator > 1]) for names in PARTS[denominator] for count in counts]
