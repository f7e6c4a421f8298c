"""The models of one profile, loaded once and shared by every app in the process."""

from collections.abc import Mapping, Sequence

from purport.acoustic.decoder import Decoder
from purport.acoustic.encoder import Encoder
from purport.acoustic.head import Head, HeadFiles
from purport.acoustic.profiles import Profile
from purport.once import shared

_encoder, _decoder = shared(Encoder), shared(Decoder)


class Models:
    """With no `heads` given, the profile's general head."""

    def __init__(self, profile: Profile, threads: int = 1, heads: Sequence[HeadFiles] = ()) -> None:
        self.profile = profile
        self._threads = threads
        self.encoder = _encoder(profile, threads)
        own = [Head(profile, threads, files) for files in heads]
        self.heads = own or [_general_head(profile, threads)]

    @property
    def decoder(self) -> Decoder:
        """Loaded at the first doubt; clear speech never needs it."""
        return _decoder(self.profile, self._threads)


def stored_heads(profile: Profile, parts: Mapping[str, bytes]) -> list[HeadFiles]:
    """A built app's own heads: `heads/PROFILE/NAME.safetensors`, each with its `.json`."""
    names = (name.removesuffix(".json") for name in sorted(parts) if name.endswith(".json"))
    return [
        HeadFiles(parts[f"{name}.safetensors"], parts[f"{name}.json"])
        for name in names
        if name.startswith(f"heads/{profile.name}/") and f"{name}.safetensors" in parts
    ]


@shared
def _general_head(profile: Profile, threads: int) -> Head:
    return Head(profile, threads, HeadFiles.read(profile))
