"""English from the interlingua: the back-translation, which shows what was understood."""

from collections.abc import Sequence

from .interlingua import SORTS, Part, Question

_DO, _BE = ("does", "did", "has"), ("is", "was", "has")
# The auxiliaries for the present, past and perfect; the verb, and its form in the perfect.
_VERBS = {
    "have": (("do", "did", "have"), "have", "had"),
    "be": (_BE, "", "been"),
    "lie": (_BE, "located", "been located"),
    "occur": (_DO, "occur", "occurred"),
    "spread": (_DO, "spread", "spread"),
    "last": (_DO, "last", "lasted"),
    "start": (_DO, "start", "started"),
    "wake": (_DO, "wake you", "woken you"),
    "worsen": (_DO, "get worse", "got worse"),
    "lessen": (_DO, "get better", "got better"),
    "stop": (_DO, "go away", "gone away"),
    "aggravate": (_BE, "made worse", "been made worse"),
    "relieve": (_BE, "relieved", "been relieved"),
    "cause": (_BE, "caused", "been caused"),
    "accompany": (_BE, "accompanied by", "been accompanied by"),
}


def english(question: Question) -> str:
    (event,), (tense,) = question.of("event"), question.of("tense")
    auxiliaries, plain, perfect = _VERBS[event]
    auxiliary = auxiliaries[("present", "past", "perfect").index(tense)]
    adverbs = [c for c in question.of("adverb") + question.of("habit") if c != "before"]
    verb = [*adverbs, perfect if tense == "perfect" else plain]
    pain = [*question.of("kind"), "pain", _spot("in", question.of("site"))]
    if event != "have":
        clause = ["the", *pain, *verb, " and ".join(question.of("quality"))]
    elif question.of("symptom"):
        clause = ["you", *verb]
    else:
        clause = ["you", *verb, "this" if question.of("pain") else "", *pain]
    rest = (_phrase(part, is_passive=auxiliaries is _BE) for part in question)
    return " ".join(" ".join([auxiliary, *clause, *rest]).split()).capitalize() + "?"


def _phrase(part: Part, is_passive: bool) -> str:
    role, concepts = part
    match role:
        case "place":
            return _spot(concepts[0], concepts[1:])
        case "goal":
            return _spot("to", concepts)
        case "factor":
            return f"{'by' if is_passive else 'with'} {concepts[0]}"
        case "length" if len(concepts) > 1:
            return f"for {_length(concepts)}"
        case "ago":
            return f"{_length(concepts)} ago"
        case "since" | "after":
            return f"{role} {concepts[0]}"
        case "adverb":
            return "before" if "before" in concepts else ""
        case "tense" | "event" | "pain" | "kind" | "quality" | "site" | "habit":
            return ""  # these are in the clause
    return " ".join(concepts)


def _spot(preposition: str, concepts: Sequence[str]) -> str:
    if not concepts:
        return ""
    is_side = SORTS[concepts[0]] == "side"
    article = "" if concepts[0].startswith(("one", "both")) else "the"
    lead = "on" if is_side and preposition == "in" else preposition
    return f"{lead} {article} {(' of the ' if is_side else ' ').join(concepts)}"


def _length(concepts: Sequence[str]) -> str:
    return " ".join(concepts) + ("" if "one" in concepts else "s")
