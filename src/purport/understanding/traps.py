"""Tries an app on its own sentences, and on traps that are derived from them."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import chain

from purport.definition.definition import Definition
from purport.grammar.examples import Example
from purport.languages import Language
from purport.result import Result
from purport.understanding.drawing import drawn_examples

_EACH_INTENT, _MOST_SENTENCES = 2, 60
_SHOWN = 6
_FREE_TEXT = ("lorem", "ipsum")


def weaknesses(definition: Definition, parse: Callable[[str], Result]) -> Iterator[str]:
    """A line for each of the first few, with its remedy."""
    found = [*_weaknesses(definition, parse)]
    yield from found[:_SHOWN]
    if more := found[_SHOWN:]:
        yield f"{len(more)} more like these."


def _weaknesses(definition: Definition, parse: Callable[[str], Result]) -> Iterator[str]:
    """At most one for each intent."""
    tried, faulty = Counter[str | None](), set[str | None]()
    for example in chain(definition.examples, drawn_examples(definition, _FREE_TEXT)):
        intent = example.intent
        if not intent or intent in faulty or tried[intent] == _EACH_INTENT:
            continue
        if tried.total() == _MOST_SENTENCES:
            return
        tried[intent] += 1
        if fault := _fault(example, definition.resolved_language, parse):
            faulty.add(intent)
            yield f"{intent}: {fault}"


def _fault(example: Example, language: Language, parse: Callable[[str], Result]) -> str | None:
    own = parse(example.text)
    if own.intent != example.intent:
        rivals = {each.intent for each in own.nbest if each.intent} - {example.intent}
        cause = f"could be {min(rivals)} too" if rivals else f"is rejected ({own.reason})"
        return f'its own "{example.text}" {cause}. Reword or remove one of the sentences.'
    for kind, trap in _traps(example, language):
        if parse(trap).commands == own.commands:
            return (
                f'"{trap}" is carried out, despite {kind}. List it under `reject`, or set `strict`.'
            )
    return None


def _traps(example: Example, language: Language) -> Iterator[tuple[str, str]]:
    text, wording = example.text, language.wording
    for word in language.spoken.spoken_words(text):
        is_value = any(span.start <= word.start < span.end for span in example.spans)
        if not is_value and (opposites := wording.opposites.get(word.text)):
            other = _likest(word.text, sorted(opposites))
            yield "the opposite word", text[: word.start] + other + text[word.end :]
    question = wording.parts.get("question")
    if not (question and question.match(" ".join(language.spoken.usual_words(text)))):
        yield from ((kind, frame.format(text)) for kind, frame in wording.traps.items())


def _likest(word: str, others: Sequence[str]) -> str:
    """Of about the same length, so that a particle stays one and a verb too."""
    return min(others, key=lambda other: abs(len(other) - len(word)))
