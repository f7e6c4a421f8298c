"""The subgrammar for dates. `meaning.dates` places its facts in the calendar."""

from purport.grammar.cfg import GrammarBuilder, Symbols
from purport.grammar.tags import Add, As, Unit
from purport.grammar.weights import RARE, WRITTEN, phrases, weighted, words
from purport.languages.english.calendar import MONTHS, WEEKDAYS
from purport.languages.english.types.numbers import NumberRules

_NEAR_DAYS = {
    "today, later today": 0,
    "tomorrow": 1,
    "yesterday": -1,
    "the day after tomorrow, day after tomorrow": 2,
    "the day before yesterday, day before yesterday": -2,
}
_STEPS = ("day", "week", "month", "year")
_ABBREVIATIONS = {"september": "sept", "tuesday": "tues", "thursday": "thur, thurs"}


def date(builder: GrammarBuilder) -> Symbols:
    weekday = _named(builder, WEEKDAYS)
    near = builder.choice(
        (*phrases(builder, said), Add(days), Unit("days")) for said, days in _NEAR_DAYS.items()
    )
    which = builder.choice(
        (*phrases(builder, said), Unit(fact))
        for said, fact in (
            ("this", "this"),
            ("next", "next"),
            ("last, this past", "last"),
            ("this coming", "coming"),
        )
    )
    on = builder.optional(("on",), 0.1)
    ways = {
        near: 1,
        (*on, *weekday): 1,
        (*which, *weekday): 1,
        (*weekday, "next", "week", Unit("next")): RARE,
        (*weekday, "this", "week", Unit("this week")): RARE,
        (*on, *builder.optional(weekday, 0.1), *_in_calendar(builder)): 2,
        _counted(builder, weekday): 0.5,
    }
    return (*weighted(builder, ways), As("date"))


def _named(builder: GrammarBuilder, names: list[str]) -> Symbols:
    return builder.choice(
        (*words(builder, name, f"{name[:3]}, {_ABBREVIATIONS.get(name, '')}"), Unit(name))
        for name in names
    )


def _in_calendar(builder: GrammarBuilder) -> Symbols:
    """Every month has 31 days here, or "February 30th" would be heard as the 13th."""
    rules, month = NumberRules(builder), _named(builder, MONTHS)
    nth = (*rules.ordinals(32), Unit("day"))
    plain = (*rules.plain(range(1, 32)), Unit("day"))
    padded = ("zero", *rules.plain(range(1, 10)), Unit("day"))
    day = weighted(builder, {(*builder.optional(("the",)), *nth): 1, plain: 0.1, padded: WRITTEN})
    either_order = builder.choice([(*month, *day), (*day, *builder.optional(("of",)), *month)])
    year = (*rules.whole(range(1900, 2100)), Unit("year"))
    which = builder.choice((word, "month", Unit(f"{word} month")) for word in ("this", "next"))
    return weighted(
        builder,
        {
            (*either_order, *builder.optional(year, 0.2)): 1,
            ("the", *nth): 0.2,
            (*day, "of", *which): RARE,
        },
    )


def _counted(builder: GrammarBuilder, weekday: Symbols) -> Symbols:
    """Such as "in three days", "two weeks from now", "a year ago"."""
    count = weighted(
        builder,
        {
            NumberRules(builder).plain(range(1, 1000)): 1,
            ("a", Add(1)): 0.3,
            ("a", "couple", *builder.optional(("of",)), Add(2)): RARE,
        },
    )
    unit = builder.choice((*phrases(builder, f"{s}, {s}s"), Unit(f"{s}s")) for s in _STEPS)
    start = builder.choice([("now",), ("today",), ("tomorrow", Unit("tomorrow")), weekday])
    ahead = (
        "in",
        *count,
        *unit,
        *weighted(builder, {(): 1, ("time",): RARE, ("from", "now"): RARE}),
    )
    away = (*count, *unit, *builder.choice([("from", *start), ("ago", Unit("ago"))]))
    return builder.choice([ahead, away])
