"""The sentences that the text models are tuned on, grouped by what they ask for."""

import json
import zlib
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from purport.files import read_text
from purport.languages.english.spoken import usual_words

Group = list[str]  # sentences of one intent, or wordings of one action

_WRITTEN = Path(__file__).parent.parent
_INTENT_FILES = ("clinc/train", "banking/train", "snips/train", "dialogues/train")
_HELD_OUT_ONE_IN = 4


def spoken(text: str) -> str:
    """A sentence as the models meet it, whether it was typed or heard."""
    return " ".join(usual_words(text))


def is_held_out(intent: str) -> bool:
    """Whether the encoder never sees an intent, so that the decision can be fitted on it."""
    return zlib.crc32(intent.encode()) % _HELD_OUT_ONE_IN == 0


def states_intent(line: Mapping[str, Any]) -> bool:
    """A turn of a dialogue is labelled with the dialogue's intent, which few turns state."""
    acts = line.get("acts", ["inform_intent:intent"])
    return bool(acts[:1] == ["inform_intent:intent"] and "select" not in acts)


def public_intents(data: Path) -> list[dict[str, Group]]:
    """For each public set, the sentences of each intent."""
    sets = []
    for name in _INTENT_FILES:
        groups = defaultdict(list)
        for line in map(json.loads, read_text(data / f"{name}.jsonl").splitlines()):
            if line["intent"] and states_intent(line):
                groups[line["intent"]].append(spoken(line["text"]))
        sets.append(dict(groups))
    return sets


def written_topics() -> list[list[Group]]:
    """Model-written topics, each with near actions that must not be confused."""
    return [[[*map(spoken, own)] for own in topic] for topic in _topics("requests")]


def swap_topics() -> list[tuple[list[Group], list[Group]]]:
    """Model-written topics, each with near actions, and near things to put in place of "_"."""
    return [
        ([own for own in topic if "_" in own[0]], [own for own in topic if "_" not in own[0]])
        for topic in _topics("swaps")
    ]


def _topics(folder: str) -> list[list[Group]]:
    files = sorted((_WRITTEN / folder).glob("*.txt"))
    blocks = (block for file in files for block in read_text(file).split("\n\n"))
    topics = ([s.split(" | ") for s in block.splitlines() if s and s[0] != "#"] for block in blocks)
    return [topic for topic in topics if topic]
