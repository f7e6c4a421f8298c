"""A block's conditions on its context: the entity that is named, and where the speaker is."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from purport.formats.home_assistant.shapes import Block
from purport.grammar.views import View

NAMES = "name"  # the list of entities
PLACES = ("area", "floor")  # keys that the voice satellite gives, not an entity


@dataclass(frozen=True)
class Conditions:
    requires: dict[str, list[str]]  # with no values, any will do
    excludes: dict[str, list[str]]
    copies: dict[str, str]  # key -> slot
    written: dict[str, object]  # what it requires, as hassil takes it

    @property
    def keys(self) -> list[str]:
        return list(self.requires | self.excludes)

    def view(
        self, keys: Collection[str], nouns: Mapping[str, Collection[str]], unsaid: str = ""
    ) -> View:
        """The entries that meet the conditions on these keys. `nouns` hint at each domain."""
        requires = {key: values for key, values in self.requires.items() if key in keys and values}
        excludes = {key: values for key, values in self.excludes.items() if key in keys and values}
        copies = {key: slot for key, slot in self.copies.items() if key in keys}
        domains = requires.get("domain", ())
        hints = sorted({noun for domain in domains for noun in nouns.get(domain, ())})
        return View(requires, excludes, copies, hints, unsaid=unsaid)


def conditions_of(block: Block, combination: Mapping[str, object]) -> Conditions:
    """`combination` is what intents.yaml says of the block's file."""
    required = dict(block.requires_context)
    if block.name_domains:
        groups = combination.get("name_domain_groups")
        groups = groups if isinstance(groups, dict) else {}
        required["domain"] = [d for name in block.name_domains for d in groups.get(name, [name])]
    if _is_true(combination.get("context_area")):
        required.setdefault("area", {"slot": True})
    slots = {key: item.get("slot") for key, item in required.items() if isinstance(item, dict)}
    return Conditions(
        requires={key: _values(item) for key, item in required.items()},
        excludes={key: _values(item) for key, item in block.excludes_context.items()},
        copies={
            key: key if _is_true(slot) else str(slot)
            for key, slot in slots.items()
            if str(slot).lower() not in ("none", "false")
        },
        written=required,
    )


def _values(written: object) -> list[str]:
    value = written.get("value") if isinstance(written, dict) else written
    return sorted(map(str, value if isinstance(value, list) else [value] * (value is not None)))


def _is_true(written: object) -> bool:
    return str(written).lower() == "true"
