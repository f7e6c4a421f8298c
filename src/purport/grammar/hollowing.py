"""Replaces what fills each slot of a grammar by one token, which names its kind."""

from purport.grammar.cfg import Grammar, Production, Ref, Symbols
from purport.grammar.lists import LIST_PREFIX
from purport.grammar.tags import Close, Open, Tag


def kind_token(kind: str) -> str:
    return f"{{{'_'.join(kind.split())}}}"


def hollowed(grammar: Grammar) -> tuple[Grammar, dict[str, list[Symbols]]]:
    """The grammar with one token in each slot, and what each kind of token stands for."""
    kinds: dict[str, list[Symbols]] = {}

    def hollow(production: Production) -> Production:
        symbols, opened = list[str | Ref | Tag](), None
        for symbol in production.symbols:
            if isinstance(symbol, Close) and opened:
                (slot, start), opened = opened, None
                body = tuple(symbols[start:])
                if any(isinstance(part, str | Ref) for part in body):
                    lists = [
                        p.name
                        for p in body
                        if isinstance(p, Ref) and p.name.startswith(LIST_PREFIX)
                    ]
                    kind = lists[0].removeprefix(LIST_PREFIX) if lists else slot
                    if body not in kinds.setdefault(kind, []):
                        kinds[kind].append(body)
                    symbols[start:] = [kind_token(kind)]
            symbols.append(symbol)
            if isinstance(symbol, Open):
                opened = symbol.slot, len(symbols)
        return Production(tuple(symbols), production.weight)

    rules = {
        name: productions if name.startswith(LIST_PREFIX) else [*map(hollow, productions)]
        for name, productions in grammar.rules.items()
    }
    return Grammar(rules, grammar.start), kinds
