"""The trials of a finished comparison, and all its figures."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any

from purport.evaluation.comparison.breakdowns import groupings
from purport.evaluation.comparison.descriptions import app_name, described
from purport.evaluation.comparison.experiment import Experiment, Level, Run
from purport.evaluation.comparison.failures import worst_failures
from purport.evaluation.comparison.recommendation import recommendation
from purport.evaluation.comparison.table import Repeats, figures_of, table
from purport.evaluation.metrics import calibration, tradeoff
from purport.evaluation.trials import Trial

FEWEST_IN_A_BIN = 10  # of the calibration


@dataclass(frozen=True)
class Comparison:
    experiment: Experiment  # with the configurations that were run
    trials: Mapping[Run, Sequence[Trial]]  # of the same utterances, in the same order
    covered: frozenset[str]  # the ids of the sentences that the base app's grammar takes
    synthetic: frozenset[str]  # the ids of those that were spoken by a synthetic voice
    problems: Sequence[str]  # messages on inputs that were left out, missing or repeated

    def at(self, levels: Sequence[Level]) -> dict[str, Repeats]:
        """For each configuration that ran at all these levels, each utterance's trials."""
        found: dict[str, Repeats] = {}
        for one in self.experiment.configurations:
            runs = [Run(one.name, None if one.typed else level) for level in levels]
            if all(run in self.trials for run in runs):
                found[one.name] = list(zip(*(self.trials[run] for run in runs), strict=True))
        return found

    @cached_property
    def figures(self) -> dict[str, Any]:
        """What the report shows, as plain data."""
        experiment, pooled = self.experiment, self.at(self.experiment.snr)
        overall = table(pooled)
        runs = {run: trials for run, trials in self.trials.items() if not run.examples}
        flat: dict[str, list[Trial]] = {one.name: [] for one in experiment.configurations}
        for run, trials in runs.items():
            flat[run.name] += trials
        ids = [trial.row.id for trial in next(iter(self.trials.values()))]
        spoken = len(self.synthetic.intersection(ids))
        return {
            "title": experiment.title or f"{app_name(experiment.base)} on {experiment.test.name}",
            "recommendation": recommendation(overall, experiment.configurations),
            "utterances": len(ids),
            "synthetic": {"voice": experiment.voice, "utterances": spoken} if spoken else None,
            "problems": list(self.problems),
            "configurations": {
                one.name: described(one, experiment) for one in experiment.configurations
            },
            "overall": overall,
            "noise": [
                {"snr": level, **table(self.at([level]))}
                for level in (experiment.snr if experiment.noise else ())
            ],
            "examples": self._learning_curves(),
            "breakdowns": self._breakdowns(pooled),
            "tradeoff": {name: [*map(asdict, tradeoff(found))] for name, found in flat.items()},
            "calibration": {
                name: [*map(asdict, calibration(t, FEWEST_IN_A_BIN))] for name, t in flat.items()
            },
            "failures": worst_failures(runs, overall["ranked"]),
        }

    def _learning_curves(self) -> list[dict[str, Any]]:
        """The last point, with `examples` None, has all of them."""
        curves = [run for run in self.trials if run.examples]
        runs = [*curves, *dict.fromkeys(run._replace(examples=None) for run in curves)]
        return [
            {
                "examples": count,
                "results": {
                    r.name: figures_of(self.trials[r]) for r in runs if r.examples == count
                },
            }
            for count in ((*self.experiment.examples, None) if curves else ())
        ]

    def _breakdowns(self, pooled: Mapping[str, Repeats]) -> dict[str, list[dict[str, Any]]]:
        def results(places: Sequence[int]) -> dict[str, dict[str, Any]]:
            return {
                name: figures_of([trial for place in places for trial in repeats[place]])
                for name, repeats in pooled.items()
            }

        rows = [trial.row for trial in next(iter(self.trials.values()))]
        return {
            name: [
                {"group": label, "utterances": len(places), "results": results(places)}
                for label, places in groups.items()
            ]
            for name, groups in groupings(rows, self.experiment.by, self.covered).items()
        }
