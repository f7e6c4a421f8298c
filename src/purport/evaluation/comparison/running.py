"""Runs whatever the journal does not hold yet."""

import logging
import time
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from purport.batch import Executor
from purport.building.app_file import encode
from purport.building.compiled_app import code_version
from purport.errors import Location, PurportError
from purport.evaluation.comparison.experiment import Configuration, Level, Run
from purport.evaluation.comparison.journal import Journal, Record, digest, file_version
from purport.evaluation.comparison.preparing import Prepared, lists_of
from purport.evaluation.comparison.subsets import with_fewer_examples
from purport.evaluation.comparison.tasks import Step, Task, Worker
from purport.evaluation.hypotheses import read_hypotheses
from purport.evaluation.lazy_app import LazyApp
from purport.evaluation.pairing import pair_ids
from purport.formats.manifest import Row
from purport.formats.nist import transcript_format
from purport.result import Result

COVERAGE = Run("")  # the base app's grammar, on the typed sentences

_PROGRESS_SECONDS = 5
_log = logging.getLogger(__name__)


class Runner:
    def __init__(self, prepared: Prepared, journal: Journal, folder: Path) -> None:
        self._prepared, self._experiment = prepared, prepared.experiment
        self._journal, self._folder = journal, folder
        self._apps: list[LazyApp] = []
        self._contents: dict[tuple[Path, Path | None], str] = {}
        self._tasks: dict[tuple[str, Level], Task] = {}
        self._records: dict[str, Record] = {}
        self._keys: dict[Run, dict[str, str]] = {}  # of each utterance's record
        self.problems = list(prepared.problems)

    def run(self, executor: Executor) -> dict[Run, dict[str, Record]]:
        """The records by id. An utterance that fails in one run is left out of all."""
        for configuration in self._experiment.configurations:
            for run in self._experiment.runs(configuration):
                self._plan(run, configuration)
        if any(row.text for row in self._prepared.rows):
            base = self._experiment.base
            self._plan(COVERAGE, Configuration("", base.app, base.lists, "grammar", typed=True))
        failed = self._work(executor)
        return {
            run: {name: self._records[key] for name, key in keys.items() if name not in failed}
            for run, keys in self._keys.items()
        }

    def _plan(self, run: Run, configuration: Configuration) -> None:
        keys = self._keys[run] = {}
        given, has_meanings = self._given(configuration.hypotheses.get(run.snr))
        if has_meanings:
            for name, result in given.items():
                keys[name] = digest(run, name)
                self._records[keys[name]] = result.as_json()
            return
        app, version = self._app(configuration, run.examples or configuration.examples)
        noise = None if run.snr is None else (run.snr, file_version(self._experiment.noise))
        for row in self._prepared.rows:
            texts = _texts(row, configuration, given)
            key = keys[row.id] = digest(version, texts or (row.id, file_version(row.audio), noise))
            if record := self._records.get(key) or self._journal.get(key):
                self._records[key] = record
            else:
                task = self._tasks.setdefault((row.id, run.snr), Task(row, run.snr))
                task.steps[key] = Step(app, texts)

    def _given(self, path: Path | None) -> tuple[dict[str, Result], bool]:
        """Another recogniser's result for each utterance, and whether they come with meanings."""
        if path is None:
            return {}, False
        ids, (names, results, has_meanings) = self._prepared.ids, read_hypotheses(path)
        pairs, mismatches = pair_ids(ids, names, ignore_case=transcript_format(path) != "manifest")
        found = {ids[ours]: results[theirs] for ours, theirs in pairs if theirs is not None}
        rows = self._prepared.rows
        mismatches = replace(mismatches, missing=[row.id for row in rows if row.id not in found])
        self.problems += (str(PurportError(m, Location(path))) for m in mismatches.messages())
        return {row.id: found.get(row.id, Result(reason="missing")) for row in rows}, has_meanings

    def _app(self, one: Configuration, examples: int | None) -> tuple[int, str]:
        """Its place among the workers' apps, and a digest of all that its results depend on."""
        app = LazyApp(one.app, lists_of(one.lists), one.profile, one.strategy, 1, one.settings)
        app = replace(app, min_confidence=one.min_confidence)
        content = self._content(app, one.lists)  # a faulty app is named by its own file
        if examples:
            app = replace(app, path=with_fewer_examples(one.app, examples, self._folder / "apps"))
            content = self._content(app, one.lists)
        if app not in self._apps:
            self._apps.append(app)
        options = (
            one.profile,
            one.strategy,
            one.settings,
            one.min_confidence,
            self._experiment.today,
        )
        return self._apps.index(app), digest(code_version(), content, options)

    def _content(self, app: LazyApp, lists: Path | None) -> str:
        if (app.path, lists) not in self._contents:
            weights = file_version(app.path) if app.path.suffix.lower() == ".purport" else None
            self._contents[app.path, lists] = digest(encode(app.loaded.definition), weights)
        return self._contents[app.path, lists]

    def _work(self, executor: Executor) -> set[str]:
        tasks, failed = list(self._tasks.values()), dict[str, str]()
        left = len({key for task in tasks for key in task.steps})
        _log.info("%d results to work out; %d are known.", left, len(self._records))
        worker = Worker(self._apps, self._experiment.noise, self._experiment.today)
        shown = time.monotonic()
        for done, (index, outcome) in enumerate(executor.as_completed(worker, tasks), start=1):
            if isinstance(outcome, PurportError):
                failed[tasks[index].row.id] = str(outcome)
            else:
                self._journal.add(outcome)
                self._records |= outcome
            if time.monotonic() - shown > _PROGRESS_SECONDS:
                _log.info("Compared %d of %d (%.0f%%).", done, len(tasks), 100 * done / len(tasks))
                shown = time.monotonic()
        self.problems += (failed[row.id] for row in self._prepared.rows if row.id in failed)
        if len(failed) == len(self._prepared.rows):
            raise PurportError(self.problems[-1])
        return set(failed)


def _texts(row: Row, one: Configuration, given: Mapping[str, Result]) -> list[str] | None:
    """What to parse in the place of the recording."""
    if not given:
        return [row.text or ""] if one.typed else None
    result = given[row.id]
    return list(dict.fromkeys([result.text, *(hypothesis.text for hypothesis in result.nbest)]))
