"""The whole recipe. Each stage keeps its files in a work folder, so a killed run resumes."""

import logging
import multiprocessing
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import torch
from safetensors.numpy import save

from purport.acoustic.model_cache import whisper_folder
from purport.acoustic.profiles import PROFILES, Profile
from purport.errors import Location, PurportError
from purport.files import replacing
from purport.training.calibration import calibrate, calibration_speech
from purport.training.features import read_features, write_features
from purport.training.fit import fit
from purport.training.speech import RECORDED, VOICES, write_shard

_SOURCES = (RECORDED, *VOICES)
_log = logging.getLogger(__name__)


def train_heads(data: Path, work: Path, output: Path, epochs: int, scale: float, jobs: int) -> None:
    """`scale` multiplies the amount of speech."""
    for name in (RECORDED, "noise", "clinc", "snips", "hearings"):
        if not (data / name).is_dir():
            raise PurportError(
                "this data set is missing. See docs/model-card.md.", Location(data / name)
            )
    for profile in PROFILES.values():
        whisper_folder(profile)
    shards = {source: work / "speech" / f"{source}.npz" for source in _SOURCES}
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
    heads = [partial(train_head, profile, work, output, epochs) for profile in PROFILES.values()]
    for stage, tasks in {"speech": speech, "features": features, "heads": heads}.items():
        _run(stage, tasks, jobs)
    unheard = calibration_speech(data)
    _run(
        "calibration",
        [partial(calibrate, p, output, unheard, data) for p in PROFILES.values()],
        jobs,
    )


def train_head(profile: Profile, work: Path, output: Path, epochs: int) -> None:
    torch.set_num_threads(1)
    samples = [
        sample for index in _indexes(work, profile) for sample in read_features(index, profile)
    ]
    weights = {
        name: value.half().numpy() for name, value in fit(samples, epochs).state_dict().items()
    }
    with replacing(output / f"{profile.name}.safetensors") as file:
        file.write_bytes(save(weights))


def _indexes(work: Path, profile: Profile) -> list[Path]:
    return [work / profile.name / f"{source}.json" for source in _SOURCES]


def _run(stage: str, tasks: Sequence[Callable[[], None]], jobs: int) -> None:
    start = partial(logging.basicConfig, level=_log.getEffectiveLevel(), format="%(message)s")
    with ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), start) as pool:
        for done, future in enumerate([pool.submit(task) for task in tasks], start=1):
            future.result()
            _log.info("%s: %d of %d", stage, done, len(tasks))
