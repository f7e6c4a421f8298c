"""Rewrites a logical form by the rules of transfer.rules.

A rule is `pattern => result`. The rules are tried in order on each node, from the leaves up, and
each sees what the earlier ones made of it. In a pattern, `a|b` is either head, `$x` is any form,
`$x:a|b` a form with one of those heads, and `$head` the head that matched. An argument without a
role matches any role. Arguments that a pattern does not mention move to the result, so nothing is
dropped in silence, and it does not matter to which word the parser attached a modifier.
"""

import re
from pathlib import Path

from purport import Form

Arguments = tuple[tuple[str, Form], ...]
Bindings = dict[str, Form]

_TOKEN = re.compile(r'[(),=]|(?:"[^"]*"|[^\s(),="])+')


def transfer(form: Form) -> Form:
    arguments = tuple((role, x if role == "value" else transfer(x)) for role, x in form.arguments)
    return _rewritten(Form(form.head, arguments))


def _rewritten(form: Form) -> Form:
    for pattern, result in _RULES:
        bindings = {"$head": Form(form.head)}
        if (rest := _match(pattern, form, bindings)) is not None:
            head, arguments = _build(result, bindings)
            form = Form(head, arguments + rest)
    return form


def _match(pattern: Form, form: Form, bindings: Bindings) -> Arguments | None:
    """The arguments that the pattern leaves over, or None if it does not match."""
    if pattern.head.startswith("$"):
        name, _, heads = pattern.head.partition(":")
        bindings[name] = form
        return () if not heads or form.head in heads.split("|") else None
    if form.head not in pattern.head.split("|"):
        return None
    unused, inner_rests = list(form.arguments), list[tuple[str, Form]]()
    for wanted, inner in pattern.arguments:
        for role, argument in unused:
            if wanted in ("", role) and (rest := _match(inner, argument, bindings)) is not None:
                unused.remove((role, argument))
                inner_rests += rest
                break
        else:
            return None
    return (*inner_rests, *unused)


def _build(result: Form, bindings: Bindings) -> Form:
    head, arguments = bindings.get(result.head, Form(result.head))
    for role, inner in result.arguments:
        built = _build(inner, bindings)
        arguments += ((role, _rewritten(built) if inner.arguments else built),)
    return Form(head, arguments)


def _read_form(tokens: list[str]) -> Form:
    head, arguments = tokens.pop(0).replace('"', ""), []
    if tokens[:1] == ["("]:
        while tokens.pop(0) != ")":
            role = (tokens.pop(0), tokens.pop(0))[0] if tokens[1] == "=" else ""
            arguments.append((role, _read_form(tokens)))
    return Form(head, tuple(arguments))


_RULES = [
    [_read_form(_TOKEN.findall(side)) for side in line.split("=>")]
    for line in Path(__file__).with_name("transfer.rules").read_text(encoding="utf-8").splitlines()
    if line and not line.startswith("#")
]
