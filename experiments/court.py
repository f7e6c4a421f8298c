"""Kenne and O'Kane, "Hybrid language models: is simpler better?", on the hearings.

    python -m experiments.court ../shared/data [perplexity] [errors]

Three kinds of model, four ways to switch between the roles' models, and caches of several sizes.
Word errors are those of dictation on synthetic speech in noise, which needs the `train` extra.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from benchmarks import hearings
from purport.audio.samples import SAMPLE_RATE
from purport.dictation.transcriber import Transcriber
from purport.evaluation.words import WordErrors, word_errors
from purport.languages.english.spoken import usual_words
from purport.ngram.adaptive.cache_models import with_cache
from purport.ngram.adaptive.evidence import Listener
from purport.ngram.adaptive.fitting import train_adaptive
from purport.ngram.adaptive.model import AdaptiveModel, Hearing
from purport.ngram.adaptive.settings import CACHE_SIZES
from purport.ngram.adaptive.switching import Switch
from purport.ngram.choices import Method
from purport.ngram.corpus import Turn, read_turns
from purport.ngram.phrases import learn_phrases
from purport.ngram.vocabulary import Doubles

from .common import arguments, paired, percent, print_table

PHRASES = 50
KINDS = {"bigram": (2, 0), "trigram": (3, 0), "phrase trigram": (3, PHRASES)}  # order, phrases
SWITCHES = {
    "Both": Method.NONE,
    "L+W": Method.SPEAKER,
    "Hybrid-1": Method.HYBRID_1,
    "Hybrid-2": Method.HYBRID_2,
}
SPOKEN_CACHE_SIZES = CACHE_SIZES[:-1]  # a quarter of a day does not fill the largest


def trained(training: Sequence[Turn], kind: str) -> AdaptiveModel:
    order, phrases = KINDS[kind]
    units = learn_phrases([turn.text for turn in training], phrases) if phrases else None
    return train_adaptive(training, order, units=units)


def perplexities(model: AdaptiveModel, test: Sequence[Turn]) -> dict[str, Doubles]:
    """For each switch: without a cache, then with each size. All share one pass over the text."""
    listener = Listener(model.general, model.roles, CACHE_SIZES)
    switches = {name: Switch(model.settings, method) for name, method in SWITCHES.items()}
    rows: dict[str, list[Doubles]] = {name: [] for name in SWITCHES}
    for turn in test:
        evidence = listener.hear(model.with_role(turn))
        evidence = replace(evidence, in_role=cache(evidence.in_role))
        for name, switch in switches.items():
            plain = evidence.general if SWITCHES[name] is Method.NONE else switch(evidence)
            cached = with_cache(plain, evidence.caches, model.settings.cache_weights)
            rows[name].append(np.column_stack([plain, cached])[evidence.learnable])
    return {name: np.exp(-np.log(np.vstack(own)).mean(axis=0)) for name, own in rows.items()}


@dataclass(frozen=True)
class _MidDay(AdaptiveModel):
    """Has read the day's transcript so far. Else no cache could outgrow a short recording."""

    earlier: Sequence[Turn] = ()

    def start(self, method: Method | str | None = None, cache_size: int | None = None) -> Hearing:
        hearing = super().start(method, cache_size)
        if hearing.method is not Method.NONE:
            hearing.evaluate(self.earlier)
        return hearing


def turn_errors(
    model: AdaptiveModel,
    method: Method,
    cache_size: int | None,
    recordings: Sequence[hearings.Recording],
    profile: str,
) -> Iterator[WordErrors]:
    for recording in recordings:
        primed = _MidDay(model.general, model.roles, model.settings, recording.earlier)
        transcriber = Transcriber(primed, adapt=method, cache_size=cache_size, profile=profile)
        heard = transcriber.transcribe(recording.samples, SAMPLE_RATE, turns=recording.turns)
        for turn, text in zip(recording.turns, recording.texts, strict=True):
            own = (s.text for s in heard.segments if turn.start <= (s.start + s.end) / 2 < turn.end)
            yield word_errors(usual_words(text), usual_words(" ".join(own)))


def error_rows(
    models: Mapping[str, AdaptiveModel], recordings: Sequence[hearings.Recording], profile: str
) -> Iterator[list[object]]:
    """As in the paper: the whole grid without a cache, and the cache sizes on the trigram."""
    for kind, model in models.items():
        cells = [(switch, method, 0) for switch, method in SWITCHES.items()]
        cells += [("Both", Method.CACHE, size) for size in SPOKEN_CACHE_SIZES if kind == "trigram"]
        plain: list[int] = []
        for switch, method, size in cells:
            found = list(turn_errors(model, method, size or None, recordings, profile))
            total, errors = sum(found, WordErrors()), [each.errors for each in found]
            plain = plain or errors
            counts = total.errors, total.words, percent(total.rate)
            yield [kind, switch, size or "", *counts, paired(errors, plain)]


def main(given: Sequence[str] | None = None) -> None:
    parser = arguments(__doc__)
    parser.add_argument("parts", nargs="*", default=["perplexity", "errors"])
    parser.add_argument("--kind", choices=KINDS, action="append", help="only such models")
    parser.add_argument("--turns", type=int, help="only so many, of training and of test text")
    parser.add_argument("--words", type=int, default=hearings.WORDS_A_DAY, help="spoken, a day")
    parser.add_argument("--profile", default="accurate")
    options = parser.parse_args(given)
    folder = options.data / "hearings"
    training, test = (read_turns(folder / f"{n}.jsonl")[: options.turns] for n in ("train", "test"))
    models = {kind: trained(training, kind) for kind in options.kind or KINDS}
    if "perplexity" in options.parts:
        rows = (
            [kind, switch, *(f"{value:.1f}" for value in values)]
            for kind, model in models.items()
            for switch, values in perplexities(model, test).items()
        )
        print_table("Perplexity", ["Model", "Switch", "No cache", *map(str, CACHE_SIZES)], rows)
    if "errors" in options.parts:
        _, recordings, _ = hearings.prepare(options.data, options.words)
        header = ["Model", "Switch", "Cache", "Errors", "Words", "%", "Turns won, against Both"]
        print_table("Word errors", header, error_rows(models, recordings, options.profile))


if __name__ == "__main__":
    main()
