"""Finds recursion, and removes left recursion, which a top-down search cannot follow."""

from collections.abc import Callable, Iterable, Iterator

from purport.grammar.cfg import Grammar, Production, Ref


def components(roots: Iterable[str], uses: Callable[[str], Iterable[str]]) -> Iterator[list[str]]:
    """The groups of rules that use one another, each after all that it uses.

    Gabow's path-based algorithm (2000), without recursion since grammars can be deep.
    """
    place: dict[str, int | None] = {}  # on `open_rules`, or None once its group is out
    open_rules: list[str] = []
    boundaries: list[int] = []
    walk: list[tuple[int, Iterator[str]]] = [(-1, iter(roots))]
    while walk:
        start, remaining = walk[-1]
        name = next(remaining, None)
        if name is None:
            walk.pop()
            if boundaries and boundaries[-1] == start:
                group = open_rules[boundaries.pop() :]
                del open_rules[start:]
                place.update(dict.fromkeys(group))
                yield group
        elif name not in place:
            place[name] = len(open_rules)
            boundaries.append(len(open_rules))
            walk.append((len(open_rules), iter(uses(name))))
            open_rules.append(name)
        elif (earlier := place[name]) is not None:
            while boundaries[-1] > earlier:
                boundaries.pop()


def without_left_recursion(grammar: Grammar) -> Grammar:
    """The same sentences, tags and weights, by the left-corner transform of each cycle.

    Johnson and Roark 2000, "Compact non-left-recursive grammars using the selective left-corner
    transform and factoring". The rule "A after B" is what remains of an A that began with a B.
    """
    rules = dict(grammar.rules)

    def corners(name: str) -> list[str]:
        return [corner for rule in grammar.rules[name] if (corner := _corner(rule))]

    for group in components(grammar.rules, corners):
        if len(group) == 1 and group[0] not in corners(group[0]):
            continue
        members = set(group)
        for goal in group:
            rest = {member: Ref(f"{goal} after {member}") for member in group}
            made: dict[str, list[Production]] = {ref.name: [] for ref in rest.values()}
            made[goal] = []
            made[rest[goal].name].append(Production(()))
            for member in group:
                for production in grammar.rules[member]:
                    corner, symbols = _corner(production), (*production.symbols, rest[member])
                    if corner in members:
                        made[rest[corner].name].append(Production(symbols[1:], production.weight))
                    else:
                        made[goal].append(Production(symbols, production.weight))
            rules.update(made)
    return Grammar(rules, grammar.start)


def _corner(production: Production) -> str | None:
    first = production.symbols[0] if production.symbols else None
    return first.name if isinstance(first, Ref) else None
