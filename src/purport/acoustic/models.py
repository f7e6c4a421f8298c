"""The models of one profile, loaded once and shared by every app in the process."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from purport._support.once import shared
from purport.acoustic.decoder import Decoder
from purport.acoustic.encoder import Encoder
from purport.acoustic.head import HEADS, Head, HeadFiles
from purport.acoustic.profiles import PROFILES, Profile

_encoder, _decoder = shared(Encoder), shared(Decoder)


class Models:
    """With no `heads` given, the profile's general head, which is read from `general`."""

    def __init__(
        self,
        profile: Profile,
        threads: int = 1,
        heads: Sequence[HeadFiles] = (),
        general: Path = HEADS,
    ) -> None:
        self.profile = profile
        self._threads = threads
        self._changes = _encoder_changes(profile, general)
        own = [Head(profile, threads, files) for files in heads]
        self.heads = own or [_general_head(profile, threads, general)]
        scout = profile.scout and PROFILES[profile.scout]
        self.scout = Models(scout, threads, general=general) if scout else None

    @property
    def encoder(self) -> Encoder:
        """Loaded at its first use, which a scout may put off."""
        return _encoder(self.profile, self._threads, self._changes)

    @property
    def decoder(self) -> Decoder:
        """Loaded at the first doubt; clear speech never needs it."""
        return _decoder(self.profile, self._threads)

    @property
    def open_encoder(self) -> Encoder:
        """Whisper's own, for an open transcript."""
        return _encoder(self.profile, self._threads, b"")

    def load(self) -> None:
        """Load now, and so put in the cache, all that is otherwise loaded at its first use."""
        _ = self.encoder, self.open_encoder, self.decoder, self.scout and self.scout.encoder


def stored_heads(profile: Profile, parts: Mapping[str, bytes]) -> list[HeadFiles]:
    """A built app's own heads: `heads/PROFILE/NAME.safetensors`, each with its `.json`."""
    names = (name.removesuffix(".json") for name in sorted(parts) if name.endswith(".json"))
    return [
        HeadFiles(parts[f"{name}.safetensors"], parts[f"{name}.json"])
        for name in names
        if name.startswith(f"heads/{profile.name}/") and f"{name}.safetensors" in parts
    ]


@shared
def _general_head(profile: Profile, threads: int, folder: Path) -> Head:
    return Head(profile, threads, HeadFiles.read(profile, folder))


@shared
def _encoder_changes(profile: Profile, folder: Path) -> bytes:
    file = changes_file(profile, folder)
    return file.read_bytes() if file.exists() else b""


def changes_file(profile: Profile, folder: Path) -> Path:
    """Where the changes of a tuned encoder lie, beside the head that reads it."""
    return folder / f"{profile.name}-encoder.safetensors"
