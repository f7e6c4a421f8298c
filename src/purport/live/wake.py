"""Spots a wake phrase in the phone scores of an utterance."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from purport.acoustic.head import FRAME_SECONDS
from purport.acoustic.models import Models
from purport.acoustic.phones import ANY_SOUND
from purport.errors import AppError, PurportError
from purport.grammar.cfg import GrammarBuilder
from purport.grammar.network import compile_network
from purport.languages import Language
from purport.recognition.hearing import Heard
from purport.search.nbest import Searcher
from purport.search.network import Floats
from purport.search.phone_graph import BLANK
from purport.words import ANY_WORD

_GAP_PER_PHONE = 2.2  # nats below the best phones of all
_WORD_GAP_PER_PHONE = 4.0  # so that "computer" alone is not "hey computer"
_FEWEST_PHONES = 4  # fewer turn up in any talk
_NEVER = -100.0
_LAST_PHONE_FRAMES = 3  # the head marks a phone with a short spike, and the sound lasts longer


class Spotted(NamedTuple):
    end: float  # seconds into the recording
    has_more: bool  # whether any phone follows


class WakePhrase:
    def __init__(
        self, phrase: str, pronunciations: Mapping[str, Sequence[str]], language: Language
    ) -> None:
        if not language.pronouncer:
            raise AppError(
                f"an app in {language.code!r} takes no speech, so it has no wake phrase."
            )
        spoken, pronounce = language.spoken, language.pronouncer().pronounce
        spellings = pronounce(spoken.usual_words(phrase), pronunciations)
        if sum(len(variants[0]) for variants in spellings) < _FEWEST_PHONES:
            raise PurportError(f"the wake phrase {phrase!r} is too short. Try 'hey computer'.")
        builder = GrammarBuilder(spoken, readings=spoken.read_aloud(pronunciations))
        start = builder.define("wake", [(ANY_WORD, *builder.phrase(phrase), ANY_WORD)])
        network = compile_network(builder.build(start))
        self._searcher = Searcher(network, pronounce(network.words, pronunciations))

    def spot(self, heard: Heard, models: Models) -> Spotted | None:
        sound = heard.sound(models)
        phones = sound.phone_scores(models.heads[0])
        # Any sound around the phrase is free. A frame at each end lets there be none.
        scores = np.pad(phones, ((1, 1), (0, 0)), constant_values=_NEVER)
        scores[:, ANY_SOUND] = 0
        for path in self._searcher.search(scores, 1):
            words = path.words[1:-1]
            gap, count = path.weight - path.score, sum(len(word.units) for word in words)
            has_each = all(-w.score <= _WORD_GAP_PER_PHONE * (len(w.units) + 1) for w in words)
            if has_each and gap <= _GAP_PER_PHONE * count:
                return _end(phones, words[-1].end - 1, words[-1].units[-1], sound.speech.start)
        return None


def _end(phones: Floats, frame: int, last_unit: int, offset: float) -> Spotted:
    best = phones[:, :ANY_SOUND].argmax(axis=1)
    while frame < len(best) and best[frame] == last_unit:
        frame += 1
    later = np.flatnonzero(best[frame:] != BLANK)
    rest = min(_LAST_PHONE_FRAMES, later[0] / 2) if len(later) else _LAST_PHONE_FRAMES
    return Spotted(offset + float(frame + rest) * FRAME_SECONDS, len(later) > 1)
