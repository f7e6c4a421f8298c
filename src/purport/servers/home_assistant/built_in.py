"""The app `home-assistant`: its own sentences, the user's, and its triggers and answers.

It is a file in the cache, which is written again when the installation changes, and so reloaded.
"""

import hashlib
import logging
from pathlib import Path

import yaml
from hassil import Intents, recognize
from hassil.expression import Sentence

from purport.errors import AppError, Location
from purport.files import cache_folder, replacing
from purport.formats.home_assistant.packaged import PACKAGE, packaged_file
from purport.formats.templates import parse_template
from purport.options import Settings
from purport.servers.home_assistant.home import Home
from purport.servers.options import BUILT_IN_APP

_log = logging.getLogger(__name__)

VERBATIM = "PurportVerbatim"  # the intent of triggers and answers, which Home Assistant matches

# For the agent, which checks every result against the templates, the text models gave no more right
# commands. They cost 150 MB, and a training after each change of the sentences.
AGENT_SETTINGS = Settings(features=tuple(f for f in Settings().features if f != "embeddings"))

_NONSENSE = "zq zq zq zq"


class BuiltInApp:
    """`language` is in place of the installation's."""

    def __init__(self, url: str, custom_sentences: Path | None, language: str | None) -> None:
        if custom_sentences and custom_sentences.is_file():
            message = "give the folder `custom_sentences`, which holds one for each language."
            raise AppError(message, Location(custom_sentences))
        self._custom = custom_sentences and custom_sentences.resolve()
        self._language = language
        key = hashlib.sha256(repr((url, self._custom, language)).encode()).hexdigest()[:16]
        self.path = cache_folder() / "installations" / key / f"{BUILT_IN_APP}.yaml"
        self._written: object = None

    def write(self, home: Home | None) -> None:
        """With no home, that of the last run stays."""
        if home is None and self.path.exists():
            return
        home = home or Home()
        language = packaged_file(self._language or home.language).stem
        if self._written == (language, home.sentences):
            return
        self._written = language, home.sentences
        blocks = list(filter(None, map(_block, home.sentences)))
        content = {
            "language": language,
            "include": [PACKAGE, *([str(self._custom / language)] if self._custom else [])],
            "intents": {VERBATIM: {"data": blocks}},
        }
        with replacing(self.path) as partial:
            partial.write_text(yaml.safe_dump(content, default_style='"'), encoding="utf-8")


def _block(template: str) -> dict[str, object] | None:
    """Its lists are wildcards. A template that fits any words would end all rejection."""
    try:
        sentence = Sentence(parse_template(template, None))
        if "{{" not in template and "{%" not in template and "<" not in template:
            lists = {name: {"wildcard": True} for name in sentence.list_names()}
            block: dict[str, object] = {"sentences": [template], "lists": lists}
            alone = Intents.from_dict({"language": "", "intents": {"": {"data": [block]}}})
            if not recognize(_NONSENSE, alone):
                return block
    except AppError:
        pass
    _log.warning("Not listening for %r: it is no template with words of its own.", template)
    return None
