"""Live use with the barista app: delay, idle cost, false triggers, the wake phrase, and the server.

All times are CPU time, but for the waits of `fairness`.
"""

import argparse
import asyncio
import contextlib
import dataclasses
import io
import itertools
import json
import os
import re
import subprocess
import sys
import time
from collections.abc import Awaitable, Callable, Iterator
from pathlib import Path

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

import hassil
import home
import numpy as np
import openai
import psutil
import soundfile
from websockets.asyncio.client import connect
from wyoming.audio import AudioChunk, AudioStop
from wyoming.client import AsyncTcpClient

import purport
from purport.audio.endpoints import find_speech
from purport.audio.noise import mix
from purport.audio.reading import read_audio
from purport.audio.samples import SAMPLE_RATE
from purport.formats.manifest import read_manifest
from purport.live.stream import Stream, Woken
from purport.servers.assist import Assist

CHUNK = 1024  # samples, as the microphone gives them
CLIENTS, ROUNDS = 16, 6
APP = "barista/coffee_maker.yaml"


def chunks(samples: np.ndarray, size: int = CHUNK) -> list[np.ndarray]:
    return np.split(samples, range(size, len(samples), size))


def megabytes(process: int | None = None) -> int:
    return psutil.Process(process).memory_info().rss >> 20


def meanings(events: list) -> list[tuple]:
    return [(e.intent, e.slots) for e in events if isinstance(e, purport.Result) and e.accepted]


def delay(app: purport.App, data: Path, limit: int) -> None:
    """Chunks arrive in real time, and wait while the stream is busy with earlier ones."""
    rows, kitchen = read_manifest(data / "barista/test.jsonl"), data / "barista/kitchen.flac"
    noise, rng = read_audio(kitchen), np.random.default_rng(0)
    print("| Orders | Right, live | Right, whole | Delay, median ms | Worst | CPU ms an order |")
    print("| --- " * 6 + "|")
    for title, snr, partials in [("clean", None, False), ("6 dB", 6, False), ("6 dB", 6, True)]:
        right, whole, delays, spent = 0, 0, [], 0.0
        for row in rows[:limit]:
            samples = np.pad(read_audio(row.audio), SAMPLE_RATE)
            samples = samples if snr is None else mix(samples, noise, snr, rng)
            stream, events, lag = Stream(app, partials=partials), [], 0.0
            for chunk in chunks(samples):
                started = time.process_time()
                events += (found := stream.feed(chunk))
                spent += (cost := time.process_time() - started)
                lag = max(lag - CHUNK / SAMPLE_RATE, 0) + cost
                delays += [1000 * lag] * len(meanings(found))
            expected = [(row.intent, row.slots)]
            right += meanings(events + stream.finish()) == expected
            whole += meanings([app.recognize(samples, SAMPLE_RATE)]) == expected
        figures = f"{np.median(delays):.0f} | {max(delays):.0f} | {1000 * spent / limit:.0f}"
        print(f"| {title}{', partials' * partials} | {right}/{limit} | {whole} | {figures} |")


def idle(app: purport.App, data: Path, _: int) -> None:
    rng, seconds = np.random.default_rng(0), 120
    for title, rate, size, samples in [
        ("hiss", 16_000, CHUNK, rng.normal(0, 30, seconds * 16_000)),
        ("hiss, 48 kHz in chunks of 10 ms", 48_000, 480, rng.normal(0, 30, seconds * 48_000)),
        ("kitchen", 16_000, CHUNK, 20_000 * read_audio(data / "barista/kitchen.flac")),
    ]:
        pieces, started = chunks(samples.astype(np.int16), size), time.process_time()
        list(Stream(app, rate).listen(pieces))
        print(f"{title}: {(time.process_time() - started) * rate / len(samples):.2%} of a core")


def unrelated(data: Path) -> Iterator[np.ndarray]:
    """Without end: speech or a noise, then a pause. Half of the speech has noise mixed in."""
    names = ("an4/train", "an4/test", "offtopic/test", "digits/test", "noise/noise")
    files = [row.audio for name in names for row in read_manifest(data / f"{name}.jsonl")]
    noises = [file for file in files if file.suffix == ".ogg"]
    noises.append(data / "barista/kitchen.flac")
    rng = np.random.default_rng(0)
    while True:
        for file in rng.permutation(files):
            samples = np.pad(read_audio(file), (0, round(rng.uniform(0.3, 2) * SAMPLE_RATE)))
            if file not in noises and rng.random() < 0.5:
                samples = mix(samples, read_audio(rng.choice(noises)), rng.uniform(3, 20), rng)
            level = 10 ** rng.uniform(-1.5, 0) / max(np.abs(samples).max(), 1e-6)
            yield level * samples + rng.normal(0, 1e-4, len(samples))


def hour(app: purport.App, data: Path, _: int) -> None:
    stream, seconds, results, memory = Stream(app), 0.0, 0, []
    triggers, started = [], time.process_time()
    for samples in unrelated(data):
        for result in (
            event for chunk in chunks(samples, 8 * CHUNK) for event in stream.feed(chunk)
        ):
            results += 1
            triggers += [f"{result.text!r} at {result.start:.0f} s"] * result.accepted
        seconds += len(samples) / SAMPLE_RATE
        if seconds >= 600 * (len(memory) + 1):
            memory.append(megabytes())
            if len(memory) == 6:
                break
    print(f"{results} utterances, {len(triggers)} accepted {triggers}")
    print(f"MB every ten minutes: {memory}; {time.process_time() - started:.0f} s of CPU")


def wake(app: purport.App, data: Path, _: int) -> None:
    """Each recorded wake word, with its own phrase required and then with another."""
    rows = read_manifest(data / "offtopic/test.jsonl")
    phrases = sorted({row.text for row in rows})
    rng, noise = np.random.default_rng(0), read_audio(data / "barista/kitchen.flac")
    counts = {"clean": 0, "10 dB": 0, "another phrase": 0}
    for row in rows:
        clean, other = read_audio(row.audio), rng.choice([p for p in phrases if p != row.text])
        trials = [(row.text, clean), (row.text, mix(clean, noise, 10, rng)), (other, clean)]
        for title, (phrase, samples) in zip(counts, trials, strict=True):
            events = Stream(app, wake=phrase).listen([samples])
            counts[title] += any(isinstance(event, Woken) for event in events)
    print(f"Woken, of {len(rows)}: {counts}")


def canonical(_: purport.App, data: Path, __: int) -> None:
    """Home Assistant's test sentences, and each again with words that force a rewording."""
    cases = home.read_cases(root := data / "home")
    lists = home.whole_home(root, cases)
    app = purport.load(root, lists | {"context_area": ["Here"]}, strategy="grammar")
    assist, intents, right, times = Assist(True), home.hassil_intents(root, lists), 0, []
    for case in cases:
        result = app.parse(case.text)
        slots = {name: value for name, value in result.slots.items() if value != "Here"}
        for text in (result.text, f"{result.text} or so"):
            started = time.process_time()
            sentence = assist.sentence(app, dataclasses.replace(result, text=text))
            times.append(1000 * (time.process_time() - started))
            match = hassil.recognize_best(sentence, intents, best_slot_name="name")
            right += home.hassil_meaning(match) == (result.intent, slots)
    print(f"hassil reads {right}/{len(times)} as meant")
    print(f"ms a sentence: median {np.median(times):.1f}, worst {max(times):.0f}")


class Clients:
    """Each method gives the text of one recording. With `stop`, it is left half done."""

    def __init__(self, ports: dict[str, int]) -> None:
        self._ports = ports
        http = openai.DefaultAsyncHttpxClient(trust_env=False)
        url = f"http://127.0.0.1:{ports['http']}/v1"
        self._openai = openai.AsyncOpenAI(base_url=url, api_key="none", http_client=http)

    async def http(self, samples: np.ndarray) -> str:
        soundfile.write(file := io.BytesIO(), samples, SAMPLE_RATE, format="WAV")
        return (await self._openai.audio.transcriptions.create(model="any", file=file)).text

    async def wyoming(self, samples: np.ndarray, stop: asyncio.Event | None = None) -> str:
        async with AsyncTcpClient("127.0.0.1", self._ports["wyoming"]) as client:
            for chunk in chunks(samples):
                await client.write_event(AudioChunk(SAMPLE_RATE, 2, 1, chunk.tobytes()).event())
            if stop:
                return str(await stop.wait())
            await client.write_event(AudioStop().event())
            return (await client.read_event()).data["text"]

    async def vosk(self, samples: np.ndarray, stop: asyncio.Event | None = None) -> str:
        async with connect(f"ws://127.0.0.1:{self._ports['vosk']}", proxy=None) as socket:
            await socket.send(json.dumps({"config": {"sample_rate": SAMPLE_RATE}}))
            texts = []
            for message in [*map(bytes, chunks(samples, 4000)), *['{"eof" : 1}'] * (not stop)]:
                await socket.send(message)
                texts.append(json.loads(await socket.recv()).get("text"))
            if stop:
                await stop.wait()
                socket.transport.abort()
            return " ".join(filter(None, texts))


async def crowd(ports: dict[str, int], recordings: list[np.ndarray], server: int) -> None:
    clients, alone, cpu = Clients(ports), {}, psutil.Process(server).cpu_times
    ways = [clients.http, clients.wyoming, clients.vosk]
    await clients.http(recordings[0])
    for way in ways:
        before = sum(cpu()[:2])
        alone[way] = [await way(samples) for samples in recordings]
        print(
            f"{way.__name__}: {1000 * (sum(cpu()[:2]) - before) / CLIENTS:.0f} ms of CPU an order"
        )
    same, memory = 0, []
    for turn in range(ROUNDS):
        stop, chosen = asyncio.Event(), [ways[(n + turn) % 3] for n in range(CLIENTS)]
        halves = [way(r[: len(r) // 2], stop) for way in ways[1:] for r in recordings[:2]]
        stalled = asyncio.gather(*halves)
        texts = await asyncio.gather(*(w(r) for w, r in zip(chosen, recordings, strict=True)))
        same += sum(text == alone[chosen[n]][n] for n, text in enumerate(texts))
        stop.set()
        await stalled
        memory.append(megabytes(server))
    print(f"{CLIENTS} at once: {same}/{CLIENTS * ROUNDS} as alone; MB after each round: {memory}")


async def contention(ports: dict[str, int], data: Path, server: int) -> None:
    """Clock time, so the machine should have two idle cores."""
    clients, cpu = Clients(ports), psutil.Process(server).cpu_times
    rows = read_manifest(data / "barista/test.jsonl")[:CLIENTS]
    found = (find_speech(read_audio(row.audio)) for row in rows)
    orders = [(speech.samples * 2**15).astype("<i2") for speech in found if speech]
    long = np.concatenate([order[5_000:-5_000] for order in orders])[: 29 * SAMPLE_RATE]

    async def waits(title: str, before: Callable[[], Awaitable[object]] | None = None) -> None:
        times = []
        for order in orders:
            await (before() if before else asyncio.sleep(0.1))
            started = time.perf_counter()
            await clients.http(order)
            times.append(1000 * (time.perf_counter() - started))
        print(f"{title}: median {np.median(times):.0f} ms, worst {max(times):.0f} ms", flush=True)

    async def again(way: Callable[[np.ndarray], Awaitable[str]]) -> None:
        while True:
            await way(long)

    async def hang_up() -> None:
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(asyncio.gather(*(clients.http(long) for _ in range(5))), 0.3)

    await waits("alone")
    for way, count in (
        (clients.http, 1),
        (clients.http, 5),
        (clients.wyoming, 1),
        (clients.vosk, 1),
    ):
        senders = asyncio.gather(*(again(way) for _ in range(count)))
        await asyncio.sleep(1)
        await waits(f"while {count} send 29 s by {way.__name__}")
        senders.cancel()
        with contextlib.suppress(asyncio.CancelledError):
            await senders
        await asyncio.sleep(2)
    await waits("after five have sent 29 s and hung up", hang_up)
    for title, send in (("one answered", lambda: clients.http(long)), ("five hung up", hang_up)):
        await asyncio.sleep(2)
        before = sum(cpu()[:2])
        await send()
        await asyncio.sleep(2)
        print(f"CPU for 29 s, {title}: {sum(cpu()[:2]) - before:.2f} s")


def fairness(app: purport.App, data: Path, _: int) -> None:
    with serving(app, data) as (ports, process):
        asyncio.run(contention(ports, data, process))


def server(app: purport.App, data: Path, _: int) -> None:
    rows = read_manifest(data / "barista/test.jsonl")[:CLIENTS]
    recordings = [(read_audio(row.audio) * 2**15).astype("<i2") for row in rows]
    started = time.process_time()
    for samples in recordings:
        app.recognize(samples, SAMPLE_RATE)
    print(f"Python: {1000 * (time.process_time() - started) / CLIENTS:.0f} ms of CPU an order")
    with serving(app, data) as (ports, process):
        asyncio.run(crowd(ports, recordings, process))


@contextlib.contextmanager
def serving(app: purport.App, data: Path) -> Iterator[tuple[dict[str, int], int]]:
    """The ports of a new server, and its process."""
    command = [sys.executable, "-m", "purport", "serve", str(data / APP)]
    command += ["--http=0", "--wyoming=0", "--vosk=0", f"--profile={app.models.profile.name}"]
    with contextlib.ExitStack() as stack:
        process = stack.enter_context(subprocess.Popen(command, stderr=subprocess.PIPE, text=True))
        stack.callback(process.terminate)
        log = "".join(itertools.takewhile(lambda line: "Ready" not in line, process.stderr))
        ports = {name: int(port) for name, port in re.findall(r"(\w+): \w+://.*:(\d+)", log)}
        yield ports, process.pid


def main() -> None:
    parts = {part.__name__: part for part in (delay, idle, wake, canonical, server, fairness, hour)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--parts", nargs="+", choices=parts, default=list(parts))
    parser.add_argument("--profile", default="accurate")
    parser.add_argument("--limit", type=int, default=50, help="orders, for the delay")
    arguments = parser.parse_args()
    app = purport.load(arguments.data / APP, profile=arguments.profile)
    app.warm_up()
    for name in arguments.parts:
        print(f"\n## {name}", flush=True)
        parts[name](app, arguments.data, arguments.limit)


if __name__ == "__main__":
    main()
