"""Times every feature through each interface, on fresh inputs of a size N and of 10 N.

A cell holds the CPU seconds at both sizes. Python's calls and the servers are warm. A command is a
whole process, with its app in the cache unless it builds it. Of a server, only its side counts.
"""

import argparse
import asyncio
import contextlib
import gc
import itertools
import json
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from functools import cache, cached_property, partial
from http.client import HTTPConnection
from pathlib import Path

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

import numpy as np
import psutil
import soundfile
from live import Clients, chunks
from wyoming.client import AsyncTcpClient
from wyoming.intent import Recognize

import purport
from purport.audio.reading import read_audio
from purport.audio.samples import SAMPLE_RATE
from purport.building.assembly import assemble
from purport.dictation.transcriber import Transcriber
from purport.evaluation import scoring
from purport.evaluation.comparison import Configuration, Experiment, compare
from purport.evaluation.testing import run_trial
from purport.files import cache_folder
from purport.formats.grammars.conversion import convert_app
from purport.formats.manifest import read_manifest
from purport.grammar.generation import generate
from purport.languages.english.pronunciation.dictionary import lexicon_words
from purport.ngram.adaptive.store import read_model
from purport.ngram.arpa_writer import write_arpa
from purport.ngram.corpus import read_turns
from purport.ngram.training import train

EXAMPLES = Path(__file__).parent.parent / "examples"
PURPORT = (sys.executable, "-m", "purport")
INTERFACES = ("Python", "Command", "HTTP", "Wyoming", "Vosk")
Ways = dict[str, Callable[[], object]]  # by interface


def command(*arguments: object, given: bytes = b"") -> Callable[[], object]:
    line = [*PURPORT, *map(str, arguments)]
    return partial(subprocess.run, line, input=given, check=True, capture_output=True)


class Bench:
    """Makes the inputs, and keeps the apps and servers that rows share."""

    def __init__(self, data: Path, seed: int, stack: contextlib.ExitStack) -> None:
        self.data, self.seed, self.stack = data, seed, stack
        self.rng, self.servers = random.Random(seed), list[psutil.Process]()
        self.folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        self.words = sorted(w for w in lexicon_words() if re.fullmatch("[a-z]{4,8}", w))
        self.app, self.ports, self._numbers = (
            cache(self._app),
            cache(self._ports),
            itertools.count(),
        )
        for part in ("models", "kernels"):
            (self.folder / part).symlink_to(cache_folder() / part)
        os.environ["PURPORT_CACHE"] = str(self.folder)

    def cpu(self) -> float:
        servers = sum(sum(server.cpu_times()[:2]) for server in self.servers)
        return time.process_time() + sum(os.times()[2:4]) + servers

    def path(self, suffix: str) -> Path:
        return self.folder / f"{next(self._numbers)}{suffix}"

    def write(self, suffix: str, lines: Iterable[object]) -> Path:
        text = "\n".join(line if isinstance(line, str) else json.dumps(line) for line in lines)
        (path := self.path(suffix)).write_text(text, encoding="utf-8")
        return path

    def rows(self, name: str, count: int) -> list[dict]:
        lines = (self.data / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
        return [*map(json.loads, self.rng.sample(lines, count))]

    def names(self, count: int) -> list[str]:
        return [" ".join(self.rng.sample(self.words, 2)) for _ in range(count)]

    def templates(self, count: int, form: str = "[{}] ({}|{}) {} {{name}}") -> dict[str, list]:
        """Five for each intent."""
        return {
            f"do{n}": [form.format(*self.rng.sample(self.words, 4)) for _ in range(5)]
            for n in range(count // 5)
        }

    def template_app(self, templates: int, names: int = 100) -> Path:
        intents = {name: {"templates": own} for name, own in self.templates(templates).items()}
        return self.write(".yaml", [{"lists": {"name": self.names(names)}, "intents": intents}])

    def sentences(self, app: Path, count: int) -> list[str]:
        """Of the app's grammar. Every second one has lost a word, so that it is interpreted."""
        drawn = generate(self.app(app).grammar, self.rng.getrandbits(32))
        said = [list(sentence.words) for sentence in itertools.islice(drawn, count)]
        for words in said[::2]:
            del words[self.rng.randrange(len(words))]
        return [" ".join(words) for words in said]

    @cached_property
    def recordings(self) -> list[dict]:
        rows = self.rows("an4/train", 100)
        return [row | {"audio": str(self.data.absolute() / "an4" / row["audio"])} for row in rows]

    @cached_property
    def spoken_app(self) -> Path:
        said = {"templates": [row["text"] for row in self.recordings]}
        return self.write(".yaml", [{"intents": {"say": said}}])

    def speech(self, seconds: int, pause: float) -> tuple[Path, np.ndarray]:
        files = (row["audio"] for row in self.rng.sample(self.recordings, 40))
        parts = [np.pad(read_audio(file), (0, round(pause * SAMPLE_RATE))) for file in files]
        samples = (np.concatenate(parts)[: seconds * SAMPLE_RATE] * 2**15).astype("<i2")
        soundfile.write(path := self.path(".wav"), samples, SAMPLE_RATE)
        return path, samples

    def _app(self, path: Path) -> purport.App:
        (app := purport.load(path)).warm_up()
        return app

    def _ports(self, app: Path, _user: str = "") -> dict[str, int]:
        """A server remembers its last texts, so interfaces that send the same need one each."""
        line = [*PURPORT, "serve", app, "--http=0", "--wyoming=0", "--vosk=0"]
        process = self.stack.enter_context(
            subprocess.Popen(line, stderr=subprocess.PIPE, text=True)
        )
        self.stack.callback(process.terminate)
        self.servers.append(psutil.Process(process.pid))
        log = "".join(itertools.takewhile(lambda line: "Ready" not in line, process.stderr))
        return {name: int(port) for name, port in re.findall(r"(\w+): \w+://.*:(\d+)", log)}


def build(bench: Bench, make: Callable[[], Path]) -> Ways:
    """Each interface gets an app of its own, which the cache cannot hold."""
    ours, theirs = make(), make()

    def built() -> None:
        (app := purport.load(ours)).save(bench.path(".purport"))
        app.report()

    return {"Python": built, "Command": command("build", theirs, "-o", bench.path(".purport"))}


def build_examples(name: str, bench: Bench, count: int) -> Ways:
    return build(bench, lambda: bench.write(".jsonl", bench.rows(name, count)))


def read(suffix: str, bench: Bench, count: int) -> Ways:
    def made() -> Path:
        if suffix == ".ini":
            own = bench.templates(count, "[{}] ({} | {}) {} (1..99){{count}}")
            return bench.write(suffix, ["\n".join([f"[{name}]", *own[name]]) for name in own])
        if suffix == "Rhino":
            own = bench.templates(count, "({}) [{}, {}] {} $pv.TwoDigitInteger:count")
            return bench.write(".yaml", [{"context": {"expressions": own}}])
        if suffix == "Home Assistant":
            own = bench.templates(count, "[{}] ({}|{}) {} {{thing}}")
            intents = {name: {"data": [{"sentences": own[name]}]} for name in own}
            lists = {"thing": {"values": bench.names(100)}}
            return bench.write(".yaml", [{"language": "en", "intents": intents, "lists": lists}])
        origin = bench.template_app(count)
        convert_app(assemble(origin, {}).definition, origin, path := bench.path(suffix))
        return path

    twin = bench.write((path := made()).suffix, [path.read_text(encoding="utf-8"), ""])
    return {"Python": partial(purport.load, path), "Command": command("generate", twin)}


def convert(suffix: str, bench: Bench, count: int) -> Ways:
    purport.load(app := bench.template_app(count))
    return {
        "Python": lambda: convert_app(purport.load(app).definition, app, bench.path(suffix)),
        "Command": command("convert", app, bench.path(suffix)),
    }


def post(port: int, bodies: list[dict]) -> None:
    with contextlib.closing(HTTPConnection("127.0.0.1", port)) as connection:
        for body in bodies:
            connection.request("POST", "/v1/parse", json.dumps(body).encode())
            assert "accepted" in json.load(connection.getresponse())


def parse(bench: Bench, app: Path, texts: list[str]) -> Ways:
    loaded, port = bench.app(app), bench.ports(app, "Wyoming")["wyoming"]

    async def wyoming() -> None:
        async with AsyncTcpClient("127.0.0.1", port) as client:
            for text in texts:
                await client.write_event(Recognize(text).event())
                if (await client.read_event()).type == "intents-start":
                    while (await client.read_event()).type != "intents-stop":
                        pass

    manifest = bench.write(".jsonl", ({"text": text} for text in texts))
    return {
        "Python": lambda: [*map(loaded.parse, texts)],
        "Command": command("parse", app, "--manifest", manifest, "--json", "--workers=1"),
        "HTTP": partial(post, bench.ports(app)["http"], [{"text": text} for text in texts]),
        "Wyoming": lambda: asyncio.run(wyoming()),
    }


def parse_many(bench: Bench, count: int) -> Ways:
    return parse(bench, EXAMPLES / "flights", bench.sentences(EXAMPLES / "flights", count))


def parse_long(bench: Bench, characters: int, digits: bool = False) -> Ways:
    app = EXAMPLES / "procedures"
    parts = map(str, bench.rng.sample(range(1000), 999)) if digits else bench.sentences(app, 200)
    return parse(bench, app, [" ".join(parts)[:characters]])


def swap(bench: Bench, count: int) -> Ways:
    app, lists = EXAMPLES / "flights", {"city": bench.names(count)}
    text, loaded = f"flights to {lists['city'][0]} by any means", bench.app(app)
    return {
        "Python": partial(loaded.parse, text, lists=lists),
        "HTTP": partial(post, bench.ports(app)["http"], [{"text": text, "lists": lists}]),
    }


def served(bench: Bench, recordings: list[np.ndarray], *names: str) -> Ways:
    async def send(name: str) -> None:
        way = getattr(Clients(ports), name.lower())
        for samples in recordings:
            await way(samples)

    ports = bench.ports(bench.spoken_app)
    return {name: lambda name=name: asyncio.run(send(name)) for name in names}


def recognize(bench: Bench, files: list[str | Path]) -> Ways:
    app, samples = bench.app(bench.spoken_app), [soundfile.read(f, dtype="<i2")[0] for f in files]
    return {
        "Python": lambda: [*map(app.recognize, files)],
        "Command": command("recognize", bench.spoken_app, *files, "--workers=1"),
        **served(bench, samples, "HTTP", "Wyoming", "Vosk"),
    }


def split(bench: Bench, seconds: int) -> Ways:
    path, _ = bench.speech(seconds, pause=1)
    return {
        "Python": partial(bench.app(bench.spoken_app).recognize_all, path),
        "Command": command("recognize", bench.spoken_app, path, "--split"),
    }


def stream(bench: Bench, seconds: int) -> Ways:
    (_, samples), app = bench.speech(seconds, pause=1), bench.app(bench.spoken_app)
    return {
        "Python": lambda: [*app.stream().listen(chunks(samples))],
        "Command": command("listen", bench.spoken_app, "-", given=samples.tobytes()),
        **served(bench, [samples], "Vosk"),
    }


def transcribe(bench: Bench, seconds: int) -> Ways:
    write_arpa(train(row["text"] for row in bench.recordings), model := bench.path(".arpa"))
    path, _ = bench.speech(seconds, pause=0.5)
    return {
        "Python": partial(Transcriber(model).transcribe, path),
        "Command": command("transcribe", path, "--lm", model),
    }


def generating(bench: Bench, count: int) -> Ways:
    grammar = bench.app(app := EXAMPLES / "flights").grammar
    return {
        "Python": lambda: all(itertools.islice(generate(grammar, bench.seed), count)),
        "Command": command("generate", app, "-n", count, "--seed", bench.seed),
    }


def testing(bench: Bench, count: int, compares: bool = False) -> Ways:
    loaded = bench.app(app := EXAMPLES / "flights")
    rows = ({"text": text, "intent": "flights"} for text in bench.sentences(app, count))
    manifest = bench.write(".jsonl", rows)
    if compares:
        experiment = Experiment(manifest, Configuration("", app))
        return {
            "Python": lambda: compare(experiment, bench.path("")),
            "Command": command("compare", app, manifest, "-o", bench.path(""), "--workers=1"),
        }
    return {
        "Python": lambda: [run_trial(loaded, row) for row in read_manifest(manifest)],
        "Command": command("test", app, manifest, "--workers=1"),
    }


def modelling(bench: Bench, count: int, scores: bool = False) -> Ways:
    text, model = bench.write(".jsonl", bench.rows("hearings/train", count)), bench.path(".arpa")

    def trained() -> None:
        write_arpa(train(turn.text for turn in read_turns(text)), model)

    if not scores:
        return {"Python": trained, "Command": command("lm", "train", text, "-o", model)}
    trained()
    return {
        "Python": lambda: read_model(model).start().evaluate(read_turns(text)),
        "Command": command("lm", "score", model, text),
    }


def score(suffix: str, bench: Bench, count: int) -> Ways:
    def lines(suffix: str, sentences: list[list[str]]) -> Iterable[object]:
        for n, words in enumerate(sentences):
            text = " ".join(words)
            yield from {
                ".trn": [f"{text} (u_{n})"],
                ".jsonl": [{"id": f"u_{n}", "text": text}],
                ".stm": [f"call a anna {10 * n} {10 * n + 10} {text}"],
                ".ctm": (f"call a {10 * n + at} 0.5 {word}" for at, word in enumerate(words)),
            }[suffix]

    said = [bench.rng.choices(bench.words[::20], k=9) for _ in range(count)]
    heard = [[word for word in words if bench.rng.random() < 0.9] for words in said]
    sides = (".stm" if suffix == ".ctm" else suffix, said), (suffix, heard)
    files = [bench.write(side[0], lines(*side)) for side in sides]
    return {"Python": partial(scoring.score, *files), "Command": command("score", *files)}


WRITTEN = (".grxml", ".gram", ".jsgf", ".gsl")
ROWS: dict[str, tuple[int, Callable[[Bench, int], Ways]]] = {
    "build, templates": (200, lambda b, n: build(b, partial(b.template_app, n))),
    "build, names in a list": (3_000, lambda b, n: build(b, partial(b.template_app, 5, n))),
    "build, examples with slots": (10, partial(build_examples, "snips/train-full")),
    "build, examples without": (50, partial(build_examples, "clinc/train")),
    **{
        f"read {name}, templates": (100, partial(read, name))
        for name in (*WRITTEN, ".ini", "Rhino", "Home Assistant")
    },
    **{f"convert to {name}, templates": (100, partial(convert, name)) for name in WRITTEN},
    "generate, sentences": (3_000, generating),
    "parse, sentences": (30, parse_many),
    "parse, characters of one text": (200, parse_long),
    "parse, characters of numbers": (200, partial(parse_long, digits=True)),
    "parse, names given in the call": (1_000, swap),
    "test, typed sentences": (30, testing),
    "compare, typed sentences": (6, partial(testing, compares=True)),
    "recognize, files": (
        2,
        lambda b, n: recognize(b, [row["audio"] for row in b.rng.sample(b.recordings, n)]),
    ),
    "recognize, seconds of unrelated speech": (2, lambda b, n: recognize(b, [b.speech(n, 0)[0]])),
    "split, seconds": (6, split),
    "stream, seconds": (6, stream),
    "transcribe, seconds": (2, transcribe),
    "lm train, turns": (2_000, modelling),
    "lm score, turns": (2_000, partial(modelling, scores=True)),
    **{f"score {name}, sentences": (5_000, partial(score, name)) for name in (".trn", ".jsonl")},
    "score .ctm, sentences": (2_000, partial(score, ".ctm")),
}


def seconds(bench: Bench, interface: str, way: Callable[[], object], by_clock: bool) -> float:
    def now() -> float:
        clients = time.process_time() * (interface not in INTERFACES[:2])
        return time.perf_counter() if by_clock else bench.cpu() - clients

    gc.freeze()  # or a row would pay for scans of what earlier rows have left
    start = now()
    way()
    return now() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", default="", metavar="REGEX", help="the rows whose titles match")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--clock", action="store_true", help="time by the clock, clients included")
    given = parser.parse_args()
    print(f"| Feature | N | {' | '.join(INTERFACES)} |\n" + "| --- " * (len(INTERFACES) + 2) + "|")
    with contextlib.ExitStack() as stack:
        bench = Bench(given.data, given.seed, stack)
        for title in filter(re.compile(given.only).search, ROWS):
            size, prepare = ROWS[title]
            bench.rng.seed(f"{given.seed} {title}")
            for interface, way in prepare(bench, size // 2).items():  # to warm up
                if interface != "Command":
                    way()
            cells: dict[str, list[str]] = {interface: [] for interface in INTERFACES}
            for count in (size, 10 * size):
                for interface, way in prepare(bench, count).items():
                    cells[interface].append(f"{seconds(bench, interface, way, given.clock):.2f}")
            row = " | ".join(map(", ".join, cells.values()))
            print(f"| {title} | {size:,} | {row} |", flush=True)


if __name__ == "__main__":
    main()
