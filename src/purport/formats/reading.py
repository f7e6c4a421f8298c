"""Picks the reader for an app's file."""

from collections.abc import Callable
from pathlib import Path

from purport.errors import AppError, Location
from purport.files import read_text
from purport.formats.app_yaml import read_app_yaml
from purport.formats.grammars.reading import GRAMMAR_SUFFIXES, read_grammar
from purport.formats.manifest_app import read_manifest_app
from purport.formats.manifest_table import has_header
from purport.formats.rasa import read_rasa
from purport.formats.rhino import read_rhino
from purport.formats.source import Source
from purport.formats.table import SUFFIXES as TABLE_SUFFIXES
from purport.formats.yaml_file import YamlFile
from purport.grammar.examples import Example
from purport.languages import check_agreement, language_of


def read_source(path: Path, language: str | None = None) -> Source:
    """`language` is for a source that states none."""
    source = _read(path, Source(language_of(language)))
    check_agreement(source.language.code, language, Location(path))
    return source


def _read(path: Path, source: Source) -> Source:
    if path.is_dir():
        from purport.formats.home_assistant import read_home_assistant

        return read_home_assistant(path, source)
    readers = {".yaml": _yaml, ".yml": _yaml, ".jsonl": read_manifest_app, ".txt": _sentences}
    readers |= dict.fromkeys(TABLE_SUFFIXES, read_manifest_app)
    readers |= dict.fromkeys(GRAMMAR_SUFFIXES, read_grammar)
    if path.suffix.lower() not in readers:
        message = f"this is not an app. Give a folder, or a {', '.join(readers)} or .purport file."
        raise AppError(message, Location(path))
    return readers[path.suffix.lower()](path, source)


def is_app_yaml(path: Path) -> bool:
    """Whether this is a file in Purport's own format."""
    is_yaml = path.is_file() and path.suffix.lower() in (".yaml", ".yml")
    return is_yaml and _yaml_reader(YamlFile(path)) is read_app_yaml


def _yaml(path: Path, source: Source) -> Source:
    file = YamlFile(path)
    return _yaml_reader(file)(file, source)


def _yaml_reader(file: YamlFile) -> Callable[[YamlFile, Source], Source]:
    content = file.content if isinstance(file.content, dict) else {}
    if "nlu" in content:
        return read_rasa
    if "context" in content:
        return read_rhino
    if _is_home_assistant(content):
        from purport.formats.home_assistant import read_home_assistant

        return lambda file, source: read_home_assistant(file.path, source)
    return read_app_yaml


def holds_home_assistant(path: Path) -> bool:
    """Whether an app's file or folder is read as Home Assistant's sentences."""
    is_yaml = path.suffix.lower() in (".yaml", ".yml")
    return path.is_dir() or (is_yaml and _is_home_assistant(YamlFile(path).content))


def _is_home_assistant(content: object) -> bool:
    if not (content and isinstance(content, dict)) or _has_own_intents(content.get("intents")):
        return False
    from purport.formats.home_assistant import is_home_assistant

    return is_home_assistant(content)


def _has_own_intents(intents: object) -> bool:
    """Home Assistant keeps an intent's sentences under `data`."""
    return isinstance(intents, dict) and not any(
        isinstance(intent, dict) and "data" in intent for intent in intents.values()
    )


def _sentences(path: Path, source: Source) -> Source:
    if has_header(text := read_text(path), path):
        return read_manifest_app(path, source)
    lines = enumerate(text.split("\n"), start=1)
    source.examples = [Example(t, where=Location(path, n)) for n, t in lines if t.strip()]
    columns = [example for example in source.examples if "\t" in example.text.strip()]
    if 2 * len(columns) > len(source.examples):
        message = "tabs part these lines into columns. Name them in a first line, as `text` and "
        raise AppError(f"{message}`intent`, or give sentences alone.", columns[0].where)
    return source
