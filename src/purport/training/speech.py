"""The clean training speech, kept on disk as one shard for each voice."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from purport.audio.reading import read_audio
from purport.audio.samples import SAMPLE_RATE, Samples, peak_normalised
from purport.files import replacing
from purport.formats.manifest import read_manifest
from purport.languages.english.pronunciation.dictionary import lexicon_words
from purport.synthesis.voices import load_voice
from purport.training.prompts import prompts

RECORDED = "an4"
_HELD_BACK_SPEAKERS = 8
# en_GB-cori-high is kept for testing and must never appear here.
PIPER_VOICES = tuple(
    f"en_US-{n}-medium" for n in ("bryce", "john", "kristin", "ljspeech", "norman")
)
# Minutes of speech.
VOICES = {**dict.fromkeys(PIPER_VOICES, 40), "rms": 22, "slt": 22, "awb": 22, "kal16": 14}


@dataclass(frozen=True)
class Utterance:
    text: str
    samples: Samples


def write_shard(voice: str, data: Path, shard: Path, scale: float) -> None:
    source = recorded(data) if voice == RECORDED else _spoken(voice, data, VOICES[voice] * scale)
    utterances = list(source)
    audio = [(peak_normalised(u.samples) * 32767).astype(np.int16) for u in utterances]
    with replacing(shard) as partial, partial.open("wb") as file:
        np.savez(
            file,
            texts=[u.text for u in utterances],
            ends=np.cumsum([len(samples) for samples in audio]),
            audio=np.concatenate(audio),
        )


def read_shard(shard: Path) -> list[Utterance]:
    with np.load(shard) as stored:
        pieces = np.split(stored["audio"].astype(np.float32) / 32768, stored["ends"][:-1])
        return [Utterance(str(t), p) for t, p in zip(stored["texts"], pieces, strict=True)]


def _spoken(name: str, data: Path, minutes: float) -> Iterator[Utterance]:
    seed = zlib.crc32(name.encode())
    voice, rng = load_voice(name), np.random.default_rng(seed)
    wanted = minutes * 60 * SAMPLE_RATE
    for text in prompts(data, lexicon_words(), seed):
        samples = voice.speak(text, rng)
        yield Utterance(text, samples)
        wanted -= len(samples)
        if wanted <= 0:
            return


def recorded(data: Path, *, held_back: bool = False) -> Iterator[Utterance]:
    """AN4's training part. Its last speakers are held back, as unheard voices for calibration."""
    rows = read_manifest(data / RECORDED / "train.jsonl")
    speakers = [row.id.split("-")[1] for row in rows]
    last = list(dict.fromkeys(speakers))[-_HELD_BACK_SPEAKERS:]
    for row, speaker in zip(rows, speakers, strict=True):
        if row.audio and row.text and (speaker in last) == held_back:
            yield Utterance(row.text, read_audio(row.audio))
