"""Recordings of any length to text."""

import logging
import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path

from purport.acoustic.decoder import Decoder
from purport.acoustic.encoder import Encoder
from purport.acoustic.profiles import profile_named
from purport.audio.endpoints import Speech
from purport.audio.reading import Audio, open_audio, read_blocks
from purport.audio.samples import SAMPLE_RATE
from purport.dictation.beam import BeamSearch
from purport.dictation.fusion import Fusion, rarity
from purport.dictation.options import Options
from purport.dictation.speakers import SpeakerTurn, Utterance, by_channel, by_turn
from purport.dictation.transcript import Segment, Transcript
from purport.errors import AudioError, Location, PurportError
from purport.ngram.adaptive.model import AdaptiveModel, Hearing
from purport.ngram.adaptive.store import read_model
from purport.ngram.choices import Method
from purport.ngram.corpus import written_words
from purport.ngram.model import NgramModel
from purport.ngram.spellings import Spellings

_SHORTEST_TO_HALVE = 3.0  # seconds
_SPARSE = 10  # characters a second; speech has about 15
_FULLER = 1.4  # times the text, if the halves found words that the whole skipped
_QUIET_FRAME = SAMPLE_RATE // 10
_REPORT_EVERY = 300  # seconds of audio
_log = logging.getLogger(__name__)


class Transcriber:
    """Whisper, with a language model if one is given, as an object or a file."""

    def __init__(
        self,
        lm: AdaptiveModel | NgramModel | Path | str | None = None,
        *,
        adapt: Method | str | None = None,
        cache_size: int | None = None,
        profile: str = "accurate",
        threads: int = 1,
        options: Options | None = None,
    ) -> None:
        self._options = options or Options()
        if isinstance(lm, Path | str):
            lm = read_model(lm)
        self._model = AdaptiveModel(lm) if isinstance(lm, NgramModel) else lm
        self._adapting = adapt, cache_size
        if self._model:
            self._model.start(adapt, cache_size)  # a wrong choice fails before any audio is read
            self._spellings = Spellings(self._model.general)
        elif adapt not in (None, Method.NONE) or cache_size is not None:
            raise PurportError("there is no language model to adapt. Give one with --lm.")
        self._encoder = Encoder(profile_named(profile), threads)
        decoder = Decoder(profile_named(profile), threads)
        self._search = BeamSearch(decoder, self._options)
        self._rarity = lru_cache(1 << 16)(partial(rarity, decoder))

    def transcribe(
        self,
        audio: Audio,
        sample_rate: int | None = None,
        *,
        channels: Sequence[str] = (),
        turns: Sequence[SpeakerTurn] = (),
    ) -> Transcript:
        """`channels` names the speaker or role of each channel; `turns` says who speaks when."""
        return Transcript(tuple(self.segments(audio, sample_rate, channels=channels, turns=turns)))

    def segments(
        self,
        audio: Audio,
        sample_rate: int | None = None,
        *,
        channels: Sequence[str] = (),
        turns: Sequence[SpeakerTurn] = (),
    ) -> Iterator[Segment]:
        """Like `transcribe`, but gives each segment as soon as it is heard."""
        hearing = self._model.start(*self._adapting) if self._model else None
        reported = 0.0
        for speaker, speech in self._utterances(audio, sample_rate, channels, turns):
            yield from self._decode(speech, speaker, hearing)
            if speech.end > reported + _REPORT_EVERY:
                reported = speech.end
                _log.info("Transcribed %d minutes.", reported // 60)

    def _utterances(
        self,
        audio: Audio,
        sample_rate: int | None,
        channels: Sequence[str],
        turns: Sequence[SpeakerTurn],
    ) -> Iterator[Utterance]:
        if not channels:
            return by_turn(read_blocks(audio, sample_rate), turns, self._options.pause)
        if turns:
            raise PurportError("speakers come from channels or from turns. Give only one of them.")
        _check_channels(audio, len(channels))
        tracks = ((name, read_blocks(audio, sample_rate, n)) for n, name in enumerate(channels))
        return by_channel(tracks, self._options.pause)

    def _decode(self, speech: Speech, speaker: str, hearing: Hearing | None) -> Iterator[Segment]:
        fusion = (
            Fusion(hearing, self._spellings, self._rarity, speaker, self._options)
            if hearing
            else None
        )
        for segment in self._heard(speech, fusion, may_skip=True):
            if fusion:
                fusion.learn(segment.text)
            yield replace(segment, speaker=speaker)

    def _heard(self, speech: Speech, fusion: Fusion | None, *, may_skip: bool) -> list[Segment]:
        """In halves, if the whole looped or skipped words. Real repeats and slow speech stay."""
        seconds = speech.end - speech.start
        decoded = self._search.decode(self._encoder.encode(speech.samples), seconds, fusion)
        text = decoded.text
        whole = [Segment(speech.start, speech.end, text)] if written_words(text) else []
        is_sparse = may_skip and bool(whole) and len(text) < _SPARSE * seconds
        if seconds <= _SHORTEST_TO_HALVE or not (decoded.looped or is_sparse):
            return whole
        parts = [s for half in _halves(speech) for s in self._heard(half, fusion, may_skip=False)]
        is_fuller = sum(len(part.text) for part in parts) > _FULLER * len(text)
        return parts if decoded.looped or is_fuller else whole


def _halves(speech: Speech) -> tuple[Speech, Speech]:
    """Cut at the quietest moment of the middle half."""
    quarter = len(speech.samples) // _QUIET_FRAME // 4
    middle = speech.samples[quarter * _QUIET_FRAME : 3 * quarter * _QUIET_FRAME]
    quietest = quarter + int(middle.reshape(-1, _QUIET_FRAME).var(axis=1).argmin())
    cut = quietest * _QUIET_FRAME + _QUIET_FRAME // 2
    later = replace(speech, samples=speech.samples[cut:], start=speech.start + cut / SAMPLE_RATE)
    return replace(speech, samples=speech.samples[:cut]), later


def _check_channels(audio: Audio, named: int) -> None:
    with open_audio(audio, SAMPLE_RATE) as sound:
        count = sound.channels
    where = Location(Path(audio)) if isinstance(audio, str | os.PathLike) else None
    if count != named:
        message = f"the audio has {count} channel(s), but {named} are named. Name each one."
        raise AudioError(message, where)
