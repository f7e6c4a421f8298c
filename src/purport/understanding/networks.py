"""An app's word networks, ready to search, with its own lists or with those of one call."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property, lru_cache

from purport.building.compiled_app import CompiledApp
from purport.grammar.cfg import Grammar, Production
from purport.grammar.generation import references
from purport.grammar.lists import LIST_PREFIX, SlotList
from purport.grammar.network import compile_list, compile_network
from purport.grammar.tags import Tag
from purport.grammar.views import VIEW_MARK
from purport.options import NonSpeech
from purport.search.nbest import Searcher
from purport.search.network import Spellings, WordNetwork
from purport.search.splicing import spliced, with_loops
from purport.search.text import TextSearcher
from purport.search.word_spotting import WordSpotter

_FILLERS, _OPTIONAL_FILLER = ("uh", "um"), 0.1
_HOLE = "list "  # starts a word that stands for a list; no real word has a space
_KEPT_HOLLOW = 4  # networks with holes, one for each set of list names


class Searchable:
    """Each searcher is made at its first use."""

    def __init__(
        self, network: WordNetwork[Tag], spell: Callable[[], Spellings], by_words: bool
    ) -> None:
        self.network = network
        self._spell = spell
        self._by_words = by_words

    @cached_property
    def spellings(self) -> Spellings:
        return self._spell()

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        return frozenset(self.network.words)

    @cached_property
    def sound(self) -> Searcher[Tag]:
        return Searcher(self.network, self.spellings, self._by_words)

    @cached_property
    def text(self) -> TextSearcher[Tag]:
        return TextSearcher(self.network)

    @cached_property
    def spotter(self) -> WordSpotter:
        return WordSpotter(self.network.words, self.spellings)


class Swap:
    """The lists of one call. It keeps what is compiled from them, for calls with the same."""

    def __init__(self, app: CompiledApp, lists: Mapping[str, SlotList]) -> None:
        definition = app.definition.replacing_lists(lists)
        self.names = frozenset(lists.keys() & definition.lists.keys())
        own = {name: definition.lists[name] for name in self.names}
        self.rules = definition.with_lists(own).rules
        # A list's views, such as the names of lights, change with it.
        views = (rule.removeprefix(LIST_PREFIX) for rule in definition.sentences.rules)
        self.kinds = self.names.union(
            v for v in views if v.partition(VIEW_MARK)[0] in own and VIEW_MARK in v
        )
        self.searchables: dict[AppNetwork, Searchable] = {}
        self._networks: dict[str, WordNetwork[Tag]] = {}

    def networks(self, words: Iterable[str]) -> dict[str, WordNetwork[Tag]]:
        """For the holes among the words, and for the holes in those: rules that views share."""
        found: dict[str, WordNetwork[Tag]] = {}
        for hole in (word for word in words if word.startswith(_HOLE)):
            if hole not in self._networks:
                grammar = self._own_rules(LIST_PREFIX + hole.removeprefix(_HOLE))
                self._networks[hole] = compile_list(grammar)
            found |= {hole: self._networks[hole], **self.networks(self._networks[hole].words)}
        return found

    def _own_rules(self, start: str) -> Grammar:
        rules, pending = {start: self.rules[start]}, [start]
        while pending:
            for name in {
                n for p in rules[pending.pop()] for n in references(p.symbols)
            } - rules.keys():
                rules[name] = _hole(name) if VIEW_MARK in name else self.rules[name]
                pending.append(name)
        return Grammar(rules, start)


class AppNetwork:
    """`build` makes it from the app's grammar. Without that, it is the grammar itself."""

    def __init__(
        self,
        app: CompiledApp,
        build: Callable[[Grammar], WordNetwork[Tag]] | None = None,
        non_speech: NonSpeech = "unlikely",
    ) -> None:
        self._non_speech = non_speech
        self._app = app
        self._build = build or compile_network
        self._by_words = build is not None or app.only_transcribes
        self._hollow = lru_cache(_KEPT_HOLLOW)(self._with_holes)

    def of(self, swap: Swap | None) -> Searchable:
        if swap is None:
            return self._own
        if self not in swap.searchables:
            outer = self._hollow(swap.kinds)
            network = spliced(outer.network, swap.networks(outer.network.words))
            new = network.words[len(outer.network.words) :]
            swap.searchables[self] = Searchable(
                network, lambda: [*outer.spellings, *self._spelled(new)], self._by_words
            )
        return swap.searchables[self]

    @cached_property
    def _own(self) -> Searchable:
        if self._build is compile_network and self._non_speech == "unlikely":
            return Searchable(self._app.network, lambda: self._app.spellings, self._by_words)
        return self._with_holes(frozenset())

    def _with_holes(self, kinds: frozenset[str]) -> Searchable:
        holes = {LIST_PREFIX + kind: _hole(LIST_PREFIX + kind) for kind in kinds}
        grammar = self._app.grammar
        network = self._build(Grammar({**grammar.rules, **holes}, grammar.start))
        if self._non_speech != "unlikely":
            network = with_loops(network, self._filler_weights())
        return Searchable(network, lambda: self._spelled(network.words), self._by_words)

    def _spelled(self, words: Sequence[str]) -> Spellings:
        said = iter(self._app.pronounce([word for word in words if not word.startswith(_HOLE)]))
        return [() if word.startswith(_HOLE) else next(said) for word in words]

    def _filler_weights(self) -> dict[str, float]:
        """As `words`, fillers are as likely as the examples show; else at a fixed probability."""
        if self._non_speech == "optional":
            return dict.fromkeys(_FILLERS, math.log(_OPTIONAL_FILLER))
        language = self._app.resolved_language
        counts = Counter(
            w
            for each in self._app.definition.examples
            for w in language.spoken.usual_words(each.text)
        )
        return {w: math.log((counts[w] + 1) / (counts.total() + 100)) for w in _FILLERS}


def _hole(rule: str) -> Sequence[Production]:
    return [Production((_HOLE + rule.removeprefix(LIST_PREFIX),))]
