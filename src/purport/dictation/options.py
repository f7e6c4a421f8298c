"""How dictation searches. `benchmarks/dictation.py --tune` tries other settings."""

import math
from dataclasses import dataclass

from purport.errors import PurportError

_WIDEST_BEAM = 32


@dataclass(frozen=True)
class Options:
    beam: int = 8
    token_bonus: float = 0.3  # nats for each token, or the search would favour short texts
    lm_weight: float = 0.25  # of the language model's lead over plain English, against Whisper
    rarity_weight: float = 0.8  # how much of a word's surprise in plain English is given back
    word_penalty: float = 2.0  # nats taken from each word's lead, against insertions
    unknown_word: float = -9.0  # nats; the lead of a word that the model lacks
    pause: float = 0.8  # seconds without speech that end a segment

    def __post_init__(self) -> None:
        if not 1 <= self.beam <= _WIDEST_BEAM:
            raise PurportError(f"the beam is {self.beam}. Give 1 to {_WIDEST_BEAM}.")
        if not 0 <= self.lm_weight < math.inf:
            raise PurportError(f"the model's weight is {self.lm_weight}. Give 0 or more.")
        if not 0 < self.pause <= 10:
            raise PurportError(f"the pause is {self.pause} s. Give more than 0 and at most 10.")
