"""The built-in types: for each, a subgrammar whose tags spell its value."""

from collections.abc import Callable

from purport.grammar.cfg import GrammarBuilder, Symbols
from purport.grammar.free_text import free_text
from purport.languages.english.types.clock import clock_time
from purport.languages.english.types.codes import alphanumeric, digits, letters
from purport.languages.english.types.dates import date
from purport.languages.english.types.measures import duration, quantity
from purport.languages.english.types.numbers import decimal, number, ordinal_number, percentage

BUILT_IN_TYPES: dict[str, Callable[[GrammarBuilder], Symbols]] = {
    "number": number,
    "decimal": decimal,
    "ordinal": ordinal_number,
    "percentage": percentage,
    "duration": duration,
    "time": clock_time,
    "date": date,
    "quantity": quantity,
    "letters": letters,
    "digits": digits,
    "alphanumeric": alphanumeric,
    "text": free_text,
}
