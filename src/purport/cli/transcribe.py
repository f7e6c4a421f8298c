"""`purport transcribe`: open dictation."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from purport.cli.lm import Adapt, CacheSize
from purport.dictation.options import Options
from purport.dictation.transcript import Format
from purport.errors import PurportError
from purport.files import check_output, note_inputs, replacing

_SUFFIXES = {".json": Format.JSON, ".jsonl": Format.JSON, ".srt": Format.SRT, ".vtt": Format.VTT}


def transcribe(
    audio: Annotated[list[Path], Argument(metavar="AUDIO...", help="Recordings of any length.")],
    lm: Annotated[
        Path | None, Option(help="An ARPA file, or a model from `purport lm adapt`.")
    ] = None,
    adapt: Adapt = None,
    cache_size: CacheSize = None,
    channels: Annotated[
        str, Option(help="The speaker or role of each channel, as in lawyer,witness.")
    ] = "",
    turns: Annotated[Path | None, Option(help="An RTTM file of who speaks when.")] = None,
    form: Annotated[
        Format | None, Option("--format", help="Unless told: text, or by the output's extension.")
    ] = None,
    as_json: Annotated[bool, Option("--json", help="The same as --format json.")] = False,
    output: Annotated[
        Path | None, Option("--output", "-o", help="A file, or a folder for a file each.")
    ] = None,
    profile: Annotated[str, Option(help="accurate or fast.")] = "accurate",
    lm_weight: Annotated[float, Option(help="How much the model counts.")] = Options.lm_weight,
    beam: Annotated[int, Option(help="How many hypotheses are kept.")] = Options.beam,
    threads: Annotated[int, Option(min=1)] = 1,
) -> None:
    """Transcribe open speech, with your language model fused into Whisper's decoder."""
    from purport.dictation.speakers import read_rttm
    from purport.dictation.transcriber import Transcriber

    by_name = _SUFFIXES.get(output.suffix.lower()) if output else None
    form = Format.JSON if as_json else form or by_name or Format.TEXT
    targets = _targets(audio, output, form)
    note_inputs(*audio, lm, turns)
    for file in filter(None, dict.fromkeys(targets)):
        check_output(file)
    speakers = [name.strip() for name in channels.split(",")] if channels else []
    who = read_rttm(turns, [path.stem for path in audio]) if turns else [[] for _ in audio]
    options = Options(beam=beam, lm_weight=lm_weight)
    transcriber = Transcriber(
        lm, adapt=adapt, cache_size=cache_size, profile=profile, threads=threads, options=options
    )
    written: dict[Path, str] = {}
    for path, its_turns, target in zip(audio, who, targets, strict=True):
        transcript = transcriber.transcribe(path, channels=speakers, turns=its_turns)
        content = transcript.write(form, name=str(path))
        if target is None:
            typer.echo(content, nl=False)
        else:
            written[target] = written.get(target, "") + content
            _save(target, written[target])


def _targets(audio: list[Path], output: Path | None, form: Format) -> list[Path | None]:
    """Where each transcript goes. `None` is standard output."""
    if output is None or not (output.is_dir() or (len(audio) > 1 and not output.suffix)):
        if len(audio) > 1 and form in (Format.SRT, Format.VTT):
            raise PurportError("subtitles take a file for each recording. Give a folder with -o.")
        return [output] * len(audio)
    if len({path.stem for path in audio}) < len(audio):
        raise PurportError("two recordings have the same name. Transcribe them one at a time.")
    return [output / f"{path.stem}.{'txt' if form is Format.TEXT else form}" for path in audio]


def _save(path: Path, content: str) -> None:
    with replacing(path) as partial:
        partial.write_text(content, encoding="utf-8")
