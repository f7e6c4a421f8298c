"""From a meaning back to a sentence of the grammar, for a matcher that takes no other."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from typing import TYPE_CHECKING, NamedTuple

from purport.grammar.cfg import Grammar, Ref, Symbol, Symbols
from purport.grammar.lists import SlotList, Values
from purport.grammar.tags import As, Close, Intent, Open, Scalar, Tag, Value
from purport.words import ANY_WORD, SpokenForms, Words

if TYPE_CHECKING:
    from purport.languages import Language

# What a word of the user's costs, and any other: for a short sentence, a faithful one, a full one.
_STYLES = ((0.1, 1.0), (-0.4, 1.0), (-1.0, -0.1))

ValueOf = Callable[[Sequence[Tag]], Scalar | None]  # what the tags inside a slot spell


class Meaning(NamedTuple):
    intent: str | None
    slots: Mapping[str, Scalar]
    text: str  # as it was said
    spans: Mapping[str, str]  # the words of those slots that have any


class _OpenSlot(NamedTuple):
    name: str
    ahead: Words | None  # at its start
    was_free: bool  # any words may follow it
    tags: tuple[Tag, ...] = ()


class _State(NamedTuple):
    unfilled: frozenset[Intent | Open]
    ahead: Words | None  # the words that must come next; with None, any may
    open: tuple[_OpenSlot, ...] = ()


_Style = tuple[float, float]
_Way = tuple[float, Symbols]  # its cost, and its words and tags
_Ways = dict[_State, _Way]  # the best way to each state


class Canonical:
    def __init__(
        self,
        grammar: Grammar,
        lists: Mapping[str, SlotList],
        language: "Language",
        value_of: ValueOf,
    ) -> None:
        self._spoken, self._minus_words = language.spoken, language.slot_types.minus_words
        self._start, self._value_of = Ref(grammar.start), value_of
        self._rules = {
            name: [(p.symbols, _commitments(p.symbols)) for p in productions]
            for name, productions in grammar.rules.items()
        }
        self._phrases: dict[Value, list[str]] = {}
        for content in lists.values():
            for entry in content.entries if isinstance(content, Values) else ():
                self._phrases.setdefault(Value(entry.value), []).extend(entry.phrases)

    def as_said(self, meaning: Meaning) -> str | None:
        """The user's own words, if the grammar has them.

        Here as in `rewordings`, names are written as their lists write them, and numbers in digits.
        """
        return self._sentence(meaning, self._spoken.usual_words(meaning.text), _STYLES[0])

    def rewordings(self, meaning: Meaning) -> list[str]:
        """A few sentences with this meaning, those most like the user's first.

        Some may have a second meaning too: "all fans off" asks a question, or gives an order.
        """
        found = dict.fromkeys(filter(None, (self._sentence(meaning, None, s) for s in _STYLES)))
        said = self._spoken.usual_words(meaning.text)
        return sorted(
            found,
            key=lambda text: -SequenceMatcher(a=said, b=self._spoken.usual_words(text)).ratio(),
        )

    def _sentence(self, meaning: Meaning, words: Words | None, style: _Style) -> str | None:
        wanted: set[Intent | Open] = {*map(Open, meaning.slots)}
        wanted |= {Intent(meaning.intent)} if meaning.intent else set()
        search = _Search(self._rules, meaning, self._spoken, self._value_of, style)
        try:
            ways = search.after(self._start, _State(frozenset(wanted), words))
        except RecursionError:  # free text of hundreds of words
            return None
        way = ways.get(_State(frozenset(), None if words is None else ()))
        return self._written(way[1], meaning) if way else None

    def _written(self, symbols: Symbols, meaning: Meaning) -> str:
        levels: list[list[Symbol]] = [[]]  # the sentence, and each slot that is open
        for symbol in symbols:
            if isinstance(symbol, Open):
                levels.append([symbol])
            elif isinstance(symbol, Close) and isinstance(opening := levels[-1][0], Open):
                inner = levels.pop()[1:]
                levels[-1] += filter(None, [self._slot(meaning.slots[opening.slot], inner)])
            else:
                levels[-1].append(symbol)
        return " ".join(word for word in levels[0] if isinstance(word, str))

    def _slot(self, value: Scalar, inner: Sequence[Symbol]) -> str:
        words = tuple(word for word in inner if isinstance(word, str))
        said = " ".join(words)
        if len(words) == len(inner):  # free text
            return str(value)
        if not words or isinstance(inner[-1], As):
            return said
        if Value(value) in inner or isinstance(value, str):
            phrases = self._phrases.get(Value(value), ())
            return next(
                (phrase for phrase in phrases if _can_be_said(phrase, words, self._spoken)), said
            )
        return (
            f"{value if words[0] in self._minus_words else abs(value):.12g}"  # a list may negate it
        )


class _Search:
    """A top-down search, remembered by rule and state. Only its own intent's rules are entered."""

    def __init__(
        self,
        rules: Mapping[str, Sequence[tuple[Symbols, frozenset[Symbol]]]],
        meaning: Meaning,
        spoken: SpokenForms,
        value_of: ValueOf,
        style: _Style,
    ) -> None:
        self._spoken = spoken
        self._said_cost, self._other_cost = style
        self._rules, self._meaning, self._value_of = rules, meaning, value_of
        slots = meaning.slots
        self._allowed = {Intent(meaning.intent), *map(Open, slots), *map(Value, slots.values())}
        in_slots = {
            word for text in meaning.spans.values() for word in self._spoken.usual_words(text)
        }
        self._said = set(self._spoken.usual_words(meaning.text)) - in_slots
        self._known: dict[tuple[str, _State], _Ways] = {}

    def after(self, rule: Ref, state: _State) -> _Ways:
        if (key := (rule.name, state)) not in self._known:
            self._known[key] = {}  # a rule that meets itself with no progress adds nothing
            best: _Ways = {}
            for symbols, commitments in self._rules[rule.name]:
                if commitments <= self._allowed:
                    for end, way in self._through(symbols, state).items():
                        _keep(best, end, way)
            self._known[key] = best
        return self._known[key]

    def _through(self, symbols: Symbols, start: _State) -> _Ways:
        ways: _Ways = {start: (0.0, ())}
        for symbol in symbols:
            before, ways = ways, {}
            for state, (cost, parts) in before.items():
                for end, (more, further) in self._steps(symbol, state):
                    _keep(ways, end, (cost + more, parts + further))
            if not ways:
                break
        return ways

    def _steps(self, symbol: Symbol, state: _State) -> Iterator[tuple[_State, _Way]]:
        if isinstance(symbol, Ref):
            yield from self.after(symbol, state).items()
        elif isinstance(symbol, str):
            yield from self._word(symbol, state)
        else:
            yield from ((end, (0.0, (symbol,))) for end in self._tag(symbol, state))

    def _word(self, word: str, state: _State) -> Iterator[tuple[_State, _Way]]:
        if state.ahead is None and word != ANY_WORD:
            is_kept = word in self._said and not state.open
            yield state, (self._said_cost if is_kept else self._other_cost, (word,))
        elif state.ahead and word in (state.ahead[0], ANY_WORD):
            yield state._replace(ahead=state.ahead[1:]), (0.0, state.ahead[:1])

    def _tag(self, tag: Tag, state: _State) -> Iterator[_State]:
        if isinstance(tag, Intent | Open):
            if tag in state.unfilled:
                state = state._replace(unfilled=state.unfilled - {tag})
                yield from self._open(tag.slot, state) if isinstance(tag, Open) else [state]
        elif not state.open:
            yield state
        elif isinstance(tag, Close):
            yield from self._close(state)
        elif state.ahead is not None or (isinstance(tag, Value) and not state.open[-1].tags):
            # A number is read from given words; to search for it would be to count.
            *outer, slot = state.open
            yield state._replace(open=(*outer, slot._replace(tags=(*slot.tags, tag))))

    def _open(self, name: str, state: _State) -> Iterator[_State]:
        """With no words given, a slot takes the user's, its value's, or any that give its value."""
        texts = (self._meaning.spans.get(name, ""), str(self._meaning.slots[name]))
        is_free = state.ahead is None
        for ahead in (
            [*dict.fromkeys(map(self._spoken.usual_words, texts)), None]
            if is_free
            else [state.ahead]
        ):
            yield _State(state.unfilled, ahead, (*state.open, _OpenSlot(name, ahead, is_free)))

    def _close(self, state: _State) -> Iterator[_State]:
        *outer, slot = state.open
        value = self._meaning.slots[slot.name]
        if slot.tags:
            fits = self._value_of(slot.tags) == value
        else:
            fits = slot.ahead == (*self._spoken.usual_words(str(value)), *(state.ahead or ()))
        if fits and not (slot.was_free and state.ahead):
            yield _State(state.unfilled, None if slot.was_free else state.ahead, tuple(outer))


def _keep(ways: _Ways, state: _State, way: _Way) -> None:
    if state not in ways or way[0] < ways[state][0]:
        ways[state] = way


def _commitments(symbols: Symbols) -> frozenset[Symbol]:
    return frozenset(symbol for symbol in symbols if isinstance(symbol, Intent | Open | Value))


def _can_be_said(phrase: str, words: Words, spoken: SpokenForms) -> bool:
    rests = {words}
    for forms in spoken.spoken_forms(phrase):
        rests = {rest[len(f) :] for rest in rests for f in forms if rest[: len(f)] == f}
    return () in rests
