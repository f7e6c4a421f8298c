"""Adapts a phone head to an app, and keeps it only if it does no worse on unheard speech."""

import logging
import random
import re
import tempfile
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple, get_args

from purport.acoustic.profiles import Profile, profile_named
from purport.app import App, load
from purport.audio.reading import read_audio
from purport.audio.samples import SAMPLE_RATE, Samples
from purport.batch import IN_PROCESS, Executor
from purport.errors import AudioError, Location, PurportError
from purport.evaluation.trials import Trial
from purport.files import check_output
from purport.formats.manifest import Row
from purport.training.augment import Augmenter
from purport.training.cases import Case, recorded_cases, synthetic_cases
from purport.training.speech import PIPER_VOICES, Utterance
from purport.training.tuning import tuned_head

Kind = Literal["synthetic commands", "recorded commands", "other speech"]

_ASIDE_EVERY = 4
_RECORDED_SHARE = 0.5  # recordings are repeated up to this many for each synthetic sentence
_MOST_REPEATS = 8
# A false action is worse than a miss, and a real voice says more than a synthetic one.
_ERROR_COSTS: Mapping[Kind, int] = dict(zip(get_args(Kind), (1, 3, 3), strict=True))
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class AdaptOptions:
    profile: str = "accurate"
    name: str = "adapted"  # of the head; the app's heads of other names stay
    recordings: Path | None = None  # a manifest
    noises: Sequence[Path] = ()  # recordings of the room
    minutes: float = 24  # of synthetic speech
    voices: Sequence[str] = PIPER_VOICES

    def __post_init__(self) -> None:
        profile_named(self.profile)
        if not re.fullmatch(r"[\w-]{1,64}", self.name):
            raise PurportError(f"the name is {self.name!r}. Use letters, digits, _ and -.")
        if not 0.25 <= self.minutes <= 120:
            raise PurportError(f"minutes is {self.minutes}. Give a number from 0.25 to 120.")


@dataclass(frozen=True)
class Comparison:
    """One profile on the speech that was kept aside."""

    profile: str
    trials: Counter[Kind]
    errors_before: Counter[Kind]
    errors_after: Counter[Kind]

    @property
    def is_kept(self) -> bool:
        change = {kind: self.errors_after[kind] - self.errors_before[kind] for kind in self.trials}
        return sum(_ERROR_COSTS[kind] * errors for kind, errors in change.items()) <= 0

    def __str__(self) -> str:
        verdict = "is kept" if self.is_kept else "did worse, and is left out"
        lines = [f"{self.profile}: the tuned head {verdict}. On speech kept aside:"]
        for kind in filter(self.trials.get, get_args(Kind)):
            count, good = self.trials[kind], "rejected" if kind == "other speech" else "right"
            before, after = (1 - e[kind] / count for e in (self.errors_before, self.errors_after))
            lines.append(f"  {kind} ({count}): {before:.1%} {good} before, {after:.1%} after")
        return "\n".join(lines)


class _Test(NamedTuple):
    kind: Kind
    label: Row
    samples: Samples


def adapt(
    app: App, output: Path, options: AdaptOptions, executor: Executor = IN_PROCESS
) -> Comparison:
    """Write the app to `output`, with a tuned head if that does no worse than what it had."""
    # Whatever a user can get wrong should fail before the long work, the app's language too.
    app.recognize([0.0], SAMPLE_RATE)
    noises = [_room_noise(path) for path in options.noises]
    recorded = recorded_cases(app, options.recordings) if options.recordings else []
    _check_writable(app, output)
    synthetic = synthetic_cases(app, options.minutes, options.voices, executor)
    taught, aside = _divided(synthetic, recorded)
    profile = profile_named(options.profile)
    head = tuned_head(profile, taught, [case.speech for case in aside if case.speech.text], noises)
    parts = head.as_parts(profile, options.name)
    _log.info("Testing before and after.")
    tests = list(_tests(aside, Augmenter(noises, [case.speech.samples for case in aside], seed=1)))
    errors = (_errors(app, added, profile, tests) for added in ({}, parts))
    comparison = Comparison(profile.name, Counter(test.kind for test in tests), *errors)
    app.save(output, parts=parts if comparison.is_kept else {})
    return comparison


def _check_writable(app: App, output: Path) -> None:
    """Tried beside the file, which must not be replaced before the work is done."""
    check_output(output)
    app.save(probe := output.parent / f".{output.name}")
    probe.unlink()


def _room_noise(path: Path) -> Samples:
    noise = read_audio(path)
    if not noise.any():
        raise AudioError("this is silent. Give a recording of the room's noise.", Location(path))
    return noise


def _divided(synthetic: list[Case], recorded: list[Case]) -> tuple[list[Utterance], list[Case]]:
    """What the head is taught, and what is kept aside."""
    repeats = round(_RECORDED_SHARE * len(synthetic) / max(len(recorded), 1))
    taught, aside = [], []
    for cases, times in ((synthetic, 1), (recorded, min(max(repeats, 1), _MOST_REPEATS))):
        for place, case in enumerate(random.Random(0).sample(cases, len(cases))):
            if place % _ASIDE_EVERY == 1 or not case.speech.text:
                aside.append(case)
            else:
                taught += [case.speech] * times
    return taught, random.Random(0).sample(aside, len(aside))


def _tests(aside: Sequence[Case], augmenter: Augmenter) -> Iterator[_Test]:
    """Each case twice: distorted, and again so or, if it was recorded, as it is."""
    for case in aside:
        if (label := case.label) is None:
            continue
        kind: Kind = "recorded commands" if case.is_recorded else "synthetic commands"
        if label.is_labelled and label.intent is None:
            kind = "other speech"
        clean = case.speech.samples
        yield _Test(kind, label, augmenter.distort(clean))
        yield _Test(kind, label, clean if case.is_recorded else augmenter.distort(clean))


def _errors(
    app: App, parts: Mapping[str, bytes], profile: Profile, tests: Sequence[_Test]
) -> Counter[Kind]:
    """Through a built file, exactly as the app will run."""
    with tempfile.TemporaryDirectory() as folder:
        app.save(file := Path(folder, "tried.purport"), parts=parts)
        tried = load(file, profile=profile.name)
        return Counter(
            test.kind
            for test in tests
            if Trial(test.label, tried.recognize(test.samples, SAMPLE_RATE)).is_error
        )
