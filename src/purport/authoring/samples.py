"""Sentences of an app's grammar that are fit to show."""

from collections.abc import Iterator
from contextlib import suppress

from purport.grammar.counts import NoSuchValue
from purport.grammar.generation import Sentence
from purport.grammar.tags import As
from purport.understanding.reading import read_spoken
from purport.words import ANY_WORD


def sayable(sentences: Iterator[Sentence]) -> Iterator[Sentence]:
    """Free text gets a word. February 30, which a grammar has so as to refuse it, is left out."""
    for sentence in sentences:
        if ANY_WORD in sentence.words:
            words = ["something" if word == ANY_WORD else word for word in sentence.words]
            sentence = sentence._replace(words=words)
        with suppress(NoSuchValue):
            if any(isinstance(tag, As) for _, tag in sentence.tags):
                read_spoken(sentence.tags, sentence.words)
            yield sentence
