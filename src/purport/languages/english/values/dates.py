"""Places what was said of a date in the calendar. docs/types.md gives the rules."""

from calendar import monthrange
from collections.abc import Iterator, Mapping
from datetime import date, timedelta

from purport.grammar.counts import NoSuchValue
from purport.languages.english.calendar import MONTHS, WEEKDAYS

_LONGEST_WAIT = 8 * 12 + 1  # months, for a February 29th


def date_of(facts: Mapping[str, int], today: date) -> date:
    weekday = next((at for at, name in enumerate(WEEKDAYS) if name in facts), None)
    try:
        found = _in_calendar(facts, today) if "day" in facts else _counted(facts, weekday, today)
    except (ValueError, OverflowError) as error:
        raise NoSuchValue("the date is outside the calendar") from error
    if "day" in facts and weekday not in (None, found.weekday()):
        raise NoSuchValue(f"{found} is a {WEEKDAYS[found.weekday()].title()}")
    return found


def _in_calendar(facts: Mapping[str, int], today: date) -> date:
    """The first such day from today on, or in the given month or year."""
    if "this month" in facts or "next month" in facts:
        return date(*_month_after(today, "next month" in facts), facts["day"])
    start = date(facts["year"], 1, 1) if "year" in facts else today
    is_any_month = facts.keys().isdisjoint(MONTHS)
    for year, month in _months(start, 12 if "year" in facts else _LONGEST_WAIT):
        fits = is_any_month or MONTHS[month - 1] in facts
        exists = facts["day"] <= monthrange(year, month)[1]
        if fits and exists and (found := date(year, month, facts["day"])) >= start:
            return found
    raise NoSuchValue("the month has no such day")


def _months(start: date, count: int) -> Iterator[tuple[int, int]]:
    return (_month_after(start, months) for months in range(count))


def _month_after(start: date, months: int) -> tuple[int, int]:
    year, month = divmod(12 * start.year + start.month - 1 + months, 12)
    return year, month + 1


def _counted(facts: Mapping[str, int], weekday: int | None, today: date) -> date:
    start = today + timedelta(
        "tomorrow" in facts if weekday is None else _days_to(weekday - today.weekday(), facts)
    )
    sign = -1 if "ago" in facts else 1
    year, month = _month_after(start, sign * (facts.get("months", 0) + 12 * facts.get("years", 0)))
    days = sign * (facts.get("days", 0) + 7 * facts.get("weeks", 0))
    return date(year, month, min(start.day, monthrange(year, month)[1])) + timedelta(days)


def _days_to(in_this_week: int, facts: Mapping[str, int]) -> int:
    """`in_this_week` is the days from today to the weekday, in a week from Monday to Sunday."""
    if "this week" in facts:
        return in_this_week
    if "next" in facts:
        return in_this_week + 7
    if "last" in facts:
        return in_this_week % 7 - 7
    return in_this_week % 7 or (0 if "this" in facts else 7)
