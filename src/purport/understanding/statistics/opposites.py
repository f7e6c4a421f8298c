"""Words that reverse a command. To MiniLM, "off" is as near to "on" as a word can be."""

from collections import Counter
from collections.abc import Sequence

from purport.understanding.statistics.sentences import Sentence
from purport.words import Words

_PAIRS = (
    ("on enable activate", "off disable deactivate"),
    ("up increase raise higher louder brighter", "down decrease reduce lower quieter dimmer"),
    ("start resume", "stop pause"),
    ("open", "close shut"),
    ("lock", "unlock"),
    ("mute", "unmute"),
    ("arm", "disarm"),
    ("connect", "disconnect"),
    ("add", "remove delete"),
    ("next", "previous"),
    ("forward forwards", "backward backwards"),
)
# A side is a pair's number, counted from one, and negative for its second half.
_SIDES = {
    word: sign * number
    for number, pair in enumerate(_PAIRS, 1)
    for sign, words in zip((1, -1), pair, strict=True)
    for word in words.split()
}
_PARTICLES = {"on", "up", "down"}  # these count only last, or after one of the verbs
_VERBS = {"turn", "switch", "power", "flip", "crank"}
_QUESTIONS = set("is are was were do does did has have what when where which who why how".split())
_TYPICAL = 1 / 3  # the share of an intent's examples that must take a side


def sides(words: Words) -> set[int]:
    last = len(words) - 1 - (words[-1:] == ("please",))
    return {
        _SIDES[word]
        for index, word in enumerate(words)
        if word in _SIDES
        and (word not in _PARTICLES or index == last or _VERBS.intersection(words[:index]))
    }


def typical_sides(examples: Sequence[Sentence]) -> list[int]:
    """Those that an intent often takes, and whose opposite it never does.

    "Is the light on" asks the same as "is the light off", and a slot may hold either side.
    """
    taken = Counter(
        side
        for each in examples
        if each.words[0] not in _QUESTIONS
        for side in sides(each.words) & {_SIDES.get(word, 0) for word in each.outside()}
    )
    anywhere = {side for each in examples for side in sides(each.words)}
    often = _TYPICAL * len(examples)
    return sorted(side for side, count in taken.items() if count >= often and -side not in anywhere)


def contradicts(said: set[int], typical: Sequence[int]) -> bool:
    return any(-side in said for side in typical) and said.isdisjoint(typical)
