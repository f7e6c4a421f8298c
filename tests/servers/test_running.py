import contextlib
import re
import socket
import struct
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import soundfile
import typer
from typer.testing import CliRunner
from wyoming.audio import AudioChunk
from wyoming.event import write_event

from purport.cli import live
from purport.errors import PurportError

APP = "lists: {{colour: [red]}}\nintents: {{paint: {{templates: ['{} it {{colour}}']}}}}\n"


def test_an_edit_is_loaded_and_a_broken_one_keeps_the_old_app(serve, write):
    client = serve(write(APP.format("paint")).parent)
    assert client.parse("paint it red")["accepted"]
    write(APP.format("(dye"))
    client.until(lambda: client.http("/health")[1]["stale"])
    assert "app.yaml:2" in client.http("/v1/app")[1]["fault"]
    assert client.parse("paint it red")["accepted"]
    write(APP.format("dye"))
    client.until(lambda: client.parse("dye it red")["accepted"])
    assert not client.parse("paint it red")["accepted"]
    assert not client.http("/health")[1]["stale"]


def test_a_new_file_in_a_folder_and_an_edit_of_the_lists_are_loaded(serve, write, tmp_path):
    sentences = "language: en\nintents: {{{0}: {{data: [{{sentences: ['{0} {{name}}']}}]}}}}\n"
    (tmp_path / "custom_sentences/en").mkdir(parents=True)
    write(sentences.format("start"), "custom_sentences/en/a.yaml")
    client = serve(tmp_path / "custom_sentences", lists=write('{"name": ["fan"]}', "lists.json"))
    assert client.parse("start fan")["accepted"]
    write(sentences.format("stop"), "custom_sentences/en/b.yaml")
    client.until(lambda: client.parse("stop fan")["accepted"])
    write('{"name": ["pump"]}', "lists.json")
    client.until(lambda: client.parse("stop pump")["accepted"])


def test_sixteen_clients_get_what_each_gets_alone(client, order, tmp_path):
    recordings = [order, order[: len(order) * 5 // 8], order[::-1], np.roll(order, 3000) // 9]

    def ask(number):
        samples, way = recordings[number % 4], number // 4
        if way == 0:
            return client.transcribe(samples.tobytes()).data
        if way == 1:
            answers = client.vosk(samples.tobytes(), 32000, sample_rate=16000)
            return [answer for answer in answers if "partial" not in answer]
        soundfile.write(file := tmp_path / f"{number}.wav", samples, 16000)
        path = "/v1/recognize" if way == 2 else "/v1/audio/transcriptions"
        return client.http(path, file.read_bytes())

    def begin(stack):
        """Three clients, each in the middle of an utterance."""
        stack.enter_context(stream := client.socket("vosk"))
        stream.send(order[:20000].tobytes())
        satellite, upload = (
            stack.enter_context(socket.create_connection(("127.0.0.1", client.ports[port])))
            for port in ("wyoming", "http")
        )
        with satellite.makefile("wb") as events:
            write_event(AudioChunk(16000, 2, 1, order[:20000].tobytes()).event(), events)
        upload.sendall(b"POST /v1/parse HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{")
        return stream.socket, satellite, upload

    alone = list(map(ask, range(16)))
    assert len({str(answer) for answer in alone[8:12]}) == 4
    with contextlib.ExitStack() as stalled, ThreadPoolExecutor(16) as pool:
        begin(stalled)
        together = pool.map(ask, range(16))
        for link in begin(stalled):
            link.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            link.shutdown(socket.SHUT_RDWR)
        assert list(together) == alone
    client.until(lambda: client.http("/health")[1]["clients"] == 0)


def test_the_command_serves_on_loopback_until_it_is_told_to_stop(coffee, client):
    command = ["serve", coffee, "--http", "0", "--profile", "fast", "--strategy", "grammar"]
    with subprocess.Popen(
        [sys.executable, "-m", "purport", *command], stderr=subprocess.PIPE, text=True
    ) as process:
        try:
            found = (re.match(r"http: http://127\.0\.0\.1:(\d+)", line) for line in process.stderr)
            served = type(client)({"http": int(next(filter(None, found))[1])})
            assert served.parse("a latte")["intent"] == "order"
        finally:
            process.terminate()
        assert "Traceback" not in process.stderr.read()
    assert process.returncode == 0 or sys.platform == "win32"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--http {used}", "cannot listen on 127.0.0.1"),
        ("--wyoming 0 --zeroconf", "--host"),
        ("--http 0 --hass http://127.0.0.1:{used}", "needs a token"),
        ("--http 0 --custom-sentences here", "is for the app home-assistant"),
        ("--http 0 --hass ftp://127.0.0.1 --hass-token t", "no address"),
        ("--http 0 --allow-origin *", "no origin"),
        ("--http 0 --token=", "not empty"),
        ("--http 0 --lists missing.json", "missing.json"),
    ],
)
def test_a_bad_option_is_named(coffee, client, options, cause):
    assert cause in refusal(coffee, options.format(used=client.ports["http"]))


def test_a_missing_extra_is_named(coffee, monkeypatch):
    monkeypatch.setitem(sys.modules, "wyoming", None)
    assert "purport[serve]" in refusal(coffee, "--http 0")


def refusal(app, options):
    command = typer.Typer()
    command.command()(live.serve)
    error = CliRunner().invoke(command, [str(app), *options.split()]).exception
    assert isinstance(error, PurportError)
    return str(error)
