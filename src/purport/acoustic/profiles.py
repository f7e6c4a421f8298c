"""The acoustic profiles: which Whisper model each one uses."""

from dataclasses import dataclass

from purport.errors import PurportError


@dataclass(frozen=True)
class Window:
    """How much the encoder gets besides the speech. Its cost follows the count of positions."""

    margins: tuple[float, float]  # seconds of the recording before and after
    silence: float  # seconds of zeros after that
    fillers: int  # positions that stand in for the rest of 30 s
    pool: int  # neighbouring positions that the upper layers take as one


WIDE = Window(margins=(0.4, 0.4), silence=0.5, fillers=40, pool=1)  # for dictation


@dataclass(frozen=True)
class Profile:
    name: str
    repository: str  # on huggingface.co
    revision: str
    weights_sha256: str  # of the weights that the profile's phone head was trained on
    layers: int  # in the encoder, and as many in the decoder
    width: int
    pooling_layer: int  # from 0; the first that works on pooled positions
    window: Window  # for commands
    decoder_weight: float  # against the phone scores; a tuned encoder suits the decoder less
    scout: str | None = None  # a quicker profile that hears each command first

    @property
    def attention_heads(self) -> int:
        return self.width // 64


PROFILES = {
    profile.name: profile
    for profile in (
        Profile(
            "accurate",
            "openai/whisper-base",
            "e37978b90ca9030d5170a5c07aadb050351a65bb",
            "07cadb9f25677c8d50df603e66a98fbd842cce45047139baeb16e6219a1e807b",
            layers=6,
            width=512,
            pooling_layer=3,
            window=Window(margins=(0.22, 0.2), silence=0.1, fillers=8, pool=2),
            decoder_weight=3.0,
            scout="fast",
        ),
        Profile(
            "fast",
            "openai/whisper-tiny",
            "169d4a4341b33bc18d8881c4b69c2e104e1cc0af",
            "7ebd0e69e78190ffe1438491fa05cc1f5c1aa3a4c4db3bc1723adbb551ea2395",
            layers=4,
            width=384,
            pooling_layer=0,
            window=Window(margins=(0.16, 0.06), silence=0.1, fillers=2, pool=2),
            decoder_weight=2.0,
        ),
    )
}


def profile_named(name: str) -> Profile:
    if name not in PROFILES:
        raise PurportError(f"there is no profile {name!r}. Choose {' or '.join(PROFILES)}.")
    return PROFILES[name]
