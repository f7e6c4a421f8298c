"""What the voices say when a head is adapted to an app.

A head that heard only the app's sentences would learn to hear them everywhere, and reject less.
So it also hears them with words changed, and strings of other words.
"""

import random
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from purport.acoustic.model_cache import whisper_file
from purport.acoustic.profiles import PROFILES
from purport.acoustic.tokenizer import COMMON_TOKENS, Tokenizer
from purport.app import App
from purport.grammar.generation import generate
from purport.languages.english.pronunciation.dictionary import lexicon_words
from purport.languages.english.spoken import read_aloud, usual_words
from purport.training.prompts import punctuated
from purport.words import ANY_WORD, Words

_SHARES = {"command": 0.6, "near miss": 0.2, "other": 0.2}
_REJECT_SHARE = 0.2  # of the other speech, if the app lists rejects
_MAX_WORDS = 20
_SECONDS, _SECONDS_A_WORD = 0.5, 0.3


class Prompt(NamedTuple):
    text: str  # in the app's words
    aloud: str  # for a voice: punctuated, and with the app's own pronunciations
    is_command: bool


def app_prompts(app: App, minutes: float, seed: int = 0) -> Iterator[Prompt]:
    """Prompts that take about `minutes` to say."""
    rng, common = random.Random(seed), _common_words()
    rejects = list(filter(None, map(usual_words, app.definition.rejects)))
    readings = read_aloud(app.definition.pronunciations)
    # Drawn by probability, the rare rules and list values would hardly be heard.
    sources = [generate(app.grammar, seed, uniform=u, max_words=_MAX_WORDS) for u in (False, True)]
    seconds = 0.0
    while seconds < 60 * minutes:
        (kind,) = rng.choices(list(_SHARES), list(_SHARES.values()))
        words = list(next(rng.choice(sources)).words)
        if kind == "other" or not words:
            kind, is_reject = "other", rejects and rng.random() < _REJECT_SHARE
            words = list(rng.choice(rejects)) if is_reject else [ANY_WORD] * rng.randint(1, 7)
        elif kind == "near miss":
            for _ in range(1 + len(words) // 5):
                words[rng.randrange(len(words))] = ANY_WORD
        words = [rng.choice(common) if word == ANY_WORD else word for word in words]
        aloud = punctuated(respelled(words, readings, rng), rng)
        yield Prompt(" ".join(words), aloud, kind == "command")
        seconds += _SECONDS + _SECONDS_A_WORD * len(words)


def respelled(
    words: Sequence[str], readings: Mapping[Words, Sequence[Words]], rng: random.Random
) -> list[str]:
    """With "cor tah doe" for "cortado", so that sound and labels are those that the search uses."""
    return [part for word in words for part in rng.choice(readings.get((word,)) or [(word,)])]


def _common_words() -> list[str]:
    """Whisper's common tokens hold a list of everyday words."""
    tokenizer = Tokenizer(whisper_file(PROFILES["fast"], "tokens.txt"))
    tokens = (tokenizer.decode([token]) for token in range(COMMON_TOKENS))
    words = {token[1:] for token in tokens if token.startswith(" ") and len(token) > 4}
    return sorted(word for word in words & lexicon_words() if word.isascii() and word.isalpha())
