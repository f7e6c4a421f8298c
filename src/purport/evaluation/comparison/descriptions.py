"""What each configuration is: its choices as data, and in plain words."""

from typing import Any

from purport.evaluation.comparison.experiment import Configuration, Experiment
from purport.options import MIN_CONFIDENCE

_STRATEGIES = {
    "auto": "Purport's default: takes the grammar's sentences first, and other wordings by "
    "loose matching and the text models.",
    "grammar": "Takes only the sentences of the app's grammar.",
    "ngram": "Hears any order of the app's words, guided by an n-gram model of {text}, "
    "and then looks for a meaning.",
    "words": "Spots single words of the app in the speech, skips the rest, "
    "and builds a sentence from them.",
    "phrases": "Spots whole phrases of the app in the speech, and skips what lies between them.",
}
_NGRAM_TEXTS = {
    "examples": "the app's examples",
    "generated": "sentences drawn from its grammar",
    "both": "the app's examples and sentences drawn from its grammar",
}


def described(one: Configuration, experiment: Experiment) -> dict[str, Any]:
    files = ", ".join(path.name for path in one.hypotheses.values())
    return {
        "description": _in_words(one, files),
        "input": files or ("typed" if one.typed else "spoken"),
        "app": app_name(one),
        "lists": one.lists and one.lists.name,
        "strategy": one.strategy,
        "profile": None if one.typed or files else one.profile,
        "examples": one.examples,
        "settings": one.changed_settings,
        "min_confidence": one.min_confidence,
        "snr": [run.snr for run in experiment.runs(one) if not run.examples],
    }


def app_name(one: Configuration) -> str:
    path = one.app.absolute()
    return path.parent.name if path.name == "app.yaml" else path.name


def _in_words(one: Configuration, files: str) -> str:
    if files:
        return f"Another recogniser's output, from {files}. The app parses what has no intent."
    strategy = "auto" if one.typed and one.strategy != "grammar" else one.strategy  # alike on text
    sentences = [_STRATEGIES[strategy].format(text=_NGRAM_TEXTS[one.settings.ngram_text])]
    if one.typed:
        sentences.insert(0, "Reads the test set's sentences as text, so nothing is misheard.")
    if one.examples:
        sentences.append(f"Learns from at most {one.examples} of each intent's examples.")
    if one.min_confidence != MIN_CONFIDENCE:
        sentences.append(f"Acts from a confidence of {one.min_confidence:g}.")
    return " ".join(sentences)
