"""French from the interlingua."""

import re
from collections.abc import Sequence

from .interlingua import LEXICON, SORTS, Part, Question

_WORDS = {concept: french for sort in LEXICON.values() for concept, french in sort.items()}
_FEMININE = frozenset("ear temple shoulder hand hip leg second minute hour week".split())
# The present, the imperfect and the compound past. An adverb takes the place of the "_".
_VERBS = {
    "have": ("avez _", "aviez _", "avez _ eu"),
    "be": ("est _", "était _", "a _ été"),
    "lie": ("se situe _", "se situait _", "s'est _ située"),
    "occur": ("survient _", "survenait _", "est _ survenue"),
    "spread": ("irradie _", "irradiait _", "a _ irradié"),
    "last": ("dure _", "a _ duré", "a _ duré"),
    "start": ("commence _", "a _ commencé", "a _ commencé"),
    "wake": ("vous réveille _", "vous a _ réveillé", "vous a _ réveillé"),
    "worsen": ("s'aggrave _", "s'aggravait _", "s'est _ aggravée"),
    "lessen": ("diminue _", "diminuait _", "a _ diminué"),
    "stop": ("disparaît _", "a _ disparu", "a _ disparu"),
    "aggravate": ("est _ aggravée", "était _ aggravée", "a _ été aggravée"),
    "relieve": ("est _ soulagée", "était _ soulagée", "a _ été soulagée"),
    "cause": ("est _ provoquée", "était _ provoquée", "a _ été provoquée"),
    "accompany": ("s'accompagne _ de", "s'accompagnait _ de", "s'est _ accompagnée de"),
}
_PASSIVES = ("aggravate", "relieve", "cause")
_CONTRACTIONS = {
    "de le ": "du ",
    "de les ": "des ",
    "de des ": "de ",
    "de de la ": "de ",
    "de un": "d'un",
    "à le ": "au ",
    "à les ": "aux ",
}
_CONTRACTED = re.compile(rf"\b(?:{'|'.join(_CONTRACTIONS)})")


def french(question: Question) -> str:
    (event,), (tense,) = question.of("event"), question.of("tense")
    adverbs = [c for c in question.of("adverb") + question.of("habit") if c != "before"]
    # What has gone on for some time, and still does, is in the present.
    goes_on = question.of("since") or (event != "last" and _is_measured(question.of("length")))
    form = 0 if tense == "perfect" and goes_on else ("present", "past", "perfect").index(tense)
    verb = _VERBS[event][form].replace("_", _words(adverbs))
    pain = ["douleur", _words(question.of("kind"), " et "), _spot("à", question.of("site"))]
    if event != "have":
        clause = ["la", *pain, verb, _words(question.of("quality"), " et ")]
    elif question.of("symptom"):
        clause = ["vous", verb]
    else:
        clause = ["vous", verb, "cette" if question.of("pain") else "une", *pain]
    rest = (_phrase(part, event, tense) for part in question)
    text = " ".join(" ".join(["Est-ce que", *clause, *rest]).split())
    return _CONTRACTED.sub(lambda match: _CONTRACTIONS[match[0]], text) + " ?"


def _phrase(part: Part, event: str, tense: str) -> str:
    role, concepts = part
    match role:
        case "place":
            return _spot(_WORDS[concepts[0]], concepts[1:])
        case "goal":
            return _spot("vers", concepts)
        case "factor":
            return f"{'par' if event in _PASSIVES else 'avec'} {_words(concepts)}"
        case "length" if _is_measured(concepts):
            lead = "" if event == "last" else "depuis" if tense == "perfect" else "pendant"
            return f"{lead} {_length(concepts)}"
        case "ago":
            return f"il y a {_length(concepts)}"
        case "since":
            return f"depuis {_words(concepts)}"
        case "after":
            return f"à la suite de {_words(concepts)}"
        case "circumstance" if tense == "past":
            return re.sub(r"ez\b", "iez", _words(concepts))  # the imperfect
        case "adverb":
            return _words([c for c in concepts if c == "before"])
        case "tense" | "event" | "pain" | "kind" | "quality" | "site" | "habit":
            return ""  # these are in the clause
    return _words(concepts)


def _spot(preposition: str, concepts: Sequence[str]) -> str:
    if not concepts:
        return ""
    first, part = concepts[0], _WORDS[concepts[-1]]
    match SORTS[first]:
        case "side":
            lead = "de" if preposition in ("à", _WORDS["in"]) else preposition
            return f"{lead} {_words(concepts, ' de ')}"
        case "lateral":
            is_feminine = first == "right" and concepts[-1] in _FEMININE
            return f"{preposition} {part} {_WORDS[first]}{'e' * is_feminine}"
        case "both":
            return f"{preposition} {part.replace('les', _WORDS[first], 1)}"
    return f"{preposition} {part}"


def _length(concepts: Sequence[str]) -> str:
    *bound, count, unit = concepts
    if count == "one":
        return f"{_words(bound)} {'une' if unit in _FEMININE else 'un'} {_WORDS[unit]}"
    return f"{_words([*bound, count])} {_WORDS[unit].removesuffix('s')}s"


def _is_measured(length: Sequence[str]) -> bool:
    return len(length) > 1


def _words(concepts: Sequence[str], joint: str = " ") -> str:
    return joint.join(_WORDS[concept] for concept in concepts)
