"""What a user can set about learning: the `learning:` section of app.yaml."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from purport.errors import AppError, Location, suggest
from purport.grammar.features import FeatureGrammar
from purport.grammar.learning.lexicon import LexiconEntry

# Operationality criteria: for a piece with this category at its root, the categories to cut off.
Criteria = Mapping[str, Sequence[str]]

_FRAME = ("utterance", "message", "opener", "closer", "request", "command")
_PHRASES = (
    *(
        "sentence",
        "subclause",
        "wh_clause",
        "relative",
        "vp",
        "pp",
        "goal",
        "adjp",
        "np",
        "nom",
        "nbar",
    ),
    *("premod", "n", "name", "adj", "adv", "preverb", "det", "possessive", "when"),
    *("number", "ordinal", "weekday", "month", "hour", "minutes", "meridiem", "daypart"),
)
PRESETS: Mapping[str, Criteria] = {
    "deep": {
        **dict.fromkeys((*_FRAME, *_PHRASES), (*_FRAME, *_PHRASES)),
        "number": (),
        "ordinal": (),
    },
    "flat": {
        **dict.fromkeys(_FRAME, (*_FRAME, "np", "pp")),
        "pp": ("np",),
        "np": ("pp", "number"),
    },
}


@dataclass(frozen=True)
class LearningOptions:
    cut: str | Criteria = "deep"  # the name of a preset, or the user's own criteria
    lexicon: Sequence[LexiconEntry] = ()
    grammar: Path | None = None  # a feature grammar to specialise in place of the language's
    where: Location | None = None  # of `cut`

    def criteria(self, grammar: FeatureGrammar) -> Mapping[str, frozenset[str]]:
        if isinstance(self.cut, str):
            if self.cut not in PRESETS:
                message = f"'{self.cut}' is not a way to cut. {suggest(self.cut, PRESETS)}"
                raise AppError(message, self.where)
            if self.cut == "deep" and not grammar.categories.keys() >= set(_FRAME):
                # A grammar that does not build on English is cut wherever it can be.
                return dict.fromkeys(grammar.categories, frozenset(grammar.categories))
            return {root: frozenset(names) for root, names in PRESETS[self.cut].items()}
        for name in (name for root, names in self.cut.items() for name in (root, *names)):
            if name not in grammar.categories:
                message = f"'{name}' is not a category. {suggest(name, grammar.categories)}"
                raise AppError(message, self.where)
        return {root: frozenset(names) for root, names in self.cut.items()}
