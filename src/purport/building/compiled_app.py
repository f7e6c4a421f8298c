"""A built app with its word network and pronunciations, and their cache."""

import contextlib
import hashlib
import io
import json
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np

from purport._support.cache import read_entry, write_entry
from purport._support.collector import collector_paused
from purport.building.app_file import SUFFIX, decode, encode, read_app_file
from purport.definition.definition import Definition
from purport.errors import AppError, Location
from purport.files import note_inputs, read_bytes
from purport.grammar.cfg import Grammar
from purport.grammar.generation import is_reject
from purport.grammar.lists import SlotList
from purport.grammar.tags import Intent, Tag
from purport.languages import Language, check_agreement, language_of
from purport.search.network import Arcs, Spellings, WordNetwork

_MAX_SOURCE_BYTES = 64 * 2**20
CACHED_APPS = 64
_PACKAGE = Path(__file__).parent.parent


@dataclass(frozen=True)
class CompiledApp:
    """It repeats what every call needs of the definition, which is decoded only on demand."""

    network: WordNetwork[Tag]
    spellings: Spellings
    language: str  # its code
    skip_words: Sequence[str]
    pronunciations: Mapping[str, Sequence[str]]
    has_examples: bool  # of intents, from which a part of its grammar is learned
    has_templates: bool
    strict: Sequence[str]  # intents
    stored_definition: str  # JSON
    files: Sequence[str] = ()  # that it read besides its own, from the folder that holds it
    fingerprint: str = ""  # of those

    @property
    def resolved_language(self) -> Language:
        return language_of(self.language)

    @cached_property
    def intents(self) -> list[str]:
        return sorted({t.name for t in self.network.tags if isinstance(t, Intent) and t.name})

    @property
    def only_transcribes(self) -> bool:
        """Without intents or slots, hypotheses differ in their words alone."""
        return all(tag == Intent(None) for tag in self.network.tags)

    @cached_property
    @collector_paused()
    def definition(self) -> Definition:
        definition: Definition = decode(json.loads(self.stored_definition))
        return definition

    @cached_property
    @collector_paused()
    def grammar(self) -> Grammar:
        return self.definition.grammar()

    def pronounce(self, words: Sequence[str]) -> Spellings:
        """Any words, as this app says them."""

        new = [word for word in words if word not in self._spelled]
        further = dict(
            zip(new, _pronounced(new, self.resolved_language, self.pronunciations), strict=True)
        )
        return [self._spelled.get(word) or further[word] for word in words]

    @cached_property
    def _spelled(self) -> dict[str, Sequence[Sequence[int]]]:
        return dict(zip(self.network.words, self.spellings, strict=True))


def app_path(path: Path) -> Path:
    """A folder stands for its app.yaml, if it has one."""
    if not os.path.exists(path):  # noqa: PTH110 (pathlib raises on an overlong or closed path)
        raise AppError("there is no such app. Check the path.", Location(path))
    file = path / "app.yaml" if os.path.exists(path / "app.yaml") else path  # noqa: PTH110
    if file.is_dir():
        return file
    if not file.is_file():
        raise AppError("there is no such app. Check the path.", Location(file))
    if file.suffix.lower() != SUFFIX and file.stat().st_size > _MAX_SOURCE_BYTES:
        raise AppError("an app may have up to 64 MB. Make it smaller.", Location(file))
    return file


@collector_paused()
def compiled_app(
    path: Path, lists: Mapping[str, SlotList], language: str | None = None
) -> CompiledApp:
    """Build an app, unless the same content was built before."""
    settings = json.dumps([code_version(), path.suffix, encode(lists), language]).encode()
    content = bytes(path.resolve()) if path.is_dir() else read_bytes(path)
    entry = f"apps/{hashlib.sha256(settings + content).hexdigest()}.app"
    if stored := read_entry(entry):
        compiled = _unpacked(stored)
        with contextlib.suppress(OSError):
            if compiled.fingerprint == _fingerprint(path, compiled.files):
                return compiled
    if path.suffix.lower() == SUFFIX:
        definition = read_app_file(path)
        check_agreement(definition.language, language, Location(path))
        compiled = compile_app(definition.taking_lists(lists))
    else:
        from purport.building.assembly import assemble  # the formats are slow to import

        assembly = assemble(path, lists, language)
        files = [os.path.relpath(file, path.parent) for file in assembly.files]
        compiled = replace(compile_app(assembly.definition), files=files)
    with contextlib.suppress(OSError):
        stored = _packed(replace(compiled, fingerprint=_fingerprint(path, compiled.files)))
        write_entry(entry, stored, CACHED_APPS)
    return compiled


def compile_app(definition: Definition) -> CompiledApp:
    from purport.grammar.network import compile_network

    network = compile_network(definition.grammar())
    own = definition.without_learned(definition.sentences)
    return CompiledApp(
        network,
        _pronounced(network.words, definition.resolved_language, definition.pronunciations),
        definition.language,
        definition.skip_words,
        definition.pronunciations,
        bool(definition.learned_start) and any(example.intent for example in definition.examples),
        not all(map(is_reject, own.rules[own.start])),
        definition.strict,
        json.dumps(encode(definition)),
    )


def _pronounced(
    words: Sequence[str], language: Language, overrides: Mapping[str, Sequence[str]]
) -> Spellings:
    """In a language that takes no speech, words have no variants."""
    if words and language.pronouncer:
        return language.pronouncer().pronounce(words, overrides)
    return [[] for _ in words]


@cache
def code_version(folder: Path = _PACKAGE) -> str:
    """Changes with any file in the folder, whether by an upgrade or by an edit."""
    files = (file for file in folder.rglob("*.*") if "__pycache__" not in file.parts)
    return f"{folder} {max(file.stat().st_mtime_ns for file in files)}"


def _fingerprint(path: Path, files: Sequence[str]) -> str:
    """Changes with what else an app reads, and with a new file in a folder app."""
    used = [path.parent / file for file in files]
    if path.is_dir():
        used += sorted({path, *(above for file in used for above in file.parents[:2])})
    note_inputs(*used)
    return hashlib.sha256(b"\0".join(map(_content, used))).hexdigest()


def _content(path: Path) -> bytes:
    if path.is_file():
        return path.read_bytes()
    return repr(sorted(item.name for item in path.glob("*"))).encode()


def _unpacked(content: bytes) -> CompiledApp:
    with np.load(io.BytesIO(content)) as stored:
        words, tags, *rest = json.loads(stored["rest"].tobytes())
        arcs = Arcs(*(stored[name] for name in Arcs._fields))
    return CompiledApp(WordNetwork(arcs, words, decode(tags)), *rest)


def _packed(app: CompiledApp) -> bytes:
    network = app.network
    rest = [network.words, encode(network.tags), *(getattr(app, f.name) for f in fields(app)[1:])]
    arrays: dict[str, Any] = network.arcs._asdict()
    file = io.BytesIO()
    np.savez(file, rest=np.frombuffer(json.dumps(rest).encode(), np.uint8), **arrays)
    return file.getvalue()
