"""The built-in types: for each, a subgrammar whose tags spell its value."""

from collections.abc import Callable

from purport.grammar.cfg import GrammarBuilder, Symbols
from purport.grammar.types.clock import clock_time
from purport.grammar.types.free_text import free_text
from purport.grammar.types.numbers import NumberRules

BUILT_IN_TYPES: dict[str, Callable[[GrammarBuilder], Symbols]] = {
    "number": lambda builder: NumberRules(builder).any_number(),
    "time": clock_time,
    "text": free_text,
}
