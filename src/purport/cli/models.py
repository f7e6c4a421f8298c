"""`purport download`, and the commands that train the shipped weights."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from purport.cli.batch import Scheduler, Workers
from purport.errors import PurportError


def download(
    profile: Annotated[str | None, typer.Option(help="Only accurate, or only fast.")] = None,
) -> None:
    """Fill the model cache, and print its folder. It can be copied to a machine with no network."""
    from purport.acoustic.models import Models
    from purport.acoustic.profiles import PROFILES, profile_named
    from purport.audio.vad import vad_session
    from purport.files import cache_folder
    from purport.languages.english.pronunciation.letter_to_sound import guess
    from purport.search.text import compile_kernels
    from purport.understanding import statistics

    for name in [profile] if profile else PROFILES:
        Models(profile_named(name)).load()
    statistics.download()
    vad_session()
    guess(["purport"])
    compile_kernels()
    typer.echo(cache_folder())


def train_heads(
    data: Annotated[Path, typer.Argument(help="The folder of data sets; see the model card.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The folder for the two heads.")],
    work: Annotated[Path, typer.Option(help="A folder for speech and features (6 GB).")],
    epochs: Annotated[int, typer.Option(min=1)] = 12,
    scale: Annotated[float, typer.Option(min=0.001, help="Multiplies the synthetic speech.")] = 1.0,
    workers: Workers = None,
    scheduler: Scheduler = None,
) -> None:
    """Train the two phone heads from scratch. It needs the `train` extra."""
    from purport.batch import Executor

    with needing_train_extra():
        from purport.training import recipe
    executor = Executor(workers if workers or scheduler else 2, scheduler)
    recipe.train_heads(data, work, output, epochs, scale, executor)


def train_text(
    data: Annotated[Path, typer.Argument(help="The folder of data sets; see the model card.")],
    benchmarks: Annotated[Path, typer.Argument(help="The repository's folder of benchmarks.")],
    only: Annotated[str | None, typer.Option(help="encoder, entailment or decision.")] = None,
) -> None:
    """Replace the installed weights that judge text. It needs the `train` extra."""
    with needing_train_extra():
        from purport.training.text.recipe import train_text
    train_text(data, benchmarks, only)


@contextmanager
def needing_train_extra() -> Iterator[None]:
    try:
        yield
    except ImportError as error:
        fix = "Install the `train` extra: pip install 'purport[train]'."
        raise PurportError(f"{error.name} is missing. {fix}") from error
