"""Finds the words of a sentence that name or describe a home's entities and places.

An entity is described by words of its name, its area, its floor and its kind: "the entry lock" is
the lock in the area Entry. The last of these words must say what the thing is, so "the oven" is
never the Oven Light.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import chain, islice, pairwise, product, takewhile

from purport.languages import Language
from purport.languages.home import HomeWords
from purport.servers.home_assistant.home import Entity, Home, Place, list_value
from purport.words import Words

_LONGEST = 12  # words
_MOST_FORMS = 16  # ways to say one name
# Their verbs tell the kind ("start Roborock", "close the garage"), so any part of a name will do.
_TOLD_BY_VERB = ("cover", "lawn_mower", "todo", "vacuum", "valve")

_Bag = frozenset[str]


class Fit(IntEnum):
    """How closely a phrase fits an entity; the lower, the closer."""

    NAME = 0
    PART_OF_NAME = 1  # "the reading lamp"
    KIND = 2  # "the kitchen light"


@dataclass(frozen=True)
class Mention:
    """A phrase, with all the entities of one domain and device class that it may stand for."""

    phrase: str  # as written in the sentence
    entities: tuple[Entity, ...]
    fit: Fit
    name: str = ""  # as Home Assistant writes it, if the phrase is one
    is_plural: bool = False

    @property
    def list_value(self) -> object:
        return list_value(self.phrase, self.phrase, self.entities[0].context)


@dataclass(frozen=True)
class _Description:
    """By one of an entity's names. Words are in the singular, and without links."""

    entity: Entity
    name: Words
    head: str
    nouns: Sequence[Words]
    words: _Bag  # all that a phrase may hold


class Names:
    """The names of one home, indexed."""

    def __init__(self, home: Home, language: Language) -> None:
        self._spoken = language.spoken
        self._entities: dict[str, list[Entity]] = defaultdict(list)
        for entity in home.entities:
            for name in entity.names:
                self._entities[name].append(entity)
        places = (name for place in (*home.areas, *home.floors) for name in place.names)
        self._by_sound: dict[str, list[str]] = defaultdict(list)
        for name in dict.fromkeys([*self._entities, *places]):
            for form in set(islice(product(*self._spoken.spoken_forms(name)), _MOST_FORMS)):
                self._by_sound["".join(chain(*form))].append(name)  # "backyard" is "back yard"
        self._describer = language.home and _Describer(home, language, language.home)

    def mentions(self, text: str) -> list[Mention]:
        named = [
            Mention(phrase, alike, Fit.NAME, name)
            for phrase, name in self._said(text, self._entities)
            for alike in _by_kind(self._entities[name])
        ]
        if not self._describer:
            return named
        taken = {(m.phrase, m.entities[0].domain) for m in named}
        described = (m for p, words in self._phrases(text) for m in self._describer.of(p, words))
        return named + [m for m in described if (m.phrase, m.entities[0].domain) not in taken]

    def places(self, text: str, places: Sequence[Place]) -> list[tuple[str, str, Place]]:
        """Each phrase, the name or alias that it says, and its place."""
        by_name = {name: place for place in places for name in place.names}
        return [(phrase, name, by_name[name]) for phrase, name in self._said(text, by_name)]

    def _said(self, text: str, names: Iterable[str]) -> list[tuple[str, str]]:
        """Phrases with their names. Other languages write a name as a part of a longer word."""
        folded, names = text.casefold(), dict.fromkeys(names)
        spoken = [
            (phrase, name)
            for phrase, words in self._phrases(text)
            for name in self._by_sound.get("".join(words), ())
            if name in names
        ]
        found = {phrase.casefold() for phrase, _ in spoken}
        written = (n for n in names if n.casefold() in folded and n.casefold() not in found)
        return list(dict.fromkeys([*spoken, *((name, name) for name in written)]))

    def _phrases(self, text: str) -> Iterator[tuple[str, Words]]:
        """Every run of whole tokens, as written and as spoken."""
        words = self._spoken.spoken_words(text)
        edges = [at for at, w in enumerate(words) if not at or w.start != words[at - 1].start]
        for index, start in enumerate(edges):
            for end in [*edges, len(words)][index + 1 : index + 1 + _LONGEST]:
                run = words[start:end]
                yield text[run[0].start : run[-1].end], tuple(word.text for word in run)


class _Describer:
    def __init__(self, home: Home, language: Language, words: HomeWords) -> None:
        self._spoken, self._words = language.spoken, words
        self._nouns = {kind: [*map(self._key, nouns)] for kind, nouns in words.nouns.items()}
        self._heads = {noun[-1] for nouns in self._nouns.values() for noun in nouns}
        self._areas = [(_Bag(self._key(name)), area) for area in home.areas for name in area.names]
        floors = (name for floor in home.floors for name in floor.names)
        self._postfixes = set(self._spoken.usual_words(" ".join([*map(str, range(100)), *floors])))
        self._hidden = set(map(self._key, home.hidden_names))
        self._by_word: dict[str, list[_Description]] = defaultdict(list)
        names = chain(*(e.names for e in home.entities), *(area.names for area in home.areas))
        pairs = (pair for name in names for pair in pairwise(self._spoken.usual_words(name)))
        self._pairs = {"".join(pair): pair for pair in pairs}
        places = {area: self._place_words(area) for area in home.areas}
        for entity in home.entities:
            nouns = self._nouns_of(entity)
            for said in map(self._spoken.usual_words, entity.names):
                if not (name := self._stems(said)):
                    continue
                bag = _Bag(chain(name, *nouns, places.get(entity.area, ()) if entity.area else ()))
                description = _Description(entity, name, self._head(said), nouns, bag)
                for word in bag:
                    self._by_word[word].append(description)

    def of(self, phrase: str, said: Words) -> list[Mention]:
        links, said = self._words.links, self._respaced(said)
        if said[0] in links or said[-1] in links:
            return []
        key, head = self._stems(said), self._head(said)
        bag = _Bag(key)
        if len(bag) < len(key) or key in self._hidden:
            return []
        rarest = min((self._by_word.get(word, []) for word in bag), key=len)
        areas = self._areas_in(bag) if rarest else []
        fitting = [d for d in rarest if bag <= d.words and _is_there(d, bag, areas)]
        # "The lamp" is in doubt beside a Lamp Left, though that alone would not be found by it.
        found = [d for d in fitting if self._says_what(d, head, bag)]
        kinds = {_kind(d.entity) for d in found}
        found += (d for d in fitting if head in d.name and _kind(d.entity) in kinds)
        return [
            Mention(phrase, alike, fit, is_plural=head not in said)
            for fit, entities in _closest(found, head, bag)
            for alike in _by_kind(entities)
        ]

    def _respaced(self, said: Words) -> Words:
        """Compounds as the home's names write them."""
        words: list[str] = []
        for word in said:
            joined = words[-1] + word if words else ""
            if joined in self._by_word and joined not in self._pairs:
                words[-1] = joined
            else:
                words += [word] if word in self._by_word else self._pairs.get(word, [word])
        return tuple(words)

    def _head(self, said: Words) -> str:
        """The word that says what the thing is: the last before any link, number or floor."""
        words = [*takewhile(lambda word: word not in self._words.links, said[1:])]
        nouns = [word for word in words if word not in self._postfixes]
        return self._words.singular([said[0], *nouns][-1])

    def _says_what(self, described: _Description, head: str, bag: _Bag) -> bool:
        if nouns := [noun for noun in described.nouns if head == noun[-1]]:
            return any(bag.issuperset(noun) for noun in nouns)  # a garage door is not "the door"
        if head == described.head and not any(head in area for area, _ in self._areas):
            return True
        is_told = described.entity.domain in _TOLD_BY_VERB
        return is_told and head in described.name and head not in self._heads

    def _areas_in(self, bag: _Bag) -> list[Place]:
        """Those that the phrase names in full. "Guest bedroom" does not name the Bedroom."""
        named = [(words, area) for words, area in self._areas if words and words <= bag]
        return [area for words, area in named if not any(words < other for other, _ in named)]

    def _nouns_of(self, entity: Entity) -> list[Words]:
        kind = f"{entity.domain}.{entity.device_class}"
        return self._nouns.get(kind) or self._nouns.get(entity.domain, [])

    def _place_words(self, area: Place) -> list[str]:
        names = (*area.names, *(area.floor.names if area.floor else ()))
        return [word for name in names for word in self._key(name)]

    def _key(self, name: str) -> Words:
        return self._stems(self._spoken.usual_words(name))

    def _stems(self, words: Words) -> Words:
        return tuple(self._words.singular(w) for w in words if w not in self._words.links)


def longest(mentions: Sequence[Mention]) -> list[Mention]:
    """Those that are no part of another."""
    phrases = {mention.phrase.casefold() for mention in mentions}
    parts = {part for part in phrases if any(part in whole != part for whole in phrases)}
    return [mention for mention in mentions if mention.phrase.casefold() not in parts]


def _is_there(described: _Description, bag: _Bag, areas: Sequence[Place]) -> bool:
    """With an area named, an entity elsewhere needs its whole name, as in "the garage door"."""
    area = described.entity.area
    return not areas or area is None or area in areas or _is_whole(described, bag)


def _is_whole(described: _Description, bag: _Bag) -> bool:
    """Whether the phrase has all of the name, but for the noun of its kind."""
    own = set(described.name).difference(*described.nouns)
    return bool(own) and own <= bag


def _closest(
    found: Sequence[_Description], head: str, bag: _Bag
) -> Iterator[tuple[Fit, list[Entity]]]:
    """For each domain. Where a phrase has one entity's whole name, it means no other."""
    for domain in dict.fromkeys(d.entity.domain for d in found):
        alike = [d for d in found if d.entity.domain == domain]
        alike = [d for d in alike if _is_whole(d, bag)] or alike
        is_kind = any(head == noun[-1] for d in alike for noun in d.nouns)
        yield Fit.KIND if is_kind else Fit.PART_OF_NAME, [d.entity for d in alike]


def _by_kind(entities: Iterable[Entity]) -> list[tuple[Entity, ...]]:
    kinds: dict[tuple[str, str | None], dict[Entity, None]] = defaultdict(dict)
    for entity in entities:
        kinds[_kind(entity)][entity] = None
    return [tuple(alike) for alike in kinds.values()]


def _kind(entity: Entity) -> tuple[str, str | None]:
    return entity.domain, entity.device_class
