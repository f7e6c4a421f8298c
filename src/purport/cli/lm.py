"""`purport lm`: train, mix, adapt and score n-gram models."""

import json
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from purport.batch import Executor
from purport.cli.batch import Scheduler, Workers
from purport.files import check_output
from purport.ngram.choices import Method, Smoothing

if TYPE_CHECKING:
    from purport.ngram.corpus import Turn
    from purport.ngram.units import Units

app = typer.Typer(help="Train, mix, adapt and score n-gram models.", no_args_is_help=True)

Texts = Annotated[
    list[Path],
    Argument(metavar="TEXT...", help="A sentence a line, or .jsonl with text, speaker and role."),
]
Prose = Annotated[
    bool | None,
    Option(
        "--prose/--tokenised",
        help="Lower the case and drop punctuation, or only split at spaces. "
        "Unless told, only .jsonl is prose.",
    ),
]
Output = Annotated[Path, Option("--output", "-o", help="The ARPA file; .gz compresses it.")]
Order = Annotated[int, Option(help="The longest n-gram, from 1 to 6.")]
Classes = Annotated[Path | None, Option(help="YAML or JSON: each class with its phrases.")]
Compounds = Annotated[Path | None, Option(help="Phrases to model as one token, one a line.")]
Phrases = Annotated[int, Option(min=0, help="Learn up to so many such phrases.")]
Adapt = Annotated[
    Method | None,
    Option(help="How the model follows the text. Unless told: mixture, or none for an ARPA file."),
]
CacheSize = Annotated[
    int | None, Option(help="Words in a fixed cache. With speaker or a hybrid, adds the cache.")
]


@app.command()
def train(
    texts: Texts,
    output: Output,
    order: Order = 3,
    smoothing: Smoothing = Smoothing.KNESER_NEY,
    prose: Prose = None,
    classes: Classes = None,
    compounds: Compounds = None,
    phrases: Phrases = 0,
    workers: Workers = None,
    scheduler: Scheduler = None,
) -> None:
    """Train a model and write it as an ARPA file."""
    from purport.ngram import training
    from purport.ngram.arpa_writer import write_arpa

    sentences = [turn.text for turn in _read(texts, prose)]
    units = _units(texts, sentences, prose, classes, compounds, phrases)
    check_output(output)
    executor = Executor(workers, scheduler)
    model = training.train(sentences, order, smoothing=smoothing, units=units, executor=executor)
    write_arpa(model, output)
    sizes = ", ".join(f"{len(o.ngrams)} {n}-grams" for n, o in enumerate(model.orders, 1))
    typer.echo(f"Wrote {output}: {sizes}.", err=True)


@app.command()
def adapt(
    texts: Texts,
    output: Annotated[Path, Option("--output", "-o", help="The model's file, a zip.")],
    order: Order = 3,
    smoothing: Smoothing = Smoothing.KNESER_NEY,
    prose: Prose = None,
    classes: Classes = None,
    compounds: Compounds = None,
    phrases: Phrases = 0,
) -> None:
    """Train a model with caches and a part for each role, from turns in the order spoken."""
    from purport.ngram.adaptive.fitting import train_adaptive
    from purport.ngram.adaptive.store import write_adaptive

    turns = _read(texts, prose)
    units = _units(texts, [turn.text for turn in turns], prose, classes, compounds, phrases)
    check_output(output)
    model = train_adaptive(turns, order, smoothing=smoothing, units=units)
    write_adaptive(model, output)
    typer.echo(f"Wrote {output}. Roles: {', '.join(model.roles) or 'none'}.", err=True)


@app.command()
def mix(
    models: Annotated[list[Path], Argument(metavar="FILE.arpa...")],
    output: Output,
    tune: Annotated[Path | None, Option(help="Held-back text to fit the weights on.")] = None,
    weight: Annotated[list[float] | None, Option(help="Or one for each model, in order.")] = None,
    prose: Prose = None,
) -> None:
    """Interpolate models into one ARPA file."""
    from purport.errors import PurportError
    from purport.ngram.arpa_reader import read_arpa
    from purport.ngram.arpa_writer import write_arpa
    from purport.ngram.interpolation import fit_weights, interpolate

    if bool(tune) == bool(weight):
        raise PurportError("give either --tune TEXT, or a --weight for each model.")
    parts = [read_arpa(path) for path in models]
    if tune:
        weight = fit_weights(parts, [turn.text for turn in _read([tune], prose)])
    weights = weight or []
    write_arpa(interpolate(parts, weights), output)
    for path, share in zip(models, weights, strict=True):
        typer.echo(f"{share / sum(weights):.4f} {path}")


@app.command()
def score(
    model: Annotated[Path, Argument(help="An ARPA file, or one from `purport lm adapt`.")],
    texts: Texts,
    as_json: Annotated[bool, Option("--json", help="Print JSON.")] = False,
    adapt: Adapt = None,
    cache_size: CacheSize = None,
    prose: Prose = None,
) -> None:
    """Give the perplexity of a text, with unknown words left out."""
    from purport.ngram.adaptive.store import read_model
    from purport.ngram.corpus import is_prose
    from purport.ngram.spellings import Spellings

    turns, loaded = _read(texts, prose), read_model(model)
    if all(is_prose(path, prose) for path in texts):
        spellings = Spellings(loaded.general)
        turns = [replace(turn, text=spellings.respell(turn.text)) for turn in turns]
    found = loaded.start(adapt, cache_size).evaluate(turns)
    counts = {"tokens": found.tokens, "unknown": found.unknown, "sentences": found.sentences}
    if as_json:
        typer.echo(json.dumps({"perplexity": found.perplexity, **counts}))
    else:
        shown = ", ".join(f"{count} {name}" for name, count in counts.items())
        typer.echo(f"perplexity {found.perplexity:.2f} ({shown})")


def _read(paths: list[Path], prose: bool | None) -> list["Turn"]:
    from purport.ngram.corpus import read_turns

    return [turn for path in paths for turn in read_turns(path, prose=prose)]


def _units(
    texts: list[Path],
    sentences: list[str],
    prose: bool | None,
    classes: Path | None,
    compounds: Path | None,
    phrases: int,
) -> "Units":
    from purport.ngram.corpus import is_prose
    from purport.ngram.phrases import learn_phrases
    from purport.ngram.units import Units

    prose, units = is_prose(texts[0], prose), Units()
    if compounds:
        units |= Units.of_compounds(turn.text for turn in _read([compounds], prose))
    if classes:
        from purport.ngram.class_file import read_classes

        units |= read_classes(classes, prose=prose)
    return learn_phrases(sentences, phrases, units) if phrases else units
