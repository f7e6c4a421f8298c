"""General text for the synthesised part of the training speech."""

import json
import random
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from pathlib import Path

from purport.languages.english.numbers import TENS, UNITS

_SOURCES = ("clinc/train.jsonl", "snips/train-full.jsonl", "hearings/train.jsonl")
# The coffee benchmark must measure heads that never heard its subject.
_HELD_OUT = re.compile("coffee|latte|espresso|mocha|cappuccino|americano|roast|brew|barista")
_NUMBER_WORDS = [
    *(UNITS[0], "oh", *UNITS[1:], *TENS.values(), "hundred", "thousand"),
    *("point", "percent", "first", "second", "third", "half", "quarter"),
]
_PAUSE_CHANCE = 0.08


def prompts(data: Path, lexicon: Collection[str], seed: int) -> Iterator[str]:
    """Yield lower-case prompts without end."""
    rng = random.Random(seed)
    known = {word for word in lexicon if word.isascii() and not _HELD_OUT.search(word)}
    corpora = [_sentences(data / source, known) for source in _SOURCES]
    counts = Counter(word for corpus in corpora for sentence in corpus for word in sentence)
    common = sorted(word for word, count in counts.items() if count > 1 and len(word) > 1)
    rare = sorted(word for word in known if word.isalpha() and 3 < len(word) < 11)
    kinds: list[tuple[float, Callable[[], list[str]]]] = [
        (0.17, lambda: rng.choice(corpora[0])),
        (0.11, lambda: rng.choice(corpora[1])),
        (0.08, lambda: rng.choice(corpora[2])),
        (0.22, lambda: rng.choices(common, k=rng.randint(3, 8))),
        (0.10, lambda: rng.choices(rare, k=rng.randint(2, 6))),
        (0.04, lambda: rng.choices(_NUMBER_WORDS, k=rng.randint(2, 6))),
        (0.07, lambda: [rng.choice(_NUMBER_WORDS)]),
        (0.21, lambda: rng.choices(common, k=rng.choice((1, 1, 2)))),
    ]
    while True:
        yield punctuated(rng.choices(kinds, [share for share, _ in kinds])[0][1](), rng)


def punctuated(words: Sequence[str], rng: random.Random) -> str:
    """A comma asks the voice for a pause, and the last mark sets its tune."""
    paused = [word + "," * (rng.random() < _PAUSE_CHANCE) for word in words[:-1]]
    return " ".join([*paused, words[-1]]) + rng.choice("...?!")


def _sentences(manifest: Path, known: set[str]) -> list[list[str]]:
    with manifest.open(encoding="utf-8") as lines:
        texts = [json.loads(line)["text"].lower().replace("\u2019", "'") for line in lines]
    split = (re.findall(r"[\w']+", part) for text in texts for part in re.split(r"[.?!]", text))
    return [words for words in split if 2 <= len(words) <= 14 and known.issuperset(words)]
