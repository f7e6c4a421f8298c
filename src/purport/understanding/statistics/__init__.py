"""Statistical models of English text: nearness to each intent, slots, and entailment."""

from purport.understanding.statistics import entailment, minilm
from purport.understanding.statistics.intents import Nearness
from purport.understanding.statistics.models import Analysis, TextModels, train
from purport.understanding.statistics.storing import is_current
from purport.understanding.statistics.tagger import TaggedSpan

__all__ = ["Analysis", "Nearness", "TaggedSpan", "TextModels", "download", "is_current", "train"]


def download() -> None:
    """Fetch and prepare the pretrained models, unless the cache holds them whole."""
    minilm.download()
    entailment.download()
