"""Home Assistant's own sentences and responses, from the package `home-assistant-intents`."""

import importlib.util
from pathlib import Path

from purport.errors import AppError, Location

PACKAGE, _MODULE = "home-assistant-intents", "home_assistant_intents"

# Where Home Assistant's code for a language is not that of its sentences.
_RENAMED = {"zh-Hans": "zh-CN", "zh-Hant": "zh-TW", "gsw": "de-CH", "no": "nb", "nn": "nb"}


def packaged_file(language: str, where: Location | None = None) -> Path:
    """The file of a language, or of the same without its region. Its stem is that code."""
    spec = importlib.util.find_spec(_MODULE)
    if not spec or not spec.origin:
        raise AppError(f"Home Assistant's sentences need: pip install {PACKAGE}", where)
    files = {file.stem.lower(): file for file in Path(spec.origin).parent.glob("data/*.json")}
    code = _RENAMED.get(language, language).lower().replace("_", "-")
    if not (file := files.get(code) or files.get(code.partition("-")[0])):
        problem = f"Home Assistant has no sentences in {language!r}."
        raise AppError(f"{problem} Choose a language that it has, with --language.", where)
    return file


def is_packaged(file: Path) -> bool:
    return file.parent.parent.name == _MODULE
