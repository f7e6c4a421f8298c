"""What a caller can choose: `Settings` for a loaded app, and `CallOptions` for one utterance."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from datetime import date
from typing import Literal, TypedDict, get_args

from purport.errors import PurportError
from purport.result import Hypothesis

StrategyName = Literal["auto", "grammar", "ngram", "words", "phrases"]
Feature = Literal["grammar", "ngrams", "surface", "logical_form", "frames", "embeddings"]
Fallback = Literal["off", "on", "two-pass"]
NonSpeech = Literal["unlikely", "optional", "words"]
NgramText = Literal["both", "examples", "generated"]

MIN_CONFIDENCE = 0.8  # from which a result is accepted, unless `load` is given another
DIALOGUE_TIMEOUT = 30.0  # seconds, after which an open question lapses


class CallOptions(TypedDict, total=False):
    """None, like leaving an option out, gives its default."""

    lists: Mapping[str, object] | None  # replace the app's lists
    intents: Collection[str] | None  # only these are accepted
    accept: Callable[[Hypothesis], bool] | None  # if false, the next hypothesis is tried
    today: date | None  # for dates such as "tomorrow"
    transcript: bool | None  # give a rejection of speech an open transcript


@dataclass(frozen=True)
class Settings:
    """The choices that the papers compare. The defaults are those that measure best."""

    depth: int = 5  # hypotheses that are tried for a meaning
    fallback: Fallback = "two-pass"  # to fragments: never, at each hypothesis, or after all
    features: tuple[Feature, ...] = ("grammar", "surface", "logical_form", "frames", "embeddings")
    scout: bool = True  # `accurate` leaves a command to `fast` if that hears it beyond doubt
    rescoring: bool = True  # by the decoder, when in doubt
    non_speech: NonSpeech = "unlikely"  # how the grammar treats "uh" and "um"
    ngram_text: NgramText = "both"  # what the strategy `ngram` is trained on
    ngram_order: Literal[2, 3] = 3  # of the model that reorders its bigram's hypotheses

    def __post_init__(self) -> None:
        if not isinstance(self.depth, int) or not 1 <= self.depth <= 100:
            raise PurportError(f"depth is {self.depth!r}. Give a whole number from 1 to 100.")
        features = [self.features] if isinstance(self.features, str) else self.features
        object.__setattr__(self, "features", tuple(features))
        for feature in self.features:
            check_choice("feature", feature, get_args(Feature))
        check_choice("fallback", self.fallback, get_args(Fallback))
        check_choice("non_speech", self.non_speech, get_args(NonSpeech))
        check_choice("ngram_text", self.ngram_text, get_args(NgramText))
        check_choice("ngram_order", self.ngram_order, (2, 3))


def check_choice(kind: str, chosen: object, choices: Collection[object]) -> None:
    if chosen not in choices:
        raise PurportError(f"there is no {kind} {chosen!r}. Choose {', '.join(map(str, choices))}.")
