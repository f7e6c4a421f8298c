"""Kawahara, Araki and Doshita: parsing against spotting, on grammatical and ill-formed speech.

    python -m experiments.parsing_spotting ../shared/data

The app is learned from 50 coffee orders. The grammatical speech is the barista recordings, which
have no transcripts. The ill-formed speech is the loose orders, in a synthetic voice.
"""

import logging
import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from purport import Settings
from purport.building.class_ngrams import ClassNgrams
from purport.building.compiled_app import CompiledApp, compiled_app
from purport.evaluation.comparison import Comparison, Configuration, Experiment, Run, compare
from purport.evaluation.comparison.subsets import sampled
from purport.evaluation.metrics import MeaningFigures, WordFigures, oracle_accuracy
from purport.formats.list_notation import read_lists, read_lists_file
from purport.formats.manifest import read_manifest
from purport.grammar.tags import Tag
from purport.languages.english.spoken import usual_words
from purport.recognition.strategies import PhraseSpotting
from purport.search.network import WordNetwork
from purport.search.text import TextSearcher
from purport.understanding.networks import AppNetwork

from .common import MIN_CONFIDENCE, ROOT, SNR, arguments, kitchen, paired, percent, print_table

LOOSE_ORDERS = ROOT / "benchmarks" / "sets" / "loose-orders-test.jsonl"
N_BEST = 10
APPROACHES = {
    "hybrid": ("auto", Settings()),
    "bigram": ("ngram", Settings(depth=1, ngram_order=2)),
    "bigram, 10-best": ("ngram", Settings(depth=N_BEST, ngram_order=2)),
    "word spotting": ("words", Settings()),
    "parsing": ("grammar", Settings(depth=1)),
    "parsing, 10-best": ("grammar", Settings(depth=N_BEST)),
    "phrase spotting": ("phrases", Settings()),
}


def networks(app: CompiledApp) -> dict[str, WordNetwork[Tag]]:
    return {
        "sentence grammar": AppNetwork(app).of(None).network,
        "class bigram": ClassNgrams(app.definition).network(app.grammar),
        "phrase grammar": PhraseSpotting(app, Settings())._network.of(None).network,
    }


def perplexity(network: WordNetwork[Tag], texts: Sequence[str]) -> tuple[float, int]:
    """Of the best path through each text that the network covers, and how many those are."""
    searcher, total, tokens, covered = TextSearcher(network), 0.0, 0, 0
    for words in map(usual_words, texts):
        if paths := searcher.parse(words, 1):
            total += paths[0].score
            tokens, covered = tokens + len(words) + 1, covered + 1
    return math.exp(-total / tokens) if tokens else math.inf, covered


def perplexity_rows(base: Configuration, texts: Sequence[str]) -> Iterator[list[object]]:
    app = compiled_app(base.app, read_lists(read_lists_file(base.lists) if base.lists else None))
    for name, network in networks(app).items():
        value, covered = perplexity(network, texts)
        yield [name, f"{value:.1f}", f"{covered} of {len(texts)}"]


def accuracy_rows(comparison: Comparison) -> Iterator[list[object]]:
    errors = {run.name: [t.is_error for t in trials] for run, trials in comparison.trials.items()}
    for name in APPROACHES:
        trials = comparison.trials[Run(name, SNR)]
        words, meanings = WordFigures.of(trials).word_error_rate, MeaningFigures.of(trials)
        shares = [
            None if words is None else 1 - words,
            1 - sum(errors[name]) / len(trials),
            oracle_accuracy(trials, N_BEST),
            meanings.incorrect_rate,
        ]
        tests = (paired(errors[name], errors[other]) for other in ("hybrid", "phrase spotting"))
        yield [name, *map(percent, shares), *tests]


def main(given: Sequence[str] | None = None) -> None:
    parser = arguments(__doc__)
    parser.add_argument("parts", nargs="*", default=["perplexity", "grammatical", "ill-formed"])
    parser.add_argument("--sample", type=int, help="only so many lines of each set")
    parser.add_argument("-o", type=Path, default=Path("results"), help="a folder for the reports")
    options = parser.parse_args(given)
    logging.basicConfig(format="%(message)s")
    logging.getLogger("purport").setLevel(logging.INFO)  # the progress of `compare`
    barista = options.data / "barista"
    base = Configuration("", barista / "examples-50.jsonl", barista / "values.json")
    base = replace(base, min_confidence=MIN_CONFIDENCE)
    if "perplexity" in options.parts:
        texts = [row.text or "" for row in read_manifest(barista / "examples-432.jsonl")]
        rows = perplexity_rows(base, sampled(texts, options.sample or len(texts)))
        print_table("On written orders", ["Constraint", "Perplexity", "Covered"], rows)
    configurations = [
        replace(base, name=name, strategy=strategy, settings=settings)
        for name, (strategy, settings) in APPROACHES.items()
    ]
    header = ["Approach", "Words right", "Understood", "In the 10 best", "Wrong action"]
    header += ["Won, against the hybrid", "Won, against phrase spotting"]
    for part, test in (("grammatical", barista / "test.jsonl"), ("ill-formed", LOOSE_ORDERS)):
        if part in options.parts:
            noise, sample = kitchen(options.data), options.sample
            experiment = Experiment(test, base, configurations, None, noise, [SNR], sample=sample)
            comparison = compare(experiment, options.o / f"{part}.html")
            title = f"{comparison.figures['utterances']} {part} orders, in %"
            print_table(title, header, accuracy_rows(comparison))


if __name__ == "__main__":
    main()
