"""A built app with its word network and pronunciations, and their cache."""

import contextlib
import hashlib
import json
import os
import zipfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np

from purport.building.app_file import SUFFIX, decode, encode, read_app_file
from purport.building.definition import Definition
from purport.errors import AppError, Location, PurportError
from purport.files import cache_folder, read_bytes, replacing
from purport.grammar.lists import SlotList
from purport.grammar.tags import Intent, Tag
from purport.search.network import Arcs, WordNetwork
from purport.search.phone_graph import Spellings

_MAX_SOURCE_BYTES = 64 * 2**20
_CACHED_APPS = 64


@dataclass(frozen=True)
class CompiledApp:
    network: WordNetwork[Tag]
    spellings: Spellings
    language: str
    stored_definition: str  # JSON, decoded only on demand, as recognition does not need it

    @property
    def only_transcribes(self) -> bool:
        """Without intents or slots, hypotheses differ in their words alone."""
        return all(tag == Intent(None) for tag in self.network.tags)

    @cached_property
    def definition(self) -> Definition:
        definition: Definition = decode(json.loads(self.stored_definition))
        return definition


def app_path(path: Path) -> Path:
    """A folder stands for its app.yaml, if it has one."""
    file = path / "app.yaml" if (path / "app.yaml").exists() else path
    if file.is_dir():
        return file
    if not file.is_file():
        raise AppError("there is no such app. Check the path.", Location(file))
    if file.stat().st_size > _MAX_SOURCE_BYTES:
        raise AppError("an app may have up to 64 MB. Make it smaller.", Location(file))
    return file


def compiled_app(path: Path, lists: Mapping[str, SlotList]) -> CompiledApp:
    """Build an app, unless the same content was built before."""
    settings = json.dumps([_code_version(), path.suffix, encode(lists)]).encode()
    content = bytes(path.resolve()) if path.is_dir() else read_bytes(path)
    entry = cache_folder() / "apps" / f"{hashlib.sha256(settings + content).hexdigest()}.npz"
    files: list[str] = []
    with contextlib.suppress(OSError, EOFError, ValueError, KeyError, zipfile.BadZipFile):
        compiled, files, fingerprint = _read(entry)
        if fingerprint == _fingerprint(path, files):
            return compiled
    if path.suffix.lower() == SUFFIX:
        compiled = compile_app(read_app_file(path).replacing_lists(lists))
    else:
        from purport.building.assembly import assemble  # the formats are slow to import

        assembly = assemble(path, lists)
        compiled = compile_app(assembly.definition)
        files = [os.path.relpath(file, path.parent) for file in assembly.files]
    with contextlib.suppress(PurportError, OSError):  # a read-only cache only costs time
        _write(compiled, files, _fingerprint(path, files), entry)
    return compiled


def compile_app(definition: Definition) -> CompiledApp:
    from purport.acoustic.pronunciations import pronounce
    from purport.grammar.network import compile_network

    network = compile_network(definition.grammar())
    spellings = pronounce(network.words, definition.pronunciations)
    return CompiledApp(network, spellings, definition.language, json.dumps(encode(definition)))


def _fingerprint(path: Path, files: Sequence[str]) -> str:
    """Changes with any further file that an app reads, and with a new file in a folder app."""
    used = [path.parent / file for file in files]
    digest = hashlib.sha256(b"\0".join(file.read_bytes() for file in used))
    if path.is_dir():
        for folder in sorted({path, *(above for file in used for above in file.parents[:2])}):
            digest.update(repr(sorted(folder.iterdir())).encode())
    return digest.hexdigest()


def _read(entry: Path) -> tuple[CompiledApp, list[str], str]:
    with np.load(entry) as stored:
        words, tags, *rest, files, fingerprint = json.loads(stored["rest"].tobytes())
        arcs = Arcs(*(stored[name] for name in Arcs._fields))
    return CompiledApp(WordNetwork(arcs, words, decode(tags)), *rest), files, fingerprint


def _write(app: CompiledApp, files: Sequence[str], fingerprint: str, entry: Path) -> None:
    network = app.network
    rest = [network.words, encode(network.tags), app.spellings, app.language, app.stored_definition]
    rest += [files, fingerprint]
    arrays: dict[str, Any] = network.arcs._asdict()
    with replacing(entry) as partial, partial.open("wb") as file:
        np.savez(file, rest=np.frombuffer(json.dumps(rest).encode(), np.uint8), **arrays)
    entries = sorted(entry.parent.glob("*.npz"), key=lambda file: file.stat().st_mtime)
    for old in entries[:-_CACHED_APPS]:
        old.unlink()


@cache
def _code_version() -> str:
    """Changes with any file of the package, whether by an upgrade or by an edit."""
    package = Path(__file__).parent.parent
    files = (file for file in package.rglob("*.*") if "__pycache__" not in file.parts)
    return f"{package} {max(file.stat().st_mtime_ns for file in files)}"
