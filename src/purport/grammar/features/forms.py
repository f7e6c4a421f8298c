"""Logical forms, and the templates with which rules build them."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple


class Form(NamedTuple):
    """A logical form: `show(to=me, object=flight(from(boston)))`. It is plain, JSON-able data."""

    head: str
    arguments: tuple[tuple[str, "Form"], ...] = ()  # (role, form); a modifier's role is ""

    def __str__(self) -> str:
        head = f'"{self.head}"' if " " in self.head else self.head
        inside = ", ".join(f"{role}={form}" if role else str(form) for role, form in self.arguments)
        return f"{head}({inside})" if inside else head

    def walk(self) -> Iterator["Form"]:
        """This form and every form inside it."""
        yield self
        for _, form in self.arguments:
            yield from form.walk()


class Extend(NamedTuple):
    """The form of `base` with further arguments."""

    base: "Template"
    arguments: tuple[tuple[str, "Template"], ...]


class Fill(NamedTuple):
    """The form of `body` with `filler` in the place of its gap."""

    body: "Template"
    filler: "Template"


Template = str | int | Extend | Fill  # a string is a constant, a number a daughter's index

GAP = Form("gap")
_ARITHMETIC: dict[str, Callable[[Iterable[int]], int]] = {"sum": sum, "product": math.prod}


def evaluate(template: Template, daughters: Sequence[Form]) -> Form:
    if isinstance(template, str):
        return Form(template)
    if isinstance(template, int):
        return daughters[template]
    if isinstance(template, Fill):
        return _fill(evaluate(template.body, daughters), evaluate(template.filler, daughters))
    head, arguments = evaluate(template.base, daughters)
    arguments += tuple((role, evaluate(part, daughters)) for role, part in template.arguments)
    if template.base in _ARITHMETIC and all(str(form).isdecimal() for _, form in arguments):
        return Form(str(_ARITHMETIC[head](int(form.head) for _, form in arguments)))
    return Form(head, arguments)


def substitute(template: Template, daughters: Sequence[Template]) -> Template:
    """The template with other templates in the place of its daughters."""
    if isinstance(template, str):
        return template
    if isinstance(template, int):
        return daughters[template]
    if isinstance(template, Fill):
        return Fill(substitute(template.body, daughters), substitute(template.filler, daughters))
    arguments = tuple((role, substitute(part, daughters)) for role, part in template.arguments)
    return Extend(substitute(template.base, daughters), arguments)


def head_daughter(template: Template) -> int | None:
    """The daughter whose form the template extends, if there is one."""
    while isinstance(template, tuple):
        template = template[0]
    return template if isinstance(template, int) else None


def _fill(body: Form, filler: Form) -> Form:
    arguments = tuple((role, _fill(form, filler)) for role, form in body.arguments)
    if body.head == GAP.head:
        return Form(filler.head, filler.arguments + arguments)
    return Form(body.head, arguments)
