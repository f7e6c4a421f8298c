"""How a language speaks of a home's devices, beyond what Home Assistant's sentences hold."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class HomeWords:
    sentences: Path  # further wordings, in Home Assistant's format and with its rules and lists
    # By domain, the nouns that make a name of unknown domain likely to be of it. "" is for none.
    hints: Mapping[str, Collection[str]]
    # By "domain" or "domain.device_class", what any such entity may be called, in the singular.
    nouns: Mapping[str, Collection[str]]
    links: Collection[str]  # join the parts of a description: "the lamp IN THE den"
    singular: Callable[[str], str]
    everywhere: Collection[str]  # one of these is said where the whole home is meant
    # Home Assistant has one intent for "turn on", "open" and "lock", and one for their opposites.
    # By domain, the verbs of each of the two, where they are not those for switching.
    own_verbs: Mapping[str, tuple[Collection[str], Collection[str]]]
    switching: Collection[str]  # the words of all other domains

    @property
    def verbs(self) -> set[str]:
        """Of all domains."""
        return {*self.switching}.union(*(side for pair in self.own_verbs.values() for side in pair))
