"""The whole recipe. Each stage keeps its files in a work folder, so a killed run resumes."""

import logging
import operator
from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain
from pathlib import Path

import torch

from purport.acoustic.model_cache import encoder_graph
from purport.acoustic.models import Models, changes_file
from purport.acoustic.profiles import PROFILES, Profile
from purport.batch import Executor
from purport.errors import Location, PurportError
from purport.files import replacing
from purport.training.calibration import calibrate, calibration_speech
from purport.training.encoder_tuning import tune_encoder
from purport.training.features import Sample, augmenter_for, read_features, write_features
from purport.training.fit import fit
from purport.training.lessons import course
from purport.training.model import PhoneHead
from purport.training.short_words import clipped_sample, short_words
from purport.training.speech import RECORDED, VOICES, read_shard, write_shard

_SOURCES = (RECORDED, *VOICES)
_TUNING_EPOCHS = 2
_TUNING_RATE = 4e-4
_TUNED_ENCODERS = {"fast"}  # the larger one would take three times as long
_log = logging.getLogger(__name__)


def train_heads(
    data: Path, work: Path, output: Path, epochs: int, scale: float, executor: Executor
) -> None:
    """`scale` multiplies the amount of speech."""
    for name in (RECORDED, "noise", "clinc", "snips", "hearings"):
        if not (data / name).is_dir():
            raise PurportError(
                "this data set is missing. See docs/model-card.md.", Location(data / name)
            )
    for profile in PROFILES.values():
        encoder_graph(profile, b"")  # once, rather than in each worker
    shards = {source: _shard(work, source) for source in _SOURCES}
    speech = [
        partial(write_shard, v, data, path, scale)
        for v, path in shards.items()
        if not path.exists()
    ]
    features = [
        partial(write_features, shards[source], data, profile, index)
        for profile in PROFILES.values()
        for source, index in zip(_SOURCES, _indexes(work, profile), strict=True)
        if not index.exists()
    ]
    untrained = [p for p in PROFILES.values() if not _first_head(work, p).exists()]
    heads = [partial(train_head, profile, work, epochs) for profile in untrained]
    tuning = [partial(tune_head, profile, data, work, output) for profile in PROFILES.values()]
    stages = {"speech": speech, "features": features, "heads": heads, "tuning": tuning}
    for stage, tasks in stages.items():
        _run(stage, tasks, executor)
    unheard = calibration_speech(data)
    _run(
        "calibration",
        [partial(calibrate, p, output, unheard, data) for p in PROFILES.values()],
        executor,
    )


def train_head(profile: Profile, work: Path, epochs: int) -> None:
    torch.set_num_threads(1)
    _save(fit(_samples(work, profile), epochs).stored(), _first_head(work, profile))


def tune_head(profile: Profile, data: Path, work: Path, output: Path) -> None:
    """Go on training with short words added, and then, for some profiles, with the encoder."""
    torch.set_num_threads(1)
    first = _first_head(work, profile)
    models, head = Models(profile, general=first.parent), PhoneHead.read(first.read_bytes())
    recorded, *voices = (read_shard(_shard(work, source)) for source in _SOURCES)
    synthetic = [*chain(*voices)]
    words, augmenter = short_words(models, recorded, synthetic), augmenter_for(recorded, data, 0)
    clipped = [clipped_sample(word, models, augmenter) for word in words]
    fit([*_samples(work, profile), *clipped], _TUNING_EPOCHS, head, _TUNING_RATE)
    if profile.name in _TUNED_ENCODERS:
        speech = [*recorded, *synthetic]
        lessons = course(models, speech, words)
        changes = tune_encoder(profile, head, lessons, augmenter_for(speech, data, 0))
        _save(changes, changes_file(profile, output))
    _save(head.stored(), output / first.name)


def _samples(work: Path, profile: Profile) -> list[Sample]:
    return [sample for index in _indexes(work, profile) for sample in read_features(index, profile)]


def _save(weights: bytes, path: Path) -> None:
    with replacing(path) as file:
        file.write_bytes(weights)


def _shard(work: Path, source: str) -> Path:
    return work / "speech" / f"{source}.npz"


def _first_head(work: Path, profile: Profile) -> Path:
    return work / "heads" / f"{profile.name}.safetensors"


def _indexes(work: Path, profile: Profile) -> list[Path]:
    return [work / profile.name / f"{source}.json" for source in _SOURCES]


def _run(stage: str, tasks: Sequence[Callable[[], None]], executor: Executor) -> None:
    for done, _ in enumerate(executor.as_completed(operator.call, tasks), start=1):
        _log.info("%s: %d of %d", stage, done, len(tasks))
