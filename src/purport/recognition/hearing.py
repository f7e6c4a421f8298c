"""An utterance with all that the acoustic models have made of it, so that nothing is done twice."""

from collections.abc import Sequence

from purport.acoustic.decoder import Scores
from purport.acoustic.encoder import Encoder, Encoding
from purport.acoustic.head import Head
from purport.acoustic.models import Models
from purport.audio.endpoints import Speech
from purport.search.network import Floats


class Sound:
    """Speech as one profile's encoder hears it."""

    def __init__(self, speech: Speech, models: Models) -> None:
        self._models = models
        self.speech = speech.led_in()
        self.encoding: Encoding = models.encoder.encode(self.speech.samples, models.profile.window)
        self._phone_scores: dict[Head, Floats] = {}
        self._token_scores: dict[str, Scores] = {}

    def phone_scores(self, head: Head) -> Floats:
        if head not in self._phone_scores:
            self._phone_scores[head] = head.score(self.encoding)
        return self._phone_scores[head]

    def token_scores(self, texts: Sequence[str]) -> list[Scores]:
        """The decoder's log probability of each token of each text."""
        if new := [text for text in dict.fromkeys(texts) if text not in self._token_scores]:
            scores = self._models.decoder.score(self.encoding, new)
            self._token_scores.update(zip(new, scores, strict=True))
        return [self._token_scores[text] for text in texts]


class Heard:
    """One utterance, as `App.hear` gives it. Apps that recognise it share their acoustic work."""

    def __init__(self, speech: Speech | None) -> None:
        self.speech = speech
        self._sounds: dict[Encoder, Sound] = {}

    def sound(self, models: Models) -> Sound:
        assert self.speech is not None
        if models.encoder not in self._sounds:
            self._sounds[models.encoder] = Sound(self.speech, models)
        return self._sounds[models.encoder]
