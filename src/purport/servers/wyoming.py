"""The Wyoming protocol, as Home Assistant speaks it: speech to text, and intent recognition."""

import asyncio
import contextlib
from typing import Any, cast

import numpy as np
from pydantic import BaseModel, Field
from wyoming import info
from wyoming.asr import Transcript
from wyoming.error import Error
from wyoming.event import Event, Eventable, async_read_event, async_write_event
from wyoming.handle import Handled
from wyoming.intent import Entity, Intent, IntentsStart, IntentsStop, NotRecognized
from wyoming.ping import Ping, Pong

from purport.audio.reading import MAX_SECONDS
from purport.dialogue.state import Reply
from purport.errors import AudioError, PurportError
from purport.servers.assist import Assist
from purport.servers.options import MAX_BYTES
from purport.servers.requests import validated
from purport.servers.service import LONG_SECONDS, RefusedError, Service

_LINGER_SECONDS = 2.0
_NOT_UNDERSTOOD = "Sorry, I didn't understand that."


class _Format(BaseModel):
    rate: int = Field(ge=4_000, le=768_000)
    width: int = Field(ge=1, le=4)
    channels: int = Field(ge=1, le=64)


class _Text(BaseModel):
    text: str
    context: dict[str, Any] | None = None


class _BoundedReader:
    """The `wyoming` package reads as many bytes as an event's header announces."""

    def __init__(self, reader: asyncio.StreamReader) -> None:
        self._reader = reader
        self.readline = reader.readline

    async def readexactly(self, size: int) -> bytes:
        if size > MAX_BYTES:
            raise RefusedError(413, f"an event may have up to {MAX_BYTES >> 20} MB. Send chunks.")
        return await self._reader.readexactly(size)


class _Recording:
    def __init__(self) -> None:
        self.format: _Format | None = None
        self._data = bytearray()

    def add(self, event: Event) -> None:
        given = validated(_Format, event.data)
        if given != (self.format or given):
            raise AudioError("the audio's format changed midway. Keep to one.")
        self.format = given
        self._data += event.payload or b""
        most = MAX_SECONDS * given.rate * given.width * given.channels
        if len(self._data) > min(most, MAX_BYTES):
            limits = f"{MAX_SECONDS} s and {MAX_BYTES >> 20} MB"
            raise RefusedError(413, f"an utterance may have up to {limits}. Send a shorter one.")

    def samples(self, form: _Format) -> np.ndarray:
        """(frame, channel). Samples of one byte are unsigned, as in WAV."""
        count = len(self._data) // (form.width * form.channels) * form.channels
        if form.width != 3:
            kind = "u1" if form.width == 1 else f"<i{form.width}"
            return np.frombuffer(self._data, kind, count).reshape(-1, form.channels)
        triples = np.frombuffer(self._data, np.uint8, 3 * count).reshape(-1, 3)
        return np.pad(triples, ((0, 0), (1, 0))).view("<i4").reshape(-1, form.channels)


class WyomingSession:
    """One connection. Events of other kinds are dropped, as the protocol asks."""

    def __init__(
        self,
        service: Service,
        assist: Assist,
        reader: asyncio.StreamReader,
        writer: asyncio.StreamWriter,
    ) -> None:
        self._service, self._assist = service, assist
        self._reader, self._writer = reader, writer
        self._recording: _Recording | None = None
        self._place = contextlib.ExitStack()  # in the queue, for as long as audio is held

    async def run(self) -> None:
        gone = contextlib.suppress(OSError, asyncio.IncompleteReadError)
        with contextlib.closing(self._writer), gone:
            try:
                with self._place:
                    while event := await self._receive():
                        await self._answer(event)
            except PurportError as error:
                await self._refuse(error)

    async def _receive(self) -> Event | None:
        try:
            async with self._service.awaiting_client():
                reader = cast(asyncio.StreamReader, _BoundedReader(self._reader))
                return await async_read_event(reader)
        except (AttributeError, KeyError, TypeError, RecursionError) as error:
            raise PurportError("this is no Wyoming event. Check the client.") from error

    async def _answer(self, event: Event) -> None:
        match event.type:
            case "describe":
                await self._send(_info(self._service))
            case "ping" if isinstance(event.data, dict):
                await self._send(Pong(Ping.from_event(event).text))
            case "audio-start":
                self._start()
            case "audio-chunk":
                (self._recording or self._start()).add(event)
            case "audio-stop":
                await self._send(Transcript(await self._transcribe(), language="en"))
            case "recognize" | "transcript":
                with self._service.admitted():
                    await self._recognise(validated(_Text, event.data))

    def _start(self) -> _Recording:
        self._place.close()
        self._place.enter_context(self._service.admitted())
        self._recording = _Recording()
        return self._recording

    async def _transcribe(self) -> str:
        recording, self._recording = self._recording, None
        with self._place:
            if not recording or not (form := recording.format):
                return ""
            samples = recording.samples(form)
            seconds = len(samples) / form.rate
            return await self._service.run(
                lambda app: self._assist.hear(app, samples, form.rate),
                seconds,
                # A client such as netcat closes its half, and still waits for a command's answer.
                lambda: (
                    self._writer.is_closing() or (seconds > LONG_SECONDS and self._reader.at_eof())
                ),
            )

    async def _recognise(self, said: _Text) -> None:
        context = said.context or {}
        found = await self._service.run(lambda app: self._assist.read(app, said.text, context))
        if isinstance(found, Reply):
            return await self._send(Handled(found.prompt, said.context, bool(found.expects)))
        if not isinstance(found, list):
            return await self._send(NotRecognized(found or _NOT_UNDERSTOOD, said.context))
        intents = [
            Intent(name, [Entity(*slot) for slot in slots.items()], response, said.context)
            for name, slots, response in found
        ]
        if len(intents) == 1:
            return await self._send(*intents)
        return await self._send(IntentsStart(said.context), *intents, IntentsStop(said.context))

    async def _send(self, *answers: Eventable) -> None:
        async with asyncio.timeout(self._service.options.patience):
            for answer in answers:
                await async_write_event(answer.event(), self._writer)

    async def _refuse(self, error: PurportError) -> None:
        """Older clients pass over an error event, so the connection is closed too."""
        self._recording = None
        await self._send(Error(str(error), type(error).__name__))
        self._writer.write_eof()
        async with asyncio.timeout(_LINGER_SECONDS):  # unread data would reset it, error and all
            while await self._reader.read(2**16):
                pass


def _info(service: Service) -> info.Info:
    about: dict[str, Any] = {
        "attribution": info.Attribution("Purport", ""),
        "installed": True,
        "description": f"Purport, running the app {service.name}",
        "version": None,
    }
    language = service.app.definition.resolved_language
    texts = info.IntentModel(service.name, languages=[language.code], **about)
    speech = info.AsrModel(service.name, languages=["en"], **about)
    listener = info.AsrProgram("purport", models=[speech], **about)
    # Recognition sets the level itself, and the heads were trained on speech with its noise.
    listener.prefers_auto_gain_enabled = listener.prefers_noise_reduction_enabled = False
    return info.Info(
        asr=[listener] if language.pronouncer else [],
        intent=[info.IntentProgram("purport", models=[texts], **about)],
    )
