"""The subgrammar for free text."""

from purport.grammar.cfg import GrammarBuilder, Ref, Symbols
from purport.words import ANY_WORD

_RULE = "free text"


def free_text(builder: GrammarBuilder) -> Symbols:
    """One word or more, of any kind."""
    return (builder.define(_RULE, [(ANY_WORD,), (ANY_WORD, Ref(_RULE))]),)
