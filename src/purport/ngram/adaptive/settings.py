"""The numbers that the adaptive models need."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

CACHE_SIZES = (40, 200, 1000, 5000, 50_000)  # words; the windows of the variable cache and mixture
LARGEST_CACHE = 1_000_000


@dataclass(frozen=True)
class Settings:
    """Fitted on held-back text. The defaults serve a model that came without any."""

    speaker_roles: Mapping[str, str] = field(default_factory=dict)
    role_weights: Mapping[str, float] = field(default_factory=dict)  # against the general model
    high_perplexity: float = 0.0  # where the hybrids leave the general model
    long_turn: float = 0.0  # words; past it, Hybrid-2 takes the speaker for...
    long_turn_role: str = ""  # ...this role
    cache_size: int = 1000
    cache_weights: Sequence[float] = (0.85, 0.05, 0.05, 0.05)  # the model, then each cache order
    gate: Sequence[Sequence[float]] = ()  # the mixture's first weights, by feature and component
