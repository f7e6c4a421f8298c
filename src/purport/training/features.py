"""Encoder features of augmented speech, cached on disk so that training never runs Whisper."""

import json
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import numpy.typing as npt

from purport.acoustic.encoder import Encoder
from purport.acoustic.profiles import Profile, Window
from purport.audio.reading import read_audio
from purport.audio.samples import SAMPLE_RATE, Samples
from purport.files import replacing
from purport.training.augment import Augmenter
from purport.training.speech import Utterance, read_shard

_COPIES = 3
_NOISE_ONLY_EVERY = 25  # utterances
_TEST_NOISE = "3-"  # ids of the noise clips that are kept for testing


@dataclass(frozen=True)
class Sample:
    """One utterance, as the features of each of its differently augmented copies."""

    text: str
    copies: list[npt.NDArray[np.float16]]


def write_features(shard: Path, data: Path, profile: Profile, index: Path) -> None:
    """Write `index`, and beside it all the frames in one file."""
    speech, entries = read_shard(shard), []
    augmenter = augmenter_for(speech, data, zlib.crc32(shard.stem.encode()))
    with replacing(index.with_suffix(".f16")) as partial, partial.open("wb") as file:
        for sample in augmented_samples(
            speech, augmenter, Encoder(profile), profile.window, _COPIES
        ):
            file.write(np.concatenate(sample.copies).tobytes())
            entries.append((sample.text, [len(frames) for frames in sample.copies]))
    with replacing(index) as partial:
        partial.write_text(json.dumps(entries), encoding="utf-8")


def read_features(index: Path, profile: Profile) -> Iterator[Sample]:
    frames = np.memmap(index.with_suffix(".f16"), np.float16, "r").reshape(-1, 2 * profile.width)
    start = 0
    for text, lengths in json.loads(index.read_text(encoding="utf-8")):
        end = start + sum(lengths)
        yield Sample(text, np.split(frames[start:end], np.cumsum(lengths)[:-1]))
        start = end


def training_noises(data: Path) -> list[Samples]:
    clips = sorted((data / "noise" / "audio").glob("*.ogg"))
    return [read_audio(clip) for clip in clips if not clip.name.startswith(_TEST_NOISE)]


def augmenter_for(speech: list[Utterance], data: Path, seed: int) -> Augmenter:
    return Augmenter(training_noises(data), [utterance.samples for utterance in speech], seed)


def augmented_samples(
    speech: Sequence[Utterance], augmenter: Augmenter, encoder: Encoder, window: Window, copies: int
) -> Iterator[Sample]:
    """A sample of each utterance, and now and then one of noise alone."""

    def encoded(text: str, takes: Iterable[Samples]) -> Sample:
        features = (encoder.encode(take, window).features for take in takes)
        return Sample(text, [frames.astype(np.float16) for frames in features])

    for count, utterance in enumerate(speech):
        yield encoded(utterance.text, (augmenter.distort(utterance.samples) for _ in range(copies)))
        if count % _NOISE_ONLY_EVERY == 0:
            yield encoded("", (augmenter.noise(2 * SAMPLE_RATE) for _ in range(copies)))
