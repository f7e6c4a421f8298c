"""Kubala et al. 1992, BYBLOS and HARC, on the flights application. The speech is synthetic.

    python -m experiments.byblos ../shared/data

The gain of each pass, three treatments of non-speech, and the depth of the N-best list with each
use of the fallback. A class n-gram hears, and the list is tried until a hypothesis retrieves a row.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple, get_args

import purport
from examples.flights import scoring
from examples.flights.agent import APP
from examples.flights.timetable import generated_timetable
from purport import Settings
from purport.evaluation.metrics import WordFigures
from purport.evaluation.trials import Trial
from purport.evaluation.words import as_spoken
from purport.formats.manifest import Row
from purport.options import Fallback, NonSpeech

from .common import MIN_CONFIDENCE, arguments, in_noise, paired, percent, print_table, rows_of

FILLERS = frozenset(("uh", "um", "er", "erm"))
DEPTHS = (1, 5, 20)


class System(NamedTuple):
    settings: Settings = Settings()
    strategy: str = "ngram"
    is_typed: bool = False


class Outcome(NamedTuple):
    trial: Trial
    verdict: scoring.Verdict


PAPER = System()  # all passes, non-speech unlikely, and two passes over five hypotheses
TABLES: Mapping[str, Mapping[str, System]] = {
    "passes": {
        "bigram": System(Settings(ngram_order=2, rescoring=False)),
        "bigram, trigram": System(Settings(rescoring=False)),
        "bigram, decoder": System(Settings(ngram_order=2)),
        "bigram, trigram, decoder": PAPER,
    },
    "non-speech": {name: System(Settings(non_speech=name)) for name in get_args(NonSpeech)},
    "depth": {
        f"fallback {fallback}, N = {depth}": System(Settings(depth, fallback))
        for fallback in get_args(Fallback)
        for depth in DEPTHS
    },
    "defaults": {"auto": System(strategy="auto"), "typed": System(strategy="auto", is_typed=True)},
}


@cache
def loaded(settings: Settings, strategy: str) -> purport.App:
    return purport.load(APP, strategy=strategy, settings=settings, min_confidence=MIN_CONFIDENCE)


def run(systems: Sequence[System], rows: Sequence[Row], data: Path) -> dict[System, list[Outcome]]:
    database = generated_timetable()
    outcomes: dict[System, list[Outcome]] = {system: [] for system in systems}
    for row, heard in in_noise(loaded(PAPER.settings, PAPER.strategy), rows, data):
        options = scoring.agent_for(row.fields, database).options()
        for system, own in outcomes.items():
            app = loaded(system.settings, system.strategy)
            if system.is_typed:
                result = app.parse(row.text or "", **options)
            else:
                result = app.recognize(heard, **options)
            verdict = scoring.verdict(row.fields, result, database)
            own.append(Outcome(Trial(row, result, not system.is_typed), verdict))
    return outcomes


def figures(outcomes: Sequence[Outcome], baseline: Sequence[Outcome]) -> Iterator[object]:
    verdicts = [outcome.verdict for outcome in outcomes]
    yield percent(WordFigures.of([outcome.trial for outcome in outcomes]).word_error_rate)
    yield from (verdicts.count("false"), verdicts.count("no answer"))
    yield f"{scoring.weighted_error(verdicts):.1f}"
    hesitant = [o for o in outcomes if FILLERS & {*as_spoken(o.trial.row.text or "").split()}]
    yield f"{sum(outcome.verdict != 'true' for outcome in hesitant)} of {len(hesitant)}"
    yield paired(
        *([scoring.weighted_error([o.verdict]) for o in each] for each in (outcomes, baseline))
    )


def main(given: Sequence[str] | None = None) -> None:
    parser = arguments(__doc__)
    parser.add_argument("--table", choices=TABLES, action="append", help="only these")
    parser.add_argument("--sample", type=int, help="only so many test lines")
    options = parser.parse_args(given)
    tables = {title: TABLES[title] for title in options.table or TABLES}
    rows = rows_of(APP, options.sample)
    systems = [PAPER, *(system for table in tables.values() for system in table.values())]
    outcomes = run(systems, rows, options.data)
    header = ["System", "Word error, %", "False", "No answer", "Weighted error"]
    header += ["Errors with a filler", "Won, against the paper's choice"]
    for title, table in tables.items():
        lines = ([name, *figures(outcomes[one], outcomes[PAPER])] for name, one in table.items())
        print_table(f"{title}, on {len(rows)} lines", header, lines)


if __name__ == "__main__":
    main()
