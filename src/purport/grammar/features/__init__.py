"""Typed feature grammars: the notation, logical forms and the chart parser."""

from purport.grammar.features.chart import Entry, Forest, Lattice, Parser
from purport.grammar.features.forms import Form
from purport.grammar.features.notation import load_feature_grammar
from purport.grammar.features.rules import FeatureGrammar
from purport.grammar.features.trees import Leaf, Tree

__all__ = [
    "Entry",
    "FeatureGrammar",
    "Forest",
    "Form",
    "Lattice",
    "Leaf",
    "Parser",
    "Tree",
    "load_feature_grammar",
]
