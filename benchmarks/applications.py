"""The three example applications on their test sets: python -m benchmarks.applications DATA

The sentences are model-written, and their speech is synthetic, mixed with noise at 15 dB. Only
totals are printed for a test set, so that it is never tuned on.
"""

import argparse
import json
import time
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import purport
from examples.clinic.scoring import is_right_french
from examples.clinic.translator import Translator
from examples.flights import scoring
from examples.flights.timetable import generated_timetable
from purport.audio.reading import read_utterance
from purport.audio.samples import SAMPLE_RATE
from purport.evaluation.testing import Noise, read_noise
from purport.languages.english.spoken import usual_words
from purport.synthesis.speaking import spoken

EXAMPLES = Path(__file__).parent.parent / "examples"
SNR = 15.0

Line = Mapping[str, Any]
Figures = Iterator[tuple[str, str]]
Hearer = Callable[[purport.App, Line, purport.CallOptions], purport.Result]
Report = Callable[[Line, purport.Result], None]  # of a failure


def typed(app: purport.App, line: Line, options: purport.CallOptions) -> purport.Result:
    return app.parse(line["text"], **options)


def in_noise(data: Path) -> Hearer:
    clips = sorted((data / "noise" / "audio").glob("3-*"))

    def hear(app: purport.App, line: Line, options: purport.CallOptions) -> purport.Result:
        noise = Noise(read_noise(clips[zlib.crc32(line["id"].encode()) % len(clips)]), SNR)
        samples = noise.added_to(read_utterance(spoken(line["text"])), line["id"])
        return app.recognize(samples, SAMPLE_RATE, **options)

    return hear


def share(failures: Sequence[bool]) -> str:
    return f"{sum(failures) / len(failures):.1%} ({sum(failures)} of {len(failures)})"


def procedures(app: purport.App, lines: Sequence[Line], hear: Hearer, report: Report) -> Figures:
    wrong = []
    for line in lines:
        result = hear(app, line, {})
        wrong.append((result.intent, result.slots) != (line["intent"], line["slots"]))
        if wrong[-1]:
            report(line, result)
    yield "semantic error", share(wrong)
    for kind in ("plain", "loose", "out-of-domain"):
        pairs = zip(wrong, lines, strict=True)
        yield f"  {kind}", share([is_wrong for is_wrong, line in pairs if line["kind"] == kind])


def flights(app: purport.App, lines: Sequence[Line], hear: Hearer, report: Report) -> Figures:
    database, verdicts = generated_timetable(), []
    for line in lines:
        result = hear(app, line, scoring.agent_for(line, database).options())
        verdicts.append(scoring.verdict(line, result, database))
        if verdicts[-1] != "true":
            report(line, result)
    yield "weighted error", f"{scoring.weighted_error(verdicts):.1f}"
    for verdict in ("false", "no answer"):
        yield f"  {verdict}", share([each == verdict for each in verdicts])
    for kind in ("plain", "loose", "out-of-domain"):
        own = [each for each, line in zip(verdicts, lines, strict=True) if line["kind"] == kind]
        yield f"  {kind}", f"{scoring.weighted_error(own):.1f}"


def clinic(app: purport.App, lines: Sequence[Line], hear: Hearer, report: Report) -> Figures:
    translator = Translator(app)
    misheard, wrong, refused = [], [], {"plain": [], "loose": [], "out-of-domain": []}
    for line in lines:
        result = hear(app, line, {"accept": translator.accept})
        translation = translator.translate(result)
        is_heard = result.accepted and usual_words(result.text) == usual_words(line["text"])
        misheard += [not is_heard] * line["in_coverage"]
        wrong.append(bool(translation and not is_right_french(translation.french, line["french"])))
        refused[line["kind"]].append(translation is None)
        if wrong[-1] or (line["in_coverage"] and not is_heard):
            report(line, result)
    yield "sentence error within coverage", share(misheard)
    yield "wrong translations", share(wrong)
    for kind, refusals in refused.items():
        yield f"  {kind}, refused", share(refusals)


def pattern_overlap(app: purport.App, lines: Sequence[Line]) -> str:
    """A line has an example's pattern if it is that example with other values in its slots."""

    def blanked(text: str, spans: Sequence[tuple[int, int]]) -> tuple[str, ...]:
        for start, end in sorted(spans, reverse=True):
            text = f"{text[:start]} blank {text[end:]}"
        return usual_words(text)

    known = {blanked(e.text, [(s.start, s.end) for s in e.spans]) for e in app.definition.examples}
    texts = [line["text"] for line in lines]
    return share([blanked(t, [span[:2] for span in app.parse(t).spans]) in known for t in texts])


APPLICATIONS = {"procedures": procedures, "flights": flights, "clinic": clinic}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", choices=APPLICATIONS, action="append")
    parser.add_argument("--input", choices=("typed", "spoken"), action="append")
    parser.add_argument("--dev", action="store_true", help="the tuning set, with its failures")
    arguments = parser.parse_args()

    def report(line: Line, result: purport.Result) -> None:
        if arguments.dev:
            print(f"    {line['text']} -> {result.text}:", result.reason or result.commands)

    hearers = {"typed": typed, "spoken": in_noise(arguments.data)}
    for name in arguments.only or APPLICATIONS:
        app = purport.load(EXAMPLES / name)
        file = EXAMPLES / name / ("dev.jsonl" if arguments.dev else "test.jsonl")
        lines = [json.loads(line) for line in file.read_text(encoding="utf-8").splitlines()]
        print(f"{name}: lines with the pattern of an example: {pattern_overlap(app, lines)}")
        for form in arguments.input or hearers:
            if form == "spoken":
                app.warm_up()
            started = time.process_time()
            for figure, value in APPLICATIONS[name](app, lines, hearers[form], report):
                print(f"{name}, {form}: {figure}: {value}")
            each = (time.process_time() - started) / len(lines)
            print(
                f"{name}, {form}: CPU time a line, with scoring: {1000 * each:.0f} ms", flush=True
            )


if __name__ == "__main__":
    main()
