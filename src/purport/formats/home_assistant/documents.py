"""An app's files, read and checked."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from purport.formats.home_assistant.context import Conditions, conditions_of
from purport.formats.home_assistant.layout import Origin, find_files
from purport.formats.home_assistant.shapes import Block, Document
from purport.formats.schema import checked
from purport.formats.yaml_file import YamlFile, plain_value

Keys = tuple[object, ...]  # the path to a value in a file


class PlacedBlock(NamedTuple):
    intent: str
    block: Block
    conditions: Conditions
    origin: Origin
    file: YamlFile
    keys: Keys


class Documents:
    """Of folders for several languages, the `preferred` one is read."""

    def __init__(self, path: Path, preferred: str) -> None:
        self.layout = find_files(path, preferred)
        files = [YamlFile(file, _plain) for file in self.layout.files]
        self.by_file = {file: checked(Document, file.content, file.locate) for file in files}
        catalogue = self.layout.catalogue
        self._catalogue = YamlFile(catalogue).content if catalogue else None

    def blocks(self) -> Iterator[PlacedBlock]:
        for file, document in self.by_file.items():
            for intent, block, keys in _blocks(file, document):
                conditions = conditions_of(block, self._combination(intent, file.path.stem))
                origin = self.layout.files[file.path]
                yield PlacedBlock(intent, block, conditions, origin, file, keys)

    def _combination(self, intent: str, name: str) -> Mapping[str, object]:
        found = self._catalogue
        for key in (intent, "slot_combinations", name):
            found = found.get(key) if isinstance(found, dict) else None
        return found if isinstance(found, dict) else {}


def _plain(text: str) -> object:
    """`on` and `no` stay text, as they are far likelier words than truth values."""
    return {"true": True, "false": False}.get(text.lower(), plain_value(text))


def _blocks(file: YamlFile, document: Document) -> Iterator[tuple[str, Block, Keys]]:
    for index, block in enumerate(document.data):
        yield file.path.resolve().parent.name, block, ("data", index)
    for name, intent in document.intents.items():
        for index, block in enumerate(intent.data):
            yield name, block, ("intents", name, "data", index)
