"""Learns a grammar from example sentences, by specialising a general one (docs/learning.md)."""

from purport.grammar.learning.explanation import Explanation
from purport.grammar.learning.learner import Learned, Phrase, learn
from purport.grammar.learning.lexicon import LexiconEntry
from purport.grammar.learning.options import LearningOptions
from purport.grammar.learning.report import LearnedRule, Report, Sizes, UnparsedExample

__all__ = [
    "Explanation",
    "Learned",
    "LearnedRule",
    "LearningOptions",
    "LexiconEntry",
    "Phrase",
    "Report",
    "Sizes",
    "UnparsedExample",
    "learn",
]
