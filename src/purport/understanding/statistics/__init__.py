"""Statistical models of text: the intent, whether it is in scope at all, and the slots."""

from purport.understanding.statistics.minilm import download
from purport.understanding.statistics.models import Analysis, TextModels, train
from purport.understanding.statistics.tagger import TaggedSpan

__all__ = ["Analysis", "TaggedSpan", "TextModels", "download", "train"]
