"""Picks the reader for an app's file."""

from pathlib import Path

from purport.errors import AppError, Location
from purport.files import read_text
from purport.formats.app_yaml import read_app_yaml
from purport.formats.manifest_app import read_manifest_app
from purport.formats.rhino import read_rhino
from purport.formats.source import Source
from purport.formats.yaml_file import YamlFile
from purport.grammar.examples import Example


def read_source(path: Path) -> Source:
    readers = {".yaml": _yaml, ".yml": _yaml, ".jsonl": read_manifest_app, ".txt": _sentences}
    if path.suffix.lower() not in readers:
        message = f"this is not an app. Give a folder, or a {', '.join(readers)} or .purport file."
        raise AppError(message, Location(path))
    return readers[path.suffix.lower()](path)


def _yaml(path: Path) -> Source:
    file = YamlFile(path)
    is_rhino = isinstance(file.content, dict) and "context" in file.content
    return read_rhino(file) if is_rhino else read_app_yaml(file)


def _sentences(path: Path) -> Source:
    lines = enumerate(read_text(path).split("\n"), start=1)
    return Source(examples=[Example(t, where=Location(path, n)) for n, t in lines if t.strip()])
