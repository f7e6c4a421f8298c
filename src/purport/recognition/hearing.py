"""An utterance with all that the acoustic models have made of it, so that nothing is done twice."""

from functools import cached_property

import numpy as np

from purport.acoustic.decoding import Decoding
from purport.acoustic.encoder import Encoder, Encoding
from purport.acoustic.head import Head
from purport.acoustic.models import Models
from purport.acoustic.profiles import WIDE
from purport.audio.endpoints import Speech
from purport.search.network import Floats
from purport.search.phone_graph import BLANK

_SCOUT_SHARE = 0.4  # of the phone scores
_ANY_SOUND_COST = 2.5  # nats for a frame in which a phone is heard
_TOKENS_A_PHONE, _SPARE_TOKENS = 0.6, 8  # well above speech, so that a loop of the decoder ends


class Sound:
    """Speech as one profile's models hear it, and its scout's if it has one."""

    def __init__(self, speech: Speech, models: Models, scouted: Floats | None) -> None:
        self.models = models
        self._scouted = scouted
        self.speech = speech.led_in()
        self.encoding: Encoding = models.encoder.encode(self.speech.samples, models.profile.window)
        self._phone_scores: dict[Head, Floats] = {}
        self._open_decoding: Decoding | None = None
        self._transcript: str | None = None

    def phone_scores(self, head: Head) -> Floats:
        """(frame, unit), with a last unit for any sound."""
        if head not in self._phone_scores:
            scores = head.score(self.encoding)
            if self._scouted is not None:  # two models make fewer errors than either
                scores += _SCOUT_SHARE * (self._scouted[:, :-1] - scores)
                scores -= scores.max(axis=1, keepdims=True)
            any_sound = np.maximum(scores[:, BLANK], -_ANY_SOUND_COST)
            self._phone_scores[head] = np.column_stack([scores, any_sound])
        return self._phone_scores[head]

    @cached_property
    def decoding(self) -> Decoding:
        return Decoding(self.models.decoder, self.encoding)

    @property
    def open_decoding(self) -> Decoding:
        """With no grammar to lean on, the decoder needs the encoder's whole window."""
        # In Python 3.11 a cached_property would make every other utterance wait for this one.
        if self._open_decoding is None:
            encoding = self.models.open_encoder.encode(self.speech.samples, WIDE)
            self._open_decoding = Decoding(self.models.decoder, encoding)
        return self._open_decoding

    def transcript(self, draft: str) -> str:
        """What the decoder hears with no grammar. A close draft only makes it quicker."""
        if self._transcript is None:
            phones = np.count_nonzero(self.phone_scores(self.models.heads[0])[:, BLANK])
            most_tokens = round(_TOKENS_A_PHONE * phones) + _SPARE_TOKENS
            self._transcript = self.open_decoding.transcribe(draft, most_tokens)
        return self._transcript


class Heard:
    """One utterance, as `App.hear` gives it. Apps that recognise it share their acoustic work."""

    def __init__(self, speech: Speech | None) -> None:
        self.speech = speech
        self._sounds: dict[Encoder, Sound] = {}

    def sound(self, models: Models) -> Sound:
        assert self.speech is not None
        if models.encoder not in self._sounds:
            scout = models.scout
            scouted = self.sound(scout).phone_scores(scout.heads[0]) if scout else None
            self._sounds[models.encoder] = Sound(self.speech, models, scouted)
        return self._sounds[models.encoder]
