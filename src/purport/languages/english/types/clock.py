"""The subgrammar for times of day. Its tags add up to minutes after midnight."""

from collections.abc import Callable, Iterable, Iterator

from purport.grammar.cfg import GrammarBuilder, Symbols
from purport.grammar.tags import Add, Clock
from purport.grammar.weights import RARE, WRITTEN, phrases, weighted
from purport.languages.english.numbers import UNITS, cardinal, two_digits

_HOUR = 60
_Period = Callable[[int, int], int]
# The ways to say a part of the day, and the hour of the day that it makes of an hour of 1 to 12.
# The shift is -1 in "ten to twelve": "pm" then belongs to the twelve, "morning" to the whole time.
_PERIODS: dict[str, _Period] = {
    "": lambda hour, shift: hour + shift or 12,
    "am, a m": lambda hour, shift: hour % 12 + shift,
    "pm, p m, in the afternoon, this afternoon": lambda hour, shift: hour % 12 + 12 + shift,
    "in the morning, this morning": lambda hour, shift: (hour + shift) % 12,
    "in the evening, this evening": lambda hour, shift: hour + 12 + shift,
    "at night, tonight": lambda hour, shift: hour + 12 * (hour >= 5) + shift,
}
# Those that may come first, as in "evening six thirty", each with its key in `_PERIODS`.
_LEADING = {
    name: said
    for name in ("morning", "afternoon", "evening", "night")
    for said in _PERIODS
    if name in said
}
_NAMED_HOURS = {"noon, midday, twelve noon": 12, "midnight, twelve midnight": 0}


def clock_time(builder: GrammarBuilder) -> Symbols:
    minutes = _minutes(builder)
    past = (*_offset(builder, lambda m: m), *phrases(builder, "past, after"))
    past = builder.choice([past, ("half", "past", Add(30))])
    before = (*_offset(builder, lambda m: _HOUR - m), *phrases(builder, "to, before"))
    after_hour = builder.choice([minutes, ("hundred", *builder.optional(("hours",)))])
    padded = (*phrases(builder, "oh, zero"), *_hours(builder, range(10)), *after_hour)
    o_clock = builder.optional(("o'clock",), 0.1)
    ways = {
        builder.choice(_twelve_hour(builder, minutes)): 6,
        (*past, *builder.choice([*_twelve_hour(builder, o_clock), *_named(builder)])): 1,
        (*before, *builder.choice([*_twelve_hour(builder, o_clock, -1), *_named(builder, -1)])): 1,
        (*_hours(builder, (0, *range(13, 24))), *after_hour): 1,
        padded: RARE,
        builder.choice(_after_period(builder, minutes)): RARE,
        builder.choice(_named(builder)): 1,
    }
    return (*weighted(builder, ways), Clock())


def _minutes(builder: GrammarBuilder) -> Symbols:
    said = weighted(builder, {(*two_digits(m), Add(m)): _share(m) for m in range(1, _HOUR)})
    ones = builder.choice((UNITS[n], Add(n)) for n in range(10))
    tens = builder.choice((UNITS[n], Add(10 * n)) for n in range(6))
    typed = (*builder.choice([("point", *tens), ("zero",)]), *ones)  # "7.30", "7 05"
    return weighted(builder, {(): 1, ("o'clock",): 1, said: 1, typed: WRITTEN})


def _share(minutes: int) -> float:
    """People mostly round to five minutes."""
    return 0.1 if minutes % 5 else 1


def _hours(builder: GrammarBuilder, hours: Iterable[int]) -> Symbols:
    return builder.choice((*cardinal(hour), Add(hour * _HOUR)) for hour in hours)


def _twelve_hour(builder: GrammarBuilder, minutes: Symbols, shift: int = 0) -> Iterator[Symbols]:
    for said, of_day in _PERIODS.items():
        yield (*_period_hours(builder, of_day, shift), *minutes, *phrases(builder, said))


def _after_period(builder: GrammarBuilder, minutes: Symbols) -> Iterator[Symbols]:
    for name, said in _LEADING.items():
        period = phrases(builder, f"{name}, in the {name}")
        yield (*period, *_period_hours(builder, _PERIODS[said], 0), *minutes)


def _period_hours(builder: GrammarBuilder, of_day: _Period, shift: int) -> Symbols:
    return builder.choice(
        (*cardinal(hour), Add(of_day(hour, shift) % 24 * _HOUR)) for hour in range(1, 13)
    )


def _named(builder: GrammarBuilder, shift: int = 0) -> list[Symbols]:
    return [
        (*phrases(builder, said), Add((hour + shift) % 24 * _HOUR))
        for said, hour in _NAMED_HOURS.items()
    ]


def _offset(builder: GrammarBuilder, minute_of_hour: Callable[[int], int]) -> Symbols:
    shares: dict[Symbols, float] = {
        (*cardinal(count), Add(minute_of_hour(count))): _share(count) for count in range(1, 30)
    }
    quarter = (*builder.optional(("a",)), "quarter", Add(minute_of_hour(15)))
    return builder.choice(
        [(*weighted(builder, shares), *phrases(builder, "minutes, minute, ")), quarter]
    )
