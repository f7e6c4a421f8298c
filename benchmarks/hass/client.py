"""Starts Home Assistant and `purport serve`, and gives commands to Assist's pipelines."""

import contextlib
import itertools
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from websockets.sync.client import ClientConnection, connect

from purport.audio.reading import read_audio
from purport.synthesis.speaking import spoken

# Made by `make home-assistant`.
PYTHON = Path(os.getenv("HASS_PYTHON") or Path(__file__).parents[2] / ".tools/hass/bin/python")
BUILT_IN_AGENT = "conversation.home_assistant"

_PATIENCE = 300  # seconds; a first start downloads and compiles the models


@dataclass(frozen=True)
class Outcome:
    calls: list[tuple[str, dict[str, Any]]]  # each service's name and data, for one entity
    speech: str
    heard: str | None  # what speech to text gave

    @property
    def actions(self) -> list[str]:
        """Such as "turn_on light.lamp", sorted."""
        return sorted(f"{name} {data.get('entity_id', '')}".strip() for name, data in self.calls)


class HomeAssistant:
    def __init__(self, socket: ClientConnection, folder: Path, url: str, tokens: list[str]) -> None:
        self.folder, self.url = folder, url
        self.token, self.plain_token = tokens  # an administrator's, and a plain user's
        self.devices: dict[str, str] = {}
        self._socket, self._ids = socket, itertools.count(1)
        self._receive()
        socket.send(json.dumps({"type": "auth", "access_token": self.token}))
        self._receive()

    def call(self, command: str, **fields: object) -> Any:
        number = next(self._ids)
        self._socket.send(json.dumps({"id": number, "type": command, **fields}))
        while (answer := self._receive())["id"] != number:
            pass
        assert answer["success"], answer
        return answer["result"]

    def stub(self, command: str, *arguments: object) -> Any:
        """Calls a method of `instance.Stubs`."""
        return self.call(f"stub/{command}", arguments=arguments)

    def furnish(self, home: dict[str, Any]) -> None:
        self.devices = self.stub("furnish", home)

    def move_into(self, home: dict[str, Any], pipeline: str) -> None:
        """Furnishes, and waits until the pipeline's agent knows the entity that is added last."""
        name = f"Marker {next(self._ids)}"
        marker = {"id": "sensor.marker", "name": name, "state": "arrived"}
        self.furnish(home | {"entities": [*home["entities"], marker]})
        until(lambda: "arrived" in self.say(pipeline, f"what is {name}").speech)

    def automate(self, **sections: object) -> None:
        """Replaces the sections `automation` and `script` of the configuration."""
        (self.folder / "configuration.yaml").write_text(json.dumps(sections))
        for domain in ("automation", "script"):
            self.call("call_service", domain=domain, service="reload")

    @contextlib.contextmanager
    def connected_to(self, uri: str, language: str = "en") -> Iterator[dict[str, str]]:
        """Gives a pipeline for each agent, `purport` and `built-in`. Purport hears for both."""
        entry = self.stub("discover", uri)
        try:
            registered = self.call("config/entity_registry/list")
            own = (e["entity_id"] for e in registered if e["config_entry_id"] == entry)
            engines = {entity_id.partition(".")[0]: entity_id for entity_id in own}
            agents = {"purport": engines["conversation"], "built-in": BUILT_IN_AGENT}
            yield {n: self._pipeline(a, engines.get("stt"), language) for n, a in agents.items()}
        finally:
            self.stub("forget", entry)

    def say(self, pipeline: str, said: str | bytes, device: str | None = None) -> Outcome:
        """Runs a pipeline on text, or on 16-bit samples at 16 kHz."""
        self.stub("calls")
        is_text = isinstance(said, str)
        self.call(
            "assist_pipeline/run",
            pipeline=pipeline,
            start_stage="intent" if is_text else "stt",
            end_stage="intent",
            input={"text": said} if is_text else {"sample_rate": 16_000, "no_vad": True},
            **({"device_id": self.devices[device]} if device else {}),
        )
        events: dict[str, Any] = {}
        while "run-end" not in events:
            event = self._receive()["event"]
            events[event["type"]] = event["data"]
            if event["type"] == "run-start" and not is_text:
                handler = bytes([event["data"]["runner_data"]["stt_binary_handler_id"]])
                self._socket.send(handler + said)
                self._socket.send(handler)
        response = events.get("intent-end", {}).get("intent_output", {}).get("response", {})
        speech = response.get("speech", {}).get("plain", {}).get("speech", "")
        heard = events.get("stt-end", {}).get("stt_output", {}).get("text")
        return Outcome(list(self._calls()), speech, heard)

    def _calls(self) -> Iterator[tuple[str, dict[str, Any]]]:
        for call in self.stub("calls"):
            if call["domain"] == "homeassistant":  # it only hands on to the entity's own domain
                continue
            data = call["service_data"]
            targets = data.get("entity_id", [None])
            for target in [targets] if isinstance(targets, str) else targets:
                yield call["service"], data | ({"entity_id": target} if target else {})

    def _pipeline(self, agent: str, listener: str | None, language: str) -> str:
        unused = ("tts_engine", "tts_language", "tts_voice", "wake_word_entity", "wake_word_id")
        return self.call(
            "assist_pipeline/pipeline/create",
            name=agent,
            language=language,
            conversation_engine=agent,
            conversation_language=language,
            stt_engine=listener,
            stt_language=listener and language,
            **dict.fromkeys(unused),
        )["id"]

    def _receive(self) -> Any:
        return json.loads(self._socket.recv(_PATIENCE))


@contextlib.contextmanager
def home_assistant() -> Iterator[HomeAssistant]:
    with tempfile.TemporaryDirectory() as folder:
        command = [PYTHON, Path(__file__).with_name("instance.py"), folder]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
            port, *tokens = json.loads(process.stdout.readline())
            address = f"127.0.0.1:{port}"
            with connect(f"ws://{address}/api/websocket", proxy=None, max_size=None) as socket:
                yield HomeAssistant(socket, Path(folder), f"http://{address}", tokens)


@dataclass(frozen=True)
class Purport:
    process: subprocess.Popen[bytes]
    log: Path

    @property
    def uri(self) -> str:
        return re.findall(r"wyoming: (tcp://\S+)", self.log.read_text())[0]

    def logged(self, text: str) -> int:
        """How often. It fails if the server has ended."""
        assert self.process.poll() is None, self.log.read_text()
        return self.log.read_text().count(text)


@contextlib.contextmanager
def running(command: list[object], **environment: str) -> Iterator[Purport]:
    """Runs a command that serves Purport, from the moment that it is ready."""
    with tempfile.NamedTemporaryFile() as log:
        words, variables = list(map(str, command)), os.environ | environment
        with subprocess.Popen(words, stderr=log, env=variables) as process:
            try:
                server = Purport(process, Path(log.name))
                until(lambda: server.logged("Ready."))
                yield server
            finally:
                process.terminate()


def purport_for(
    hass: HomeAssistant, *options: object
) -> contextlib.AbstractContextManager[Purport]:
    command = [sys.executable, "-m", "purport", "serve", "home-assistant", "--hass", hass.url]
    return running([*command, "--wyoming=0", *options], PURPORT_HASS_TOKEN=hass.token)


def recorded(file: Path) -> bytes:
    """As a satellite sends it."""
    return (np.pad(read_audio(file), 8_000) * 30_000).astype("<i2").tobytes()


def synthesised(text: str) -> bytes:
    return recorded(spoken(text))


def until(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + _PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)
