"""Statistical models of text: the intent, whether it is in scope at all, and the slots."""

from purport.meaning.statistics.minilm import download
from purport.meaning.statistics.models import Analysis, TextModels, train
from purport.meaning.statistics.tagger import TaggedSpan

__all__ = ["Analysis", "TaggedSpan", "TextModels", "download", "train"]
