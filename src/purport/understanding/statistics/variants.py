"""More sentences from few: other values in the slots, unknown ones too, and idle words around."""

import itertools
import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from purport.grammar.cfg import Grammar
from purport.grammar.generation import generate
from purport.grammar.lists import LIST_PREFIX, SlotList, Values, with_lists
from purport.languages.english import ENGLISH
from purport.understanding.statistics.gazetteer import listed_phrases
from purport.understanding.statistics.minilm import Array
from purport.understanding.statistics.sentences import Filler, Sentence, shapes, split
from purport.words import ANY_WORD, Words

_EACH = 4  # variants of an example
_FEWEST = 120
_MOST_SENTENCES = 3000  # with more examples than this, there are no variants
_SWAPPED = 0.7  # the share of slots that get another value
_UNKNOWN = 0.1  # and of those, the share that get words of no list
_IDLE = 0.2  # the chance of idle words, at each of three places
_EACH_REJECT = 8
_MOST_REJECTS = 400
_DRAWS = 200  # of a list's values
_LONGEST_DRAW = 6  # words

_Use = tuple[str | None, str]  # an intent and a list
_Frame = tuple[Words | str, ...]  # a sentence, with the names of lists in place of their values


@dataclass(frozen=True)
class _Piece:
    words: Words
    shapes: Array
    filler: Filler | None = None


def variants(
    sentences: Sequence[Sentence], lists: Mapping[str, SlotList], vocabulary: Sequence[str]
) -> Iterator[Sentence]:
    """Of the sentences that have slots."""
    sentences = [sentence for sentence in sentences if sentence.fillers]
    wanted = min(max(_FEWEST, _EACH * len(sentences)), _MOST_SENTENCES - len(sentences))
    if wanted <= 0:
        return
    chance = random.Random(0)
    pools = _pools(sentences, lists, vocabulary, chance)
    seen = _values_by_intent(sentences)
    novelty = _novelty(sentences, seen)

    def swapped(piece: _Piece, intent: str | None) -> _Piece:
        if not piece.filler or chance.random() > _SWAPPED:
            return piece
        if chance.random() < _UNKNOWN:
            unknown = tuple(chance.choice(vocabulary) for _ in piece.words)
            return _Piece(unknown, piece.shapes, piece.filler)
        name = piece.filler.list_name
        is_new = chance.random() < novelty[intent, name]
        other = chance.choice(pools[name] if is_new else seen[intent, name])
        return _Piece(other.words, other.shapes, piece.filler)

    shuffled = chance.sample(sentences, len(sentences))
    for sentence in itertools.islice(itertools.cycle(shuffled), wanted):
        pieces = [swapped(piece, sentence.intent) for piece in _pieces(sentence)]
        places = (len(pieces), chance.randint(0, len(pieces)), 0)
        for place, phrases in zip(places, reversed(ENGLISH.wording.idle_phrases), strict=True):
            if chance.random() < _IDLE:
                pieces.insert(place, _written(chance.choice(phrases)))
        yield _joined(pieces, sentence.intent)


def reject_variants(
    rejects: Sequence[Sentence],
    sentences: Sequence[Sentence],
    lists: Mapping[str, SlotList],
    vocabulary: Sequence[str],
) -> Iterator[Sentence]:
    """If "how much is a latte" is no order, neither is "how much is a mocha"."""
    if not rejects:
        return
    chance = random.Random(0)
    pools = _pools(sentences, lists, vocabulary, chance)
    list_of = {piece.words: name for name, pool in pools.items() for piece in pool}
    frames = {_frame(_pieces(sentence)) for sentence in sentences}
    for reject in rejects:
        pieces = list(_pieces(replace(reject, fillers=tuple(_values_in(reject.words, list_of)))))
        # A reject that is worded like an example is one for the sake of its values.
        if any(piece.filler for piece in pieces) and _frame(pieces) not in frames:
            for _ in range(min(_EACH_REJECT, _MOST_REJECTS // len(rejects))):
                drawn = [
                    chance.choice(pools[p.filler.list_name]) if p.filler else p for p in pieces
                ]
                yield _joined(drawn, None)


def _values_in(words: Words, list_of: Mapping[Words, str]) -> Iterator[Filler]:
    """From the left, the longest each time."""
    first = 0
    while first < len(words):
        ends = range(min(len(words), first + _LONGEST_DRAW), first, -1)
        last = next((end for end in ends if words[first:end] in list_of), first + 1)
        if name := list_of.get(words[first:last]):
            yield Filler(first, last, name, name)
        first = last


def _frame(pieces: Iterable[_Piece]) -> _Frame:
    return tuple(piece.filler.list_name if piece.filler else piece.words for piece in pieces)


def _novelty(sentences: Sequence[Sentence], seen: Mapping[_Use, list[_Piece]]) -> dict[_Use, float]:
    """The chance of a value that is new to the intent, as Witten and Bell (1991) estimate it.

    There is none where two intents differ in nothing but their values.
    """
    kinds = {use: len({piece.words for piece in pieces}) for use, pieces in seen.items()}
    novelty = {use: count / (count + len(seen[use])) for use, count in kinds.items()}
    frames: dict[_Frame, set[str | None]] = {}
    for sentence in sentences:
        frames.setdefault(_frame(_pieces(sentence)), set()).add(sentence.intent)
    for frame, intents in frames.items():
        if len(intents) > 1:
            names = [part for part in frame if isinstance(part, str)]
            novelty |= dict.fromkeys(itertools.product(intents, names), 0.0)
    return novelty


def _values_by_intent(sentences: Sequence[Sentence]) -> dict[_Use, list[_Piece]]:
    seen: dict[_Use, list[_Piece]] = {}
    for sentence in sentences:
        for piece in _pieces(sentence):
            if piece.filler:
                seen.setdefault((sentence.intent, piece.filler.list_name), []).append(piece)
    return seen


def _pools(
    sentences: Sequence[Sentence],
    lists: Mapping[str, SlotList],
    vocabulary: Sequence[str],
    chance: random.Random,
) -> dict[str, list[_Piece]]:
    pools: dict[str, dict[Words, _Piece]] = {}
    for piece in (piece for sentence in sentences for piece in _pieces(sentence)):
        if piece.filler:
            pools.setdefault(piece.filler.list_name, {}).setdefault(piece.words, piece)
    for name, pool in pools.items():
        phrases = listed_phrases(content := lists.get(name))
        if content and not isinstance(content, Values):
            grammar = with_lists(Grammar({}, LIST_PREFIX + name), {name: content}, ENGLISH)
            phrases += [
                " ".join(chance.choice(vocabulary) if w == ANY_WORD else w for w in drawn.words)
                for drawn in itertools.islice(generate(grammar, max_words=_LONGEST_DRAW), _DRAWS)
            ]
        for piece in map(_written, chance.sample(phrases, min(len(phrases), _DRAWS))):
            if piece.words:
                pool.setdefault(piece.words, piece)
    return {name: list(pool.values()) for name, pool in pools.items()}


def _written(phrase: str) -> _Piece:
    words = split(phrase)
    return _Piece(tuple(word.text for word in words), shapes(phrase, words))


def _pieces(sentence: Sentence) -> Iterator[_Piece]:
    """Each filler, and each word outside them."""
    starting = {filler.first: filler for filler in sentence.fillers}
    first = 0
    while first < len(sentence.words):
        filler = starting.get(first)
        last = filler.last if filler else first + 1
        yield _Piece(sentence.words[first:last], sentence.shapes[first:last], filler)
        first = last


def _joined(pieces: Sequence[_Piece], intent: str | None) -> Sentence:
    words: Words = ()
    fillers = []
    for piece in pieces:
        if old := piece.filler:
            last = len(words) + len(piece.words)
            fillers.append(Filler(len(words), last, old.slot, old.list_name))
        words += piece.words
    written = np.concatenate([piece.shapes for piece in pieces])
    return Sentence(words, written, intent, tuple(fillers))
