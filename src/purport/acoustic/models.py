"""The models of one profile, loaded once and shared by every app in the process."""

from functools import cache, cached_property
from pathlib import Path

from purport.acoustic.decoder import Decoder
from purport.acoustic.encoder import Encoder
from purport.acoustic.head import HEADS, Head
from purport.acoustic.profiles import Profile


class Models:
    def __init__(self, profile: Profile, threads: int, heads: Path = HEADS) -> None:
        self.profile = profile
        self._threads = threads
        self.encoder = Encoder(profile, threads)
        self.head = Head(profile, threads, heads)
        self.heads = heads

    @cached_property
    def decoder(self) -> Decoder:
        """Loaded at the first doubt; clear speech never needs it."""
        return Decoder(self.profile, self._threads)


@cache
def shared_models(profile: Profile, threads: int) -> Models:
    return Models(profile, threads)
