"""Spots a wake phrase in the phone scores of an utterance."""

from collections.abc import Mapping, Sequence

import numpy as np

from purport.acoustic.head import FRAME_SECONDS
from purport.acoustic.models import Models
from purport.acoustic.pronunciations import pronounce
from purport.errors import PurportError
from purport.grammar.cfg import GrammarBuilder
from purport.grammar.network import compile_network
from purport.recognition.hearing import Heard
from purport.search.nbest import Searcher
from purport.text.spoken import ANY_WORD, read_aloud, usual_words

_GAP_PER_PHONE = 1.0  # nats below the best phones of all


class WakePhrase:
    def __init__(self, phrase: str, pronunciations: Mapping[str, Sequence[str]]) -> None:
        if not usual_words(phrase):
            raise PurportError(f"the wake phrase {phrase!r} has no words. Try 'hey computer'.")
        builder = GrammarBuilder(readings=read_aloud(pronunciations))
        start = builder.define("wake", [(ANY_WORD, *builder.phrase(phrase), ANY_WORD)])
        network = compile_network(builder.build(start))
        self._searcher = Searcher(network, pronounce(network.words, pronunciations))

    def end_in(self, heard: Heard, models: Models) -> float | None:
        """Where the phrase ends, in seconds into the recording, if it was said."""
        sound = heard.sound(models)
        # The column is for any sound, which costs nothing; the rows let it take no real frame.
        scores = np.pad(sound.phone_scores(models.heads[0]), ((1, 1), (0, 1)))
        scores[[0, -1], :-1] = -100
        for path in self._searcher.search(scores, 1):
            words = path.words[1:-1]
            if path.weight - path.score <= _GAP_PER_PHONE * sum(len(w.units) for w in words):
                return sound.speech.start + (words[-1].end - 1) * FRAME_SECONDS
        return None
