"""Settles what an experiment leaves to its data, and gets the test set ready."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from purport.app import load
from purport.batch import Executor
from purport.errors import Location, PurportError
from purport.evaluation.comparison.breakdowns import check_fields
from purport.evaluation.comparison.experiment import Experiment, standard_configurations
from purport.evaluation.comparison.subsets import sampled
from purport.evaluation.lazy_app import input_errors
from purport.evaluation.pairing import pair_ids
from purport.evaluation.testing import check_labelled, read_noise
from purport.formats.list_notation import read_lists_file
from purport.formats.manifest import Row, read_manifest
from purport.synthesis.speaking import TEST_VOICE, with_audio

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Prepared:
    experiment: Experiment  # with its configurations, each either typed or not, and its voice
    ids: list[str]  # of the whole manifest
    rows: list[Row]
    synthetic: frozenset[str]  # the ids of the rows that were spoken here
    problems: list[str]


def prepare(experiment: Experiment, executor: Executor) -> Prepared:
    listed = read_manifest(experiment.test)
    check_fields(experiment.by, listed, experiment.test)
    if experiment.noise:
        read_noise(experiment.noise)
    pairs, mismatches = pair_ids([row.id for row in listed], [row.id for row in listed])
    problems = [str(PurportError(m, Location(experiment.test))) for m in mismatches.messages()]
    unique = [listed[place] for place, _ in pairs]
    rows = sampled(unique, experiment.sample or len(unique))
    experiment = _settled(experiment, rows)
    has_typed = any(one.typed for one in experiment.configurations)
    has_spoken = any(not one.typed and not one.hypotheses for one in experiment.configurations)
    outcomes = [_checked(row, needs_text=has_typed) for row in rows]
    silent = [row for row in outcomes if isinstance(row, Row) and has_spoken and not row.audio]
    spoken = _spoken(silent, experiment.voice or TEST_VOICE, executor)
    outcomes = [spoken.get(row.id, row) if isinstance(row, Row) else row for row in outcomes]
    problems += dict.fromkeys(str(error) for error in outcomes if not isinstance(error, Row))
    if not (rows := [row for row in outcomes if isinstance(row, Row)]):
        raise PurportError(problems[-1])
    return Prepared(experiment, [row.id for row in unique], rows, frozenset(spoken), problems)


def lists_of(file: Path | None) -> dict[str, object] | None:
    return read_lists_file(file) if file else None


def _settled(experiment: Experiment, rows: Sequence[Row]) -> Experiment:
    base, given = experiment.base, experiment.configurations
    wants_speech = experiment.speak or experiment.noise or experiment.voice
    is_typed = not (wants_speech or any(row.audio for row in rows))
    if all(one.hypotheses for one in given):
        has_examples = bool(load(base.app, lists_of(base.lists)).definition.examples)
        is_spoken = not (is_typed if base.typed is None else base.typed)
        with_typed = is_spoken and all(row.text for row in rows)
        given = [*standard_configurations(base, has_examples, with_typed), *given]
    settled = [
        replace(one, typed=not one.hypotheses and (is_typed if one.typed is None else one.typed))
        for one in given
    ]
    return replace(experiment, configurations=settled, voice=experiment.voice or TEST_VOICE)


def _checked(row: Row, needs_text: bool) -> Row | PurportError:
    with input_errors() as errors:
        check_labelled(row)
        if needs_text and row.text is None:
            raise PurportError(
                'a typed configuration needs this line\'s "text". Add it.', row.where
            )
    return errors[0] if errors else row


def _spoken(rows: Sequence[Row], voice: str, executor: Executor) -> dict[str, Row | PurportError]:
    if not rows:
        return {}
    _log.info("Speaking the %d sentences that have no recording, as %s.", len(rows), voice)
    outcomes = executor.map(partial(_with_speech, voice=voice), rows)
    return dict(zip((row.id for row in rows), outcomes, strict=True))


def _with_speech(row: Row, voice: str) -> Row | PurportError:
    with input_errors() as errors:
        return with_audio([row], voice)[0]
    return errors[0]
