"""Parts of speech in context, from the CRF tagger that `gruut-lang-en` ships."""

import base64
from collections.abc import Sequence
from functools import lru_cache

import gruut_lang_en
import pycrfsuite

_WINDOW = (-2, -1, 0, 1, 2)
# The model's tags that count towards each tag of the lexicon.
_MODEL_TAGS = {
    "NN": ("NN", "NNP"),
    "NNS": ("NNS", "NNPS"),
    "VB": ("VB", "VBP"),
    "JJR": ("JJR", "RBR"),
    "JJS": ("JJS", "RBS"),
}


class Tagger:
    def __init__(self) -> None:
        self._model = pycrfsuite.Tagger()
        self._model.open(str(gruut_lang_en.get_lang_dir() / "pos" / "model.crf"))

    def read(self, words: Sequence[str]) -> None:
        """Take the sentence that `probability` speaks of."""
        written = [*("I" if word == "i" else word for word in words), "."]  # as it was trained
        items: list[dict[str, float]] = [{} for _ in written]
        for position, item in enumerate(items):
            for offset in _WINDOW:
                if 0 <= position + offset < len(written):
                    item.update(_attributes(written[position + offset], offset))
        items[0]["BOS"] = items[-1]["EOS"] = 1.0
        self._model.set(items)

    def probability(self, position: int, tag: str) -> float:
        tags = _MODEL_TAGS.get(tag, (tag,))
        return float(sum(self._model.marginal(model_tag, position) for model_tag in tags))


@lru_cache(maxsize=1 << 15)
def _attributes(word: str, offset: int) -> dict[str, float]:
    """The model's attributes of a word that stands at this distance from the one being tagged."""
    attributes = {
        "bias": 1.0,
        f"word:{base64.b64encode(word.encode()).decode()}": 1.0,
        "len(word)": float(len(word)),
        "word.ispunctuation": float(word == "."),
        f"word[:2]:{word[:2]}": 1.0,
        f"word[:3]:{word[:3]}": 1.0,
        f"word[-2:]:{word[-2:]}": 1.0,
        f"word[-3:]:{word[-3:]}": 1.0,
    }
    prefix = f"{offset:+}:" if offset else ""
    return {prefix + name: value for name, value in attributes.items() if value}
