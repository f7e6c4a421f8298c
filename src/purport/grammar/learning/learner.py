"""The whole chain: examples, treebank, specialised grammar, context-free grammar."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from purport._support.collector import collector_paused
from purport.grammar.cfg import KEPT_WHOLE, GrammarBuilder, Ref
from purport.grammar.examples import Example, SlotSpan
from purport.grammar.features import Form
from purport.grammar.learning.compilation import Compiler, SlotSymbols
from purport.grammar.learning.explanation import Explainer, Explanation
from purport.grammar.learning.lexicon import Lexicon
from purport.grammar.learning.options import LearningOptions
from purport.grammar.learning.report import Report, make_report
from purport.grammar.learning.sorts import Sorts, rival_slots
from purport.grammar.learning.specialisation import Specialiser
from purport.grammar.learning.treebank import Analyser, Parsed, build_treebank, slot_values
from purport.grammar.learning.word_classes import WordClasses

_PHRASE_LEVEL = frozenset({"np", "pp", "vp", "adjp", "subclause", "wh_clause", "relative"})


class Phrase(NamedTuple):
    """A phrase-level rule of the learned context-free grammar. It emits no `Intent` tag."""

    ref: Ref
    category: str  # "np", "pp", "vp", ...
    sort: str  # "<slot>", a verb, or ""
    intent: str | None


@dataclass(frozen=True)
class Learned:
    start: Ref
    report: Report
    phrases: Sequence[Phrase]
    treebank: Sequence[Parsed]
    explainer: Explainer

    def explain(self, text: str, spans: Sequence[SlotSpan] = ()) -> Explanation:
        """The tree and logical form, or where the parse broke. Without spans, lists are matched."""
        return self.explainer.explain(text, spans)

    def logical_form(self, text: str, spans: Sequence[SlotSpan] = ()) -> Form:
        """The general grammar's logical form of any text; at worst `fragments(...)`."""
        analyser = self.explainer.analyser
        return analyser.analyse(analyser.lexicon.tokens(text, spans)).tree.meaning

    def word_class(self, paradigm: Sequence[str]) -> list[str]:
        """All words and phrases of the lexicon that are like these two or three."""
        return self._word_classes.like(paradigm)

    @cached_property
    def _word_classes(self) -> WordClasses:
        analyser = self.explainer.analyser
        trees = (parsed.tree for parsed in self.treebank)
        return WordClasses(
            analyser.grammar, trees, self.explainer.slot_phrases, analyser.lexicon.spoken
        )


@collector_paused()
def learn(
    examples: Sequence[Example],
    lexicon: Lexicon,
    builder: GrammarBuilder,
    slot: SlotSymbols,
    list_phrases: Mapping[str, Sequence[str]],
    options: LearningOptions = LearningOptions(),  # noqa: B008  (it is frozen)
) -> Learned:
    """Add to `builder` a grammar that covers the examples and sentences like them.

    It is a specialisation of the grammar that the lexicon was made for.
    """
    general = lexicon.grammar
    criteria = options.criteria(general)
    analyser = Analyser(general, lexicon)
    treebank = build_treebank(examples, analyser)

    sorts = Sorts(rival_slots(examples, list_phrases), [parsed.tree for parsed in treebank])
    specialiser = Specialiser(general, lexicon, criteria, sorts)
    spoken = (parsed for parsed in treebank if parsed.tokens)
    derivations = [specialiser.add(parsed) for parsed in spoken]
    specialiser.share()

    compiler = Compiler(specialiser, slot, lexicon)
    start = compiler.compile(derivations)
    builder.rules.update(compiler.rules)
    if compiler.whole:
        builder.rules[KEPT_WHOLE] = compiler.whole

    labels = specialiser.labels
    phrases = [
        Phrase(compiler.ref(category), label.category, label.sort, label.intent)
        for category in compiler.instances
        if (label := labels.get(category.name)) and label.category in _PHRASE_LEVEL
    ]
    report = make_report(treebank, specialiser.pieces, labels, compiler.rules)
    explainer = Explainer(analyser, compiler.grammar, labels, *_slots(examples, list_phrases))
    return Learned(start, report, phrases, treebank, explainer)


def _slots(
    examples: Sequence[Example], list_phrases: Mapping[str, Sequence[str]]
) -> tuple[dict[str, list[str]], list[str]]:
    """The known phrases of each slot, and the slots of built-in types."""
    phrases = slot_values(examples)
    uses = dict.fromkeys((span.slot, span.list_name) for each in examples for span in each.spans)
    for slot, list_name in uses:
        phrases[slot] += list_phrases.get(list_name, ())
    return phrases, [slot for slot, list_name in uses if not list_phrases.get(list_name)]
