"""The subgrammar for times of day. Its tags add up to minutes after midnight."""

from collections.abc import Callable, Iterator

from purport.grammar.cfg import GrammarBuilder, Symbols
from purport.grammar.tags import Add, Clock
from purport.text.numbers import cardinal, two_digits

_HOUR = 60
# The ways to say a part of the day, and the hour of the day that it makes of an hour of 0 to 11.
_PERIODS: dict[tuple[str, ...], Callable[[int], int]] = {
    ("",): lambda hour: hour or 12,
    ("am", "a m", "in the morning"): lambda hour: hour,
    ("pm", "p m", "in the afternoon", "in the evening"): lambda hour: hour + 12,
    ("at night", "tonight"): lambda hour: hour + 12 * (hour >= 5),
}
_NAMED_HOURS = {"noon": 12, "midday": 12, "midnight": 0}


def clock_time(builder: GrammarBuilder) -> Symbols:
    minutes = builder.choice((*two_digits(minute), Add(minute)) for minute in range(1, _HOUR))
    on_or_after = builder.choice([(), ("o'clock",), minutes])
    past = (*_offset(builder, lambda m: m), *builder.choice([("past",), ("after",)]))
    past = builder.choice([past, ("half", "past", Add(30))])
    before = (*_offset(builder, lambda m: _HOUR - m), *builder.choice([("to",), ("before",)]))
    whole_day = builder.choice((*cardinal(hour), Add(hour * _HOUR)) for hour in (0, *range(13, 24)))
    ways = [
        *_twelve_hour(builder, on_or_after),
        (*past, *builder.choice([*_twelve_hour(builder), *_named()])),
        (*before, *builder.choice([*_twelve_hour(builder, shift=-1), *_named(shift=-1)])),
        (*whole_day, *builder.choice([on_or_after, ("hundred",)])),
        *_named(),
    ]
    return (*builder.choice(ways), Clock())


def _twelve_hour(
    builder: GrammarBuilder, minutes: Symbols = (), shift: int = 0
) -> Iterator[Symbols]:
    for phrases, of_day in _PERIODS.items():
        hours = builder.choice(
            (*cardinal(hour), Add(of_day((hour + shift) % 12) * _HOUR)) for hour in range(1, 13)
        )
        yield (*hours, *minutes, *builder.choice(tuple(p.split()) for p in phrases))


def _named(shift: int = 0) -> list[Symbols]:
    return [(word, Add((hour + shift) % 24 * _HOUR)) for word, hour in _NAMED_HOURS.items()]


def _offset(builder: GrammarBuilder, minute_of_hour: Callable[[int], int]) -> Symbols:
    counted = builder.choice(
        (*cardinal(count), Add(minute_of_hour(count))) for count in range(1, 30)
    )
    unit = builder.choice([(), ("minutes",), ("minute",)])
    quarter = (*builder.optional(("a",)), "quarter", Add(minute_of_hour(15)))
    return builder.choice([(*counted, *unit), quarter])
