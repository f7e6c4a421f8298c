"""Home Assistant's intents: `custom_sentences` files, and the layout of its intents repository."""

from purport.formats.home_assistant.layout import is_home_assistant
from purport.formats.home_assistant.sentences import read_home_assistant

__all__ = ["is_home_assistant", "read_home_assistant"]
