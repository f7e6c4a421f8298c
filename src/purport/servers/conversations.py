"""The dialogues of Wyoming's clients, which send a conversation's id and hold no state."""

import threading
from collections import OrderedDict
from collections.abc import Mapping
from typing import Any, Unpack

from purport.app import App
from purport.dialogue.state import Reply
from purport.options import CallOptions
from purport.recognition.hearing import Heard
from purport.result import Result

_KEPT = 64  # conversations
_IDS = ("conversation_id", "satellite_id", "device_id")


class Conversations:
    def __init__(self) -> None:
        self._states = OrderedDict[str, object]()
        self._lock = threading.Lock()

    def reply(
        self, app: App, text: str, context: Mapping[str, Any], **options: Unpack[CallOptions]
    ) -> Reply:
        key = repr([context.get(name) for name in _IDS])
        with self._lock:  # taken out, so that one yes cannot act twice
            dialogue = app.dialogue(self._states.pop(key, None))
        reply = dialogue.parse(text, **options)
        with self._lock:
            self._states[key] = dialogue.state
            if len(self._states) > _KEPT:
                self._states.popitem(last=False)
        return reply

    def words(self, app: App, heard: Heard, result: Result, **options: Unpack[CallOptions]) -> str:
        """Of speech that answers the latest open question, or that will lead to one.

        Speech to text is not told its conversation.
        """
        with self._lock:
            dialogues = [*map(app.dialogue, reversed(self._states.values()))]
        asking = next((each for each in dialogues if each.is_asking), None)
        if asking and (answer := asking.answer(heard, result, **options)).is_sure:
            return answer.text
        return result.text if result.reason == "incomplete" else ""
