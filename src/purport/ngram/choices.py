"""The names that users choose from."""

from enum import StrEnum


class Smoothing(StrEnum):
    KNESER_NEY = "kneser-ney"
    KATZ = "katz"
    LINEAR = "linear"


class Method(StrEnum):
    """A way to adapt."""

    NONE = "none"
    CACHE = "cache"
    VARIABLE_CACHE = "variable-cache"
    SPEAKER = "speaker"
    HYBRID_1 = "hybrid-1"
    HYBRID_2 = "hybrid-2"
    MIXTURE = "mixture"
