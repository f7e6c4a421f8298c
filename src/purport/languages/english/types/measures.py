"""Subgrammars for numbers with units: durations and quantities."""

from purport.grammar.cfg import GrammarBuilder, Symbols
from purport.grammar.tags import Add, As, Part, Unit
from purport.grammar.weights import RARE, WRITTEN, phrases, weighted, words
from purport.languages.english.types.numbers import NumberRules

# Longest first, each with its abbreviations.
_TIME_UNITS = {
    "week": "w, wk, wks",
    "day": "d",
    "hour": "h, hr, hrs",
    "minute": "m, min, mins",
    "second": "s, sec, secs",
}
_SIXTIETHS = {"hour": "minute", "minute": "second"}
# For each symbol: the names that also take an "s", other spoken forms, and abbreviations.
_UNITS = {
    "ml": ("milliliter, millilitre", "mil, mils", "ml, mls, cc"),
    "cl": ("centiliter, centilitre", "", "cl"),
    "dl": ("deciliter, decilitre", "", "dl"),
    "l": ("liter, litre", "", "l, ltr"),
    "tsp": ("teaspoon", "", "tsp, tsps"),
    "tbsp": ("tablespoon", "", "tbsp, tbsps, tbs"),
    "cup": ("cup", "", ""),
    "fl oz": ("fluid ounce", "", "fl oz, floz"),
    "pt": ("pint", "", "pt"),
    "qt": ("quart", "", "qt"),
    "gal": ("gallon", "", "gal"),
    "mg": ("milligram, milligramme", "", "mg"),
    "g": ("gram, gramme", "", "g"),
    "kg": ("kilogram, kilogramme", "kilo, kilos", "kg, kgs"),
    "oz": ("ounce", "", "oz"),
    "lb": ("pound", "", "lb, lbs"),
    "mm": ("millimeter, millimetre", "", "mm"),
    "cm": ("centimeter, centimetre", "", "cm"),
    "m": ("meter, metre", "", "m"),
    "km": ("kilometer, kilometre", "", "km"),
    "in": ("", "inch, inches", "in"),
    "ft": ("", "foot, feet", "ft"),
    "yd": ("yard", "", "yd, yds"),
    "mi": ("mile", "", "mi"),
}
_TEMPERATURES = {"°C": ("celsius, centigrade", "c"), "°F": ("fahrenheit", "f")}


def duration(builder: GrammarBuilder) -> Symbols:
    """Units come longest first: "an hour and ten minutes"."""
    rules = NumberRules(builder)
    small = rules.plain(range(100))
    padded = ("zero", *rules.plain(range(10)))  # "1h05m"
    later_count = weighted(builder, {small: 1, _one(builder): 0.05, padded: WRITTEN})
    half_or_quarter = ("and", "a", *builder.choice([("half", Part(1, 2)), ("quarter", Part(1, 4))]))
    joiner = builder.optional(("and",))
    shorter: list[Symbols] = []  # each unit so far, with all that may follow it
    for unit, abbreviations in reversed(_TIME_UNITS.items()):
        rests: dict[Symbols, float] = {(): 1, (*half_or_quarter, Unit(unit)): 0.1}
        if shorter:
            rests[(*joiner, *later_count, *builder.choice(shorter))] = 0.3
        if unit in _SIXTIETHS:  # "an hour twenty"
            rests[(*joiner, *rules.plain(range(10, 60)), Unit(_SIXTIETHS[unit]))] = RARE
        name = words(builder, f"{unit}, {unit}s", abbreviations)
        shorter.append((*name, Unit(unit), *weighted(builder, rests)))
    hundreds = ("a", "hundred", Add(100), *builder.choice([(), ("and", *small)]))
    count = _count(builder, weighted(builder, {rules.plain(range(100_000)): 1, hundreds: RARE}))
    return (*count, *builder.choice(shorter), As("duration"))


def quantity(builder: GrammarBuilder) -> Symbols:
    rules = NumberRules(builder)
    units = {symbol: _unit(builder, symbol) for symbol in _UNITS}
    ways: dict[Symbols, float] = dict.fromkeys(units.values(), 1)
    for symbol in ("cup", "tsp", "tbsp", "l", "pt", "kg", "lb", "in", "ft", "m", "mi"):
        ways[(*units[symbol], "and", "a", "half", Part(1, 2), Unit(symbol))] = 0.1
    for large, small, stop in (("ft", "in", 12), ("lb", "oz", 16)):
        rest = (*rules.plain(range(1, stop)), *builder.choice([units[small], (Unit(small),)]))
        ways[(*units[large], *builder.optional(("and",)), *rest)] = 0.2
    temperature = _temperature(builder)
    ways[temperature] = 3
    counted = (*_count(builder, rules.whole(range(10**6))), *weighted(builder, ways))
    frost = (*rules.minus(), *rules.plain(range(1, 500)), *rules.after_whole(), *temperature)
    # In a recipe "2 c" is cups, so a bare "c" needs a larger number.
    oven = (*rules.plain(range(10, 1000)), "c", Unit("°C"))
    return (*weighted(builder, {counted: 1, frost: RARE, oven: WRITTEN}), As("quantity"))


def _one(builder: GrammarBuilder) -> Symbols:
    return (*phrases(builder, "a, an"), Add(1))


def _count(builder: GrammarBuilder, whole: Symbols) -> Symbols:
    """What may stand before a unit: "two", "a", "half a", "three quarters of an"."""
    rules = NumberRules(builder)
    bare = builder.choice([("half", Part(1, 2)), ("quarter", Part(1, 4))])
    ways = {
        (*whole, *rules.after_whole()): 1,
        rules.decimals(): RARE,
        _one(builder): 0.15,
        (
            *builder.choice([rules.fraction(), bare]),
            *phrases(builder, "a, an, of a, of an, "),
        ): 0.15,
        (*phrases(builder, "a couple of, a couple, couple of"), Add(2)): RARE,
    }
    return weighted(builder, ways)


def _unit(builder: GrammarBuilder, symbol: str) -> Symbols:
    regular, others, abbreviations = _UNITS[symbol]
    names = [name + ending for name in regular.split(",") if name for ending in ("", "s")]
    # The American spelling stands for the sound, so that the search has one path to follow.
    spoken = ",".join(filter(None, [*names[:2], others]))
    return (*words(builder, spoken, ",".join([*names[2:], abbreviations])), Unit(symbol))


def _temperature(builder: GrammarBuilder) -> Symbols:
    degrees = words(builder, "degrees, degree", written="deg")
    ways: dict[Symbols, float] = {(*degrees, Unit("°")): 1, ("f", Unit("°F")): WRITTEN}
    for symbol, (names, letter) in _TEMPERATURES.items():
        ways[(*degrees, *phrases(builder, f"{names}, {letter}"), Unit(symbol))] = 1
        ways[(*phrases(builder, names), Unit(symbol))] = 0.2
    return weighted(builder, ways)
