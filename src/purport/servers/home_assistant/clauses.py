"""Parts a sentence into commands that Home Assistant's templates spell out, but for courtesies.

Every word must be in a command or a courtesy, so none is lost and no two targets run together. The
verb of one part may serve another only if a template has it for that entity's domain.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import pairwise

from purport.languages import Language
from purport.servers.home_assistant.matcher import Reading
from purport.understanding.courtesies import plain
from purport.words import Word

Command = list[Reading]  # all the readings of one
_Words = tuple[Word, ...]

_MOST_JOINTS = 8
_MOST_TRIES = 150  # of ways to complete a part, in one sentence
_TARGET_SLOTS = ("name", "area", "floor", "domain", "device_class")
_DELAYED = "conversation_command"  # the slot of a command that a timer carries out
_WITHDRAWAL = "HassNevermind"


class Clauses:
    """Of one sentence. `read` gives the readings of any text.

    No word of the phrases that may be `names` is an aside, as in "the right blind".
    """

    def __init__(
        self, text: str, names: Iterable[str], language: Language, read: Callable[[str], Command]
    ) -> None:
        self._text, self._read = text, cache(read)
        self._from = cache(self._commands_from)
        self._spoken, self._wording = language.spoken, language.wording
        self._words = tuple(self._spoken.spoken_words(text))
        self._tries = 0
        self._named = set(self._spoken.usual_words(" ".join(names)))

    def commands(self) -> list[Command]:
        """Empty unless every part is one."""
        whole = self._read(self._text)
        if all(reading.free_text for reading in whole):
            whole = self._clause(self._words) or whole
        # Free text may have swallowed a second command, unless a timer is to carry out both.
        is_sure = any(not self._may_join(r.free_text) or _DELAYED in r.slots for r in whole)
        parts = () if is_sure or self.is_corrected() else self._parts()
        if 1 < len(parts) <= _MOST_JOINTS + 1 and (found := self._from(parts, (), not whole)):
            return found
        return [whole] if whole else []

    def is_joined(self) -> bool:
        """Whether a conjunction is left without the courtesies, of which "go ahead and" is one."""
        return any(word.text in self._wording.conjunctions for word in self._plain(self._words))

    def is_corrected(self) -> bool:
        """An opening "oh" or "sorry" corrects nothing."""
        start = self._words.index(self._plain(self._words)[0]) if self._words else 0
        said = " ".join(word.text for word in self._words[start:])
        return bool(self._wording.corrections.search(said))

    def _may_join(self, text: str) -> bool:
        return "," in text or bool(self._wording.conjunctions & {*self._spoken.usual_words(text)})

    def _parts(self) -> tuple[_Words, ...]:
        """Between conjunctions and marks. Courtesies that stand apart are left out."""
        kept, parts = self._plain(self._words), [list[Word]()]
        for before, word in pairwise((Word("", 0, 0), *self._words)):
            is_conjunction = word.text in self._wording.conjunctions
            if is_conjunction or {*",;."} & {*self._text[before.end : word.start]}:
                parts.append([])
            if not is_conjunction:
                parts[-1].append(word)
        return tuple(tuple(part) for part in parts if any(word in kept for word in part))

    def _commands_from(
        self, parts: tuple[_Words, ...], before: _Words, shares: bool
    ) -> list[Command]:
        """A joint may lie within a command, as in "one hour and ten minutes"."""
        for count in range(1, len(parts) + bool(before)):
            first, last = parts[0][0], parts[count - 1][-1]
            own = self._words[self._words.index(first) : self._words.index(last) + 1]
            rest = parts[count:]
            if completed := self._completed(own, before, rest[0] if rest else (), shares):
                words, command = completed
                others = self._from(rest, words, shares) if rest else []
                if others or not rest:
                    return [command, *others]
        return []

    def _completed(
        self, own: _Words, before: _Words, after: _Words, shares: bool
    ) -> tuple[_Words, Command] | None:
        """A part alone, or else with the opening or the ending of the command beside it.

        What it takes from the one before must give the same action, and from the one after, a word
        that it lacks: "turn the lamp and the fan OFF".
        """
        if len(own) > bool(before) and (alone := self._in_series(own)):
            return own, alone
        if not shares:
            return None
        before, own, after = map(self._plain, (before, own, after))
        actions = {_action(reading) for reading in self._clause(before)} if before else None
        openings = [before[:end] for end in range(len(before))] or [()]
        endings = [after[start:] for start in range(len(after), 0, -1)] or [()]
        closings = [before[start:] for start in range(len(before) - 1, 0, -1)]
        for ending in (*endings, *closings):
            for opening in openings:
                if self._tries == _MOST_TRIES:
                    return None
                words, self._tries = (*opening, *own, *ending), self._tries + 1
                found = self._in_series(words) if opening or ending else []
                if same := [r for r in found if actions is None or _action(r) in actions]:
                    return words, same
        return None

    def _in_series(self, words: _Words) -> Command:
        found = self._clause(words)
        return [r for r in found if r.intent != _WITHDRAWAL and _DELAYED not in r.slots]

    def _clause(self, words: _Words) -> Command:
        """A name alone means "turn it on", which is too little in a longer sentence."""
        swallowing: Command = []
        for tried in dict.fromkeys(self._wordings(words)):
            found = [r for r in self._read(self._written(tried)) if not r.is_bare]
            if any(not reading.free_text for reading in found):
                return found
            if tried[-1] == words[-1] and tried == words[-len(tried) :]:  # it lost no word within
                swallowing = found or swallowing
        return swallowing

    def _wordings(self, words: _Words) -> Iterator[_Words]:
        if core := self._plain(words):
            first, end = words.index(core[0]), words.index(core[-1]) + 1
            yield from (words, words[first:], words[:end], words[first:end], core)

    def _plain(self, words: _Words) -> _Words:
        said = [word.text for word in words]
        places = plain(said, self._wording, self._named).places if said else []
        return tuple(words[at] for at in places)

    def _written(self, words: _Words) -> str:
        """Neighbours keep what stands between them, as in "50%" and "Wi-Fi"."""
        text, end = "", 0
        for word in words:
            is_next = bool(text) and not any(end <= w.start < word.start for w in self._words)
            text += (
                self._text[end : word.end] if is_next else f" {self._text[word.start : word.end]}"
            )
            end = word.end
        return text.strip()


def _action(reading: Reading) -> str:
    """All of a command but its target."""
    settings = {slot: value for slot, value in reading.slots.items() if slot not in _TARGET_SLOTS}
    return repr((reading.intent, sorted(settings.items())))
