"""The logical form of any sentence, from the general English grammar with an app's words."""

import threading
from collections.abc import Mapping, Sequence

from purport.errors import Location
from purport.grammar.examples import Example, SlotSpan
from purport.grammar.features import Form
from purport.grammar.learning.lexicon import LexiconEntry
from purport.grammar.learning.treebank import Analyser, build_treebank
from purport.languages.english.grammar import english_grammar
from purport.languages.english.grammar.lexicon import EnglishLexicon


class LogicalForms:
    def __init__(self, examples: Sequence[Example], lexicon: Mapping[str, Sequence[str]]) -> None:
        general = english_grammar()
        entries = [
            LexiconEntry(word, tuple(ways), Location("lexicon")) for word, ways in lexicon.items()
        ]
        self._analyser = Analyser(general, EnglishLexicon(general, entries))
        self._lock = threading.Lock()  # the lexicon grows as it meets words
        self.of_examples = [p.tree.meaning for p in build_treebank(examples, self._analyser)]

    def of(self, text: str, spans: Sequence[SlotSpan] = ()) -> Form:
        """At worst `fragments(...)`."""
        with self._lock:
            return self._analyser.analyse(self._analyser.lexicon.tokens(text, spans)).tree.meaning
