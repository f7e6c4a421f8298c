"""What Home Assistant's files may hold. A field of the type `Any` has no bearing on matching."""

from typing import Any

from purport.formats.schema import Section, Texts


class Block(Section):
    """Sentences that share their fixed slots and their conditions."""

    sentences: Texts
    slots: dict[str, Any] = {}
    requires_context: dict[str, Any] = {}
    excludes_context: dict[str, Any] = {}
    inferred_domain: str | None = None
    name_domains: Texts = []  # or the name of a group of them
    lists: dict[str, dict[str, Any]] = {}
    expansion_rules: dict[str, str] = {}
    example: Any = None
    metadata: Any = None
    required_keywords: Any = None
    response: Any = None
    settings: Any = None
    speech_to_phrase: Any = None

    @property
    def fixed_slots(self) -> dict[str, Any]:
        return ({"domain": self.inferred_domain} if self.inferred_domain else {}) | self.slots


class _Intent(Section):
    data: list[Block]


class Document(Section):
    language: str | None = None
    include: Texts = []  # Purport's own key: the package of Home Assistant's sentences, and paths
    intents: dict[str, _Intent] = {}
    data: list[Block] = []  # of the intent that the file's folder names
    lists: dict[str, dict[str, Any]] = {}
    expansion_rules: dict[str, str] = {}
    skip_words: Texts = []
    responses: Any = None
    settings: Any = None
