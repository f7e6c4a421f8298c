"""Hockey, Rayner and Christian 2008: n-gram models from text that a learned grammar generates.

    python -m experiments.generated_data ../shared/data clinic [train] [recognise]
    python -m experiments.generated_data ../shared/data doctor train

`train` writes a class bigram and trigram for each corpus, and gives their perplexity. `recognise`
runs the first pass alone with each, so that Whisper's own knowledge of English hides no difference.
Only the clinic has an interlingua to filter with, and (synthetic) speech.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations, islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

import purport
from examples.clinic.translator import APP as CLINIC
from examples.clinic.translator import Translator
from purport.building.class_ngrams import ClassNgrams, class_tokens
from purport.building.compiled_app import CompiledApp, app_path, compiled_app
from purport.definition.definition import Definition
from purport.definition.lessons import written_lesson
from purport.evaluation.metrics import WordFigures
from purport.evaluation.words import as_spoken, count_errors
from purport.formats.manifest import Row
from purport.grammar.generation import Sentence, generate
from purport.languages.english import ENGLISH
from purport.ngram.arpa_reader import read_arpa
from purport.ngram.arpa_writer import write_arpa
from purport.ngram.choices import Smoothing
from purport.ngram.model import NgramModel
from purport.ngram.training import train
from purport.recognition.ngram_strategy import NgramStrategy
from purport.recognition.strategies import Parsing, Strategy
from purport.search.nbest import said
from purport.understanding.networks import AppNetwork

from .common import arguments, in_noise, paired, percent, print_table, rows_of

MATCHED = 4_281  # sentences, as in the paper
LADDER = (50_000, 1_000_000, 1_500_000)  # generated, before any filter
_MOST_DRAWS = 40_000  # draws; the filter is slow, so a corpus that it thins stays smaller

Filter = Callable[[str], bool]


class Sizes(NamedTuple):
    matched: int
    ladder: Sequence[int]
    most_filtered: int


def corpora(
    app: CompiledApp, is_kept: Filter | None, sizes: Sizes
) -> Iterator[tuple[str, list[str]]]:
    """Each with its slots as class tokens. A filtered one follows a plain one of its size."""

    def drawn(count: int, uniform: bool = False) -> Iterator[Sentence]:
        return islice(generate(app.grammar, uniform=uniform), count)

    def kept(sentences: Iterable[Sentence]) -> Iterator[Sentence]:
        return (each for each in sentences if is_kept and is_kept(" ".join(each.words)))

    def lines(sentences: Iterable[Sentence]) -> list[str]:
        return [" ".join(class_tokens(*sentence)) for sentence in sentences]

    yield (
        "examples",
        [" ".join(written_lesson(e, ENGLISH.spoken).by_slot()) for e in app.definition.examples],
    )
    for name, uniform in (("uniform", True), ("probabilistic", False)):
        yield name, lines(drawn(sizes.matched, uniform))
        if is_kept:
            passed = kept(drawn(_MOST_DRAWS, uniform))
            yield f"{name}, filtered", lines(islice(passed, sizes.matched))
    plain = lines(drawn(max(sizes.ladder)))
    for count in sizes.ladder:
        if is_kept and count <= sizes.most_filtered:
            filtered = lines(kept(drawn(count)))
            yield "probabilistic", plain[: len(filtered)]
            yield "probabilistic, filtered", filtered
        yield "probabilistic", plain[:count]


def parsed(app: CompiledApp, rows: Sequence[Row]) -> Iterator[tuple[str, bool]]:
    """Each line's tokens, and whether the grammar covers it. Only then are its slots known."""
    grammar = AppNetwork(app).of(None).text
    for row in rows:
        words = as_spoken(row.text or "").split()
        paths = grammar.parse(words, 1)
        yield " ".join(class_tokens(words, paths[0].tags) if paths else words), bool(paths)


def train_models(
    app: CompiledApp, texts: Sequence[tuple[str, list[str]]], rows: Sequence[Row], folder: Path
) -> Iterator[list[object]]:
    """With Good-Turing discounts, as in the paper, and all on one vocabulary."""
    vocabulary = sorted({word for _, text in texts for line in set(text) for word in line.split()})
    test = list(parsed(app, rows))
    probes = [line for line, _ in test], [line for line, is_covered in test if is_covered]
    print(f"| test lines | | | {len(probes[0])} | {len(probes[1])} |")
    for old in folder.glob("*.arpa"):
        old.unlink()
    for place, (name, text) in enumerate(texts):
        for order in (2, 3):
            model = train(text, order, smoothing=Smoothing.KATZ, vocabulary=vocabulary)
            write_arpa(model, folder / f"{place:02} {name}, {len(text)}.{order}.arpa")
        found = (f"{model.evaluate(lines).perplexity:.1f}" for lines in probes)
        yield [name, f"{len(text):,}", f"{len(set(text)):,}", *found]


class _StoredNgrams(ClassNgrams):
    def __init__(self, definition: Definition, stem: Path) -> None:
        self._stem = stem
        super().__init__(definition, "examples")

    def _model(self, order: int) -> NgramModel:
        return read_arpa(f"{self._stem}.{order}.arpa")


class _StoredStrategy(NgramStrategy):
    """The strategy `ngram`, on models that `train_models` wrote."""

    def __init__(self, app: CompiledApp, stem: Path) -> None:
        super().__init__(app, purport.Settings(ngram_text="examples"))
        self._models = _StoredNgrams(app.definition, stem)
        self._network = AppNetwork(app, self._models.network)


def first_passes(app: CompiledApp, folder: Path) -> dict[str, Strategy]:
    stems = [str(file).removesuffix(".3.arpa") for file in sorted(folder.glob("*.3.arpa"))]
    found: dict[str, Strategy] = {"grammar": Parsing(AppNetwork(app), purport.Settings(), True)}
    for stem in map(Path, stems):
        found[stem.name.partition(" ")[2]] = _StoredStrategy(app, stem)
    for text in ("examples", "generated", "both"):
        found[f"ngram_text: {text}"] = NgramStrategy(app, purport.Settings(ngram_text=text))
    return found


def recognise(app: CompiledApp, rows: Sequence[Row], folder: Path, data: Path) -> None:
    loaded, strategies = purport.load(CLINIC), first_passes(app, folder)
    texts: dict[str, list[str]] = {name: [] for name in strategies}
    for _, heard in in_noise(loaded, rows, data):
        sound = heard.sound(loaded.models) if heard.speech else None
        for name, strategy in strategies.items():
            paths = sound and strategy.paths(sound.phone_scores(loaded.models.heads[0]), None)
            texts[name].append(" ".join(said(paths[0])) if paths else "")
    references = [as_spoken(row.text or "") for row in rows]
    counts = {name: count_errors(references, [*map(as_spoken, t)]) for name, t in texts.items()}
    covered = np.array([is_covered for _, is_covered in parsed(app, rows)])

    def rates(name: str) -> Iterator[str]:
        for found in map(WordFigures.of_counts, (counts[name], counts[name][covered])):
            yield from map(percent, (found.word_error_rate, found.sentence_error_rate))

    title = f"Errors in %, on {len(rows)} questions, and on the {covered.sum()} in coverage"
    header = ["Model", "Word", "Sentence", "Word, in coverage", "Sentence, in coverage"]
    print_table(title, header, ([name, *rates(name)] for name in counts))
    wrong = {name: found[:, 1:].any(axis=1) for name, found in counts.items()}
    pairs = ([a, b, paired(wrong[a], wrong[b])] for a, b in combinations(wrong, 2))
    print_table("McNemar's test, on all the questions", ["First", "Second", "Won"], pairs)


def main(given: Sequence[str] | None = None) -> None:
    parser = arguments(__doc__)
    parser.add_argument("app", choices=("clinic", "doctor"))
    parser.add_argument("parts", nargs="*", default=["train", "recognise"])
    parser.add_argument("--matched", type=int, default=MATCHED, help="size of the small corpora")
    parser.add_argument("--ladder", type=int, nargs="+", default=LADDER, help="larger sizes")
    parser.add_argument("--filter", type=int, default=LADDER[-1], help="filter no larger size")
    parser.add_argument("--sample", type=int, help="only so many test lines")
    parser.add_argument("-o", type=Path, default=Path("results"), help="a folder for the models")
    options = parser.parse_args(given)
    is_clinic, folder = options.app == "clinic", options.o / f"generated-{options.app}"
    home = CLINIC if is_clinic else options.data / "doctor"
    app = compiled_app(app_path(CLINIC) if is_clinic else home / "train.jsonl", {})
    rows = [r for r in rows_of(home, options.sample) if r.fields.get("kind") != "out-of-domain"]
    if "train" in options.parts:
        is_kept = cache(Translator(purport.load(CLINIC)).is_well_formed) if is_clinic else None
        texts = list(corpora(app, is_kept, Sizes(options.matched, options.ladder, options.filter)))
        header = ["Text", "Sentences", "Distinct", "Perplexity", "In coverage"]
        print_table("The class trigrams", header, train_models(app, texts, rows, folder))
    if "recognise" in options.parts and is_clinic:
        recognise(app, rows, folder, options.data)


if __name__ == "__main__":
    main()
