"""An experiment in, a report out."""

import json
import os
import re
from collections.abc import Mapping
from pathlib import Path

from purport.batch import IN_PROCESS, Executor
from purport.evaluation.comparison.experiment import Experiment, Run, level_name
from purport.evaluation.comparison.journal import Record, open_journal
from purport.evaluation.comparison.preparing import prepare
from purport.evaluation.comparison.results import Comparison
from purport.evaluation.comparison.running import COVERAGE, Runner
from purport.evaluation.hypotheses import result_of
from purport.evaluation.trials import Trial
from purport.files import check_output, keeping_inputs, replacing


@keeping_inputs()
def compare(
    experiment: Experiment, report: str | os.PathLike[str], executor: Executor = IN_PROCESS
) -> Comparison:
    """Write `NAME.html` and `NAME.json`; any other path is a folder for `report.html`.

    The folder `NAME.runs` gets each run's hypotheses, and the journal that a next call resumes.
    """
    from purport.evaluation.report import html_report

    page = report_page(Path(report))
    folder = page.with_suffix(".runs")
    prepared = prepare(experiment, executor)
    for file in (page, page.with_suffix(".json")):
        check_output(file)
    with open_journal(folder / "journal.sqlite") as journal:
        runner = Runner(prepared, journal, folder)
        records = runner.run(executor)
    covered = {name for name, record in records.pop(COVERAGE, {}).items() if record["accepted"]}
    typed = {one.name for one in prepared.experiment.configurations if one.typed}
    rows = {row.id: row for row in prepared.rows}
    trials = {
        run: [Trial(rows[name], result_of(r), run.name not in typed) for name, r in found.items()]
        for run, found in records.items()
    }
    comparison = Comparison(
        prepared.experiment, trials, frozenset(covered), prepared.synthetic, runner.problems
    )
    _export(records, folder)
    _write(page.with_suffix(".json"), json.dumps(comparison.figures, indent=1))
    _write(page, html_report(comparison))
    return comparison


def report_page(report: Path) -> Path:
    return report if report.suffix.lower() in (".html", ".htm") else report / "report.html"


def _export(records: Mapping[Run, Mapping[str, Record]], folder: Path) -> None:
    taken: set[str] = set()
    for run, found in records.items():
        level = "" if run.snr is None else level_name(run.snr).replace(" ", "")
        parts = [run.name, level, f"{run.examples}-examples" if run.examples else ""]
        name = re.sub(r"[^\w+=-]+", "_", "-".join(filter(None, parts)))[:100]
        while name.lower() in taken:
            name += "_"
        taken.add(name.lower())
        lines = (json.dumps({"id": key, **record}) + "\n" for key, record in found.items())
        _write(folder / f"{name}.jsonl", "".join(lines))


def _write(path: Path, text: str) -> None:
    with replacing(path) as partial:
        partial.write_text(text, encoding="utf-8", errors="replace")
