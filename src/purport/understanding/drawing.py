"""Draws examples from an app's templates, so that both kinds of app are treated alike."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from purport.definition.definition import Definition
from purport.definition.lessons import draws_for
from purport.grammar.cfg import Grammar, Production
from purport.grammar.examples import Example, SlotSpan
from purport.grammar.generation import generate
from purport.grammar.lists import LIST_PREFIX
from purport.grammar.tags import Close, Intent, Open
from purport.understanding.reading import joined
from purport.words import ANY_WORD

_DRAWN_EACH = 16  # sentences, for each intent and set of slots
_MOST_DRAWN = 1_500


def drawn_examples(definition: Definition, vocabulary: Sequence[str]) -> Iterator[Example]:
    """Each intent's first come first. Free text is made of words from the vocabulary."""
    own, chance = definition.without_learned(definition.grammar()), random.Random(0)
    # A list that is still empty is filled by each call.
    empty = (name for name, rule in own.rules.items() if name.startswith(LIST_PREFIX) and not rule)
    templates = Grammar(
        {**own.rules, **dict.fromkeys(empty, (Production((ANY_WORD,)),))}, own.start
    )
    common = sorted(definition.resolved_language.wording.determiners)

    def any_words() -> str:
        pools = chance.choice([[vocabulary], [vocabulary] * 2, [common, vocabulary]])
        return " ".join(map(chance.choice, pools))

    seen: set[str] = set()
    counts = Counter[tuple[str | None, frozenset[str]]]()
    ranked = []
    for said, tags in islice(generate(templates), draws_for(templates)):
        filled = [any_words() if word == ANY_WORD else word for word in said]
        words, text = joined(filled)
        intents, spans, opened = [], [], []
        for at, tag in tags:
            match tag:
                case Intent(name):
                    intents.append(name)
                case Open(name):
                    opened.append((at, name))
                case Close():
                    first, slot = opened.pop()
                    if first < at:
                        spans.append(SlotSpan(words[first].start, words[at - 1].end, slot, slot))
        shape = next(iter(intents), None), frozenset(span.slot for span in spans)
        if len(intents) == 1 and text not in seen and counts[shape] < _DRAWN_EACH:
            seen.add(text)
            ranked.append((counts[shape], Example(text, intents[0], tuple(spans))))
            counts[shape] += 1
    ranked.sort(key=lambda pair: pair[0])
    return (example for _, example in ranked[:_MOST_DRAWN])
