"""The first pass of each strategy: from phone scores to the best paths, best first.

Kawahara, Araki and Doshita, "Comparison of Parsing and Spotting Approaches for Spoken Dialogue
Understanding", section 3. A path has `ANY_WORD` where it skips speech.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice, pairwise
from typing import Protocol

import numpy as np

from purport.building.compiled_app import CompiledApp
from purport.grammar.cfg import Grammar, Production, Ref
from purport.grammar.generation import generate
from purport.grammar.hollowing import hollowed
from purport.grammar.lists import LIST_PREFIX
from purport.grammar.network import NetworkCompiler
from purport.grammar.tags import Tag
from purport.options import Settings
from purport.recognition.alignment import Alternatives
from purport.search.nbest import Path
from purport.search.network import Floats, NetworkBuilder, WordNetwork
from purport.search.phone_graph import BLANK
from purport.search.word_spotting import Spot, from_islands
from purport.understanding.candidates import NBEST
from purport.understanding.networks import AppNetwork, Swap
from purport.words import ANY_WORD

# Nats. With what `ANY_WORD` pays for each phone, these choose between spotting and skipping.
_PHRASE, _WORD, _SKIP = -1.0, -5.0, -3.0
_PAIR_SAMPLE = 3_000  # generated sentences
_SKIPPED_PHONES = 3  # from which a gap between spotted words holds a word


class Strategy(Protocol):
    is_grammar: bool  # its paths are sentences of the grammar, with their tags

    def paths(self, scores: Floats, swap: Swap | None) -> list[Path[Tag]]: ...


def first_pass(
    strategy: str, app: CompiledApp, grammar: AppNetwork, settings: Settings, is_hybrid: bool
) -> Strategy:
    if strategy == "ngram":
        from purport.recognition.ngram_strategy import NgramStrategy

        return NgramStrategy(app, settings)
    if strategy == "phrases":
        return PhraseSpotting(app, settings)
    if strategy == "words":
        return WordSpotting(app, grammar, settings)
    return Parsing(grammar, settings, is_patient=not is_hybrid)


class Parsing:
    """Only whole sentences of the app's grammar. If not `is_patient`, none past A*'s budget."""

    is_grammar = True

    def __init__(self, grammar: AppNetwork, settings: Settings, is_patient: bool) -> None:
        self._grammar = grammar
        self._wanted = max(NBEST, settings.depth)
        self._is_patient = is_patient

    def paths(self, scores: Floats, swap: Swap | None) -> list[Path[Tag]]:
        return self._grammar.of(swap).sound.search(scores, self._wanted, self._is_patient)


class PhraseSpotting:
    """Any row of the grammar's phrases, its slots' values and its words, and speech to skip."""

    is_grammar = False

    def __init__(self, app: CompiledApp, settings: Settings) -> None:
        self._app = app
        self._wanted = settings.depth
        self._network = AppNetwork(app, self._loop)

    def paths(self, scores: Floats, swap: Swap | None) -> list[Path[Tag]]:
        return self._network.of(swap).sound.search(scores, self._wanted)

    def _loop(self, grammar: Grammar) -> WordNetwork[Tag]:
        definition = self._app.definition
        hollow, kinds = hollowed(grammar)
        units = [(Ref(name),) for name in definition.phrases]
        bodies = [body for alike in kinds.values() for body in alike]
        choices = [Production(each, _PHRASE - math.log(len(units))) for each in units]
        choices += [Production(body, _PHRASE - math.log(len(bodies))) for body in bodies]
        rules = (rule for name, rule in hollow.rules.items() if not name.startswith(LIST_PREFIX))
        symbols = (s for rule in rules for p in rule for s in p.symbols)
        words = dict.fromkeys(s for s in symbols if isinstance(s, str) and not s.startswith("{"))
        choices += [Production((word,), _WORD) for word in words if word != ANY_WORD]
        choices += [
            Production(phrase, _WORD)
            for phrase in definition.resolved_language.wording.common_phrases
        ]
        choices.append(Production((ANY_WORD,), _SKIP))
        builder = NetworkBuilder[Tag]()
        spotted = Grammar({**grammar.rules, "spotted": choices}, "spotted")
        NetworkCompiler(spotted, builder).add(Ref("spotted"), builder.START, builder.END)
        builder.arc(builder.END, builder.START)
        return builder.build().without_tags()


class WordSpotting:
    is_grammar = False

    def __init__(self, app: CompiledApp, grammar: AppNetwork, settings: Settings) -> None:
        self._app = app
        self._grammar = grammar
        self._wanted = settings.depth

    def paths(self, scores: Floats, swap: Swap | None) -> list[Path[Tag]]:
        lattice = self._grammar.of(swap).spotter.lattice(scores)
        lattice = [spot for spot in lattice if spot.word != ANY_WORD]
        likeliest = scores[:, :-1].argmax(axis=1)
        is_onset = (likeliest != BLANK) & (np.diff(likeliest, prepend=BLANK) != 0)
        heard = np.append(0, np.cumsum(is_onset))
        found = []
        for spots in from_islands(lattice, self._pairs, self._wanted):
            words = list(_with_gaps(spots, heard.tolist()))
            alternatives = Alternatives(self._app.pronounce)
            alternatives.add(words)
            pairs = sum((a.word, b.word) in self._pairs for a, b in pairwise(spots))
            weight = _SKIP * (len(words) + words.count(ANY_WORD) - pairs)
            for path in alternatives.best(scores, 1):
                found.append(replace(path, score=path.score + weight, weight=weight))
        return sorted(found, key=lambda path: -path.score)

    @cached_property
    def _pairs(self) -> set[tuple[str, str]]:
        sentences = islice(generate(self._app.grammar), _PAIR_SAMPLE)
        return {pair for sentence in sentences for pair in pairwise(sentence.words)}


def _with_gaps(spots: Sequence[Spot], heard: Sequence[int]) -> Iterator[str]:
    """`heard` counts the phones before each frame."""
    end = 0
    for spot in spots:
        if heard[spot.start] - heard[end] >= _SKIPPED_PHONES:
            yield ANY_WORD
        yield spot.word
        end = spot.end
    if heard[-1] - heard[end] >= _SKIPPED_PHONES:
        yield ANY_WORD
