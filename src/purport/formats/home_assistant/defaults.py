"""Fixed slots are defaults: a sentence that says the slot does not get them."""

from collections.abc import Iterator

from purport.grammar.cfg import GrammarBuilder, Production, Ref, Symbol, Symbols
from purport.grammar.tags import Open


def reached(builder: GrammarBuilder, symbols: Symbols) -> set[Symbol]:
    """The symbols, and all that their rules hold."""
    found, pending = set(symbols), list(symbols)
    while pending:
        symbol = pending.pop()
        for production in builder.rules.get(symbol.name, ()) if isinstance(symbol, Ref) else ():
            pending += set(production.symbols) - found
            found.update(production.symbols)
    return found


def with_default(builder: GrammarBuilder, symbols: Symbols, slot: str, default: Symbols) -> Symbols:
    """The same sentences, with `default` after those that do not say the slot."""
    opening = Open(slot)

    def may_say(symbol: Symbol) -> bool:
        return opening in reached(builder, (symbol,))

    def part(symbol: Symbol, says: bool) -> Symbols | None:
        """The symbol's sentences that say the slot, or those that do not. None if it has none."""
        if not isinstance(symbol, Ref) or not may_say(symbol):
            return (symbol,) if says == (symbol == opening) else None
        name = f"{symbol.name} {'with' if says else 'without'} {slot}"
        if name not in started:
            started.add(name)
            builder.rules[name] = [
                Production(way, production.weight)
                for production in builder.rules[symbol.name]
                for way in ways(production.symbols, says)
            ]
        return (Ref(name),)

    def ways(row: Symbols, says: bool) -> Iterator[Symbols]:
        before: Symbols = ()
        for index, symbol in enumerate(row):
            if says and (first := part(symbol, says=True)):
                yield (*before, *first, *row[index + 1 :])
            if (silent := part(symbol, says=False)) is None:
                return
            before += silent
        if not says:
            yield before

    started: set[str] = set()
    unsaid = ((*way, *default) for way in ways(symbols, says=False))
    return builder.choice([*ways(symbols, says=True), *unsaid])
