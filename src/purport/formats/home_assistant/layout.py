"""Finds the files of an app.

Home Assistant's intents repository has `sentences/LANG/INTENT/COMBINATION.yaml`, `rules/LANG`,
`lists`, `lists/LANG` and `intents.yaml`. A user's configuration has `custom_sentences/LANG`.
"""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from purport.errors import AppError, Location
from purport.formats.home_assistant.packaged import PACKAGE, packaged_file
from purport.formats.schema import as_list
from purport.formats.yaml_file import YamlFile
from purport.languages import language_of

_STOCK, _CUSTOM = "sentences", "custom_sentences"
_SUFFIXES = (".yaml", ".yml")
_MAX_FILES = 5_000
_NO_APP = (
    "this folder is not an app. It needs an app.yaml, or Home Assistant's sentence files "
    f"(their own folder, or one that holds `{_STOCK}` or `{_CUSTOM}`)."
)

# Home Assistant's own files, Purport's further wordings for them, and the user's.
Origin = Literal["stock", "further", "custom"]


@dataclass(frozen=True)
class Layout:
    files: dict[Path, Origin]  # a later one's rules win
    catalogue: Path | None = None  # intents.yaml
    folders: list[Path] = field(default_factory=list)  # included, so a new file there counts


def is_home_assistant(content: object) -> bool:
    """Whether this is the content of one of its YAML files."""
    if not isinstance(content, dict) or "sentences" in content:
        return False

    def has(section: str, *keys: str) -> bool:
        items = content[section].values() if isinstance(content.get(section), dict) else ()
        return any(isinstance(item, dict) and item.keys() & keys for item in items)

    if "include" in content:
        return True
    if content.get("intents"):
        return has("intents", "data")
    own_keys = {"data", "expansion_rules", "skip_words", "responses"}
    return bool(content.keys() & own_keys) or has("lists", "values", "wildcard")


def find_files(path: Path, preferred: str) -> Layout:
    """Of folders for several languages, the one with the `preferred` code is read."""
    if language := _stock_language(path):
        return _stock(language, path)
    if path.is_file():
        return _with_included(YamlFile(path), preferred)
    if path.resolve().name in (_STOCK, _CUSTOM) and not _yaml_files(path, "*"):
        return find_files(_default_language(path, preferred), preferred)
    if any(folder.is_dir() for folder in (path / _STOCK).glob("*")):
        language = _default_language(path / _STOCK, preferred)
        stock = _stock(language, language)
        return Layout(stock.files | _custom(path / _CUSTOM / language.name), stock.catalogue)
    if (path / _CUSTOM).is_dir():
        return find_files(path / _CUSTOM, preferred)
    if not any(is_home_assistant(YamlFile(file).content) for file in _yaml_files(path, "*")):
        raise AppError(_NO_APP, Location(path))
    return Layout(_custom(path))


def _with_included(file: YamlFile, preferred: str) -> Layout:
    """An included folder need not exist yet."""
    content = file.content if isinstance(file.content, dict) else {}
    included, layout = as_list(content.get("include")), Layout({})
    for name in map(str, included if isinstance(included, list) else ()):
        path = file.path.parent / name
        if name == PACKAGE:
            language = str(content.get("language") or preferred)
            layout.files[packaged_file(language, file.locate(["include"]))] = "stock"
            if words := language_of(language).home:
                layout.files[words.sentences] = "further"
        elif path.suffix.lower() in _SUFFIXES:
            layout.files[path] = "custom"
        else:
            layout.files.update(_custom(path))
            layout.folders.extend([path, *sorted(path.glob("**/"))])
    layout.files[file.path] = "custom"
    return layout


def _custom(folder: Path) -> dict[Path, Origin]:
    return dict.fromkeys(_yaml_files(folder), "custom")


def _stock_language(path: Path) -> Path | None:
    """The folder `sentences/LANG` that a path is, or lies in."""
    whole = path if _STOCK in path.parts and ".." not in path.parts else path.resolve()
    folders = (folder for folder in [whole, *whole.parents][:3] if folder.is_dir())
    return next((folder for folder in folders if folder.parent.name == _STOCK), None)


def _stock(language: Path, chosen: Path) -> Layout:
    """The sentences under `chosen`, with all that their language shares."""
    root = language.parent.parent
    files = [
        *_yaml_files(root / "lists", "*"),
        *_yaml_files(root / "lists" / language.name),
        *_yaml_files(root / "rules" / language.name),
        *_yaml_files(language, "_*"),
        *([chosen] if chosen.is_file() else _yaml_files(chosen)),
    ]
    catalogue = root / "intents.yaml"
    distinct = {file.resolve(): file for file in files}
    return Layout(
        dict.fromkeys(distinct.values(), "stock"), catalogue if catalogue.is_file() else None
    )


def _default_language(parent: Path, preferred: str) -> Path:
    folders = sorted(f for f in parent.iterdir() if f.is_dir() and not f.name.startswith("."))
    if not folders:
        raise AppError(_NO_APP, Location(parent))
    if len(folders) > 1 and parent / preferred not in folders:
        names = ", ".join(folder.name for folder in folders)
        message = f"this has several languages ({names}). Give the folder of one."
        raise AppError(message, Location(parent))
    return folders[0] if len(folders) == 1 else parent / preferred


def _yaml_files(folder: Path, pattern: str = "**/*") -> list[Path]:
    files = []
    for file in folder.glob(pattern):
        if file.suffix.lower() in _SUFFIXES and not file.name.startswith("."):
            files.append(file)
        if len(files) > _MAX_FILES:
            message = f"this has over {_MAX_FILES:,} YAML files. Give the folder of one language."
            raise AppError(message, Location(folder))
    return sorted(files)
