"""The general English grammar (the .fg files), and the inference of a domain's lexicon."""

from functools import cache

from purport.grammar.features import FeatureGrammar, load_feature_grammar
from purport.grammar.features.notation import BUILT_IN_GRAMMARS


@cache
def english_grammar() -> FeatureGrammar:
    return load_feature_grammar(BUILT_IN_GRAMMARS["english"])
