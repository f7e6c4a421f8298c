"""The built-in types: for each, a subgrammar whose tags spell its value."""

from collections.abc import Callable

from purport.grammar.cfg import GrammarBuilder, Symbols
from purport.grammar.types.clock import clock_time
from purport.grammar.types.codes import alphanumeric, digits, letters
from purport.grammar.types.dates import date
from purport.grammar.types.free_text import free_text
from purport.grammar.types.measures import duration, quantity
from purport.grammar.types.numbers import decimal, number, ordinal_number, percentage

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
