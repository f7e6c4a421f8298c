"""The `purport` command: a thin shell over the public API."""

import atexit
import gc
import sys

import typer

from purport._support.progress import show_progress
from purport.cli import (
    adapt,
    building,
    comparing,
    convert,
    generate,
    live,
    lm,
    models,
    recognition,
    scoring,
    testing,
    transcribe,
)
from purport.cli.output import BAD_INPUT, report
from purport.errors import PurportError
from purport.files import keeping_inputs

app = typer.Typer(
    help="Offline speech recognition: speech in, intent and slots out, or an honest rejection.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command()(recognition.recognize)
app.command()(recognition.parse)
app.command()(building.build)
app.command()(live.listen)
app.command()(live.serve)
app.command()(testing.test)
app.command()(scoring.score)
app.command()(comparing.compare)
app.command()(convert.convert)
app.command()(adapt.adapt)
app.command()(generate.generate)
app.add_typer(lm.app, name="lm")
app.command()(transcribe.transcribe)
app.command()(models.download)
app.command()(models.train_heads)
app.command()(models.train_text)


def main() -> None:
    # The imports make many objects and no garbage, and at the exit none needs collecting.
    gc.set_threshold(20_000)
    atexit.register(gc.freeze)
    show_progress()
    try:
        with keeping_inputs():
            app(prog_name="purport")
    except PurportError as error:
        report(error)
        sys.exit(BAD_INPUT)
