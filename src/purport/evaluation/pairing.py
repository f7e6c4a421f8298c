"""Matches hypotheses to references by id, and tells of every id that has no one partner."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

_NAMED = 10


@dataclass(frozen=True)
class Mismatches:
    missing: list[str] = field(default_factory=list)  # scored as if nothing had been recognised
    unknown: list[str] = field(default_factory=list)  # hypotheses without a reference; not scored
    repeated: list[str] = field(default_factory=list)  # in either file; the first is scored

    def messages(self) -> list[str]:
        kinds = [
            (self.missing, "no hypothesis, so scored as unanswered"),
            (self.unknown, "no reference, so not scored"),
            (self.repeated, "repeated, so only the first is scored"),
        ]
        return [
            f"{len(ids):,} id{'s' * (len(ids) > 1)} ({fault}): {', '.join(ids[:_NAMED])}"
            f"{', ...' * (len(ids) > _NAMED)}. Give each id once in each file."
            for ids, fault in kinds
            if ids
        ]


def pair_ids(
    ours: Sequence[str], theirs: Sequence[str], ignore_case: bool = False
) -> tuple[list[tuple[int, int | None]], Mismatches]:
    """The place of each reference, with that of its hypothesis if it has one."""
    keys = [[*map(str.lower, ids)] if ignore_case else ids for ids in (ours, theirs)]
    if keys[0] == keys[1] and len(set(keys[0])) == len(ours):
        return list(enumerate(range(len(ours)))), Mismatches()
    references, hypotheses = map(_first_places, keys)
    pairs = [(place, hypotheses.get(key)) for key, place in references.items()]
    repeated = {
        key: ours[references[key]] if key in references else theirs[hypotheses[key]]
        for side in keys
        for key, count in Counter(side).items()
        if count > 1
    }
    missing = [ours[place] for place, partner in pairs if partner is None]
    unknown = [theirs[place] for key, place in hypotheses.items() if key not in references]
    return pairs, Mismatches(missing, unknown, list(repeated.values()))


def _first_places(ids: Sequence[str]) -> dict[str, int]:
    places: dict[str, int] = {}
    for place, name in enumerate(ids):
        places.setdefault(name, place)
    return places
