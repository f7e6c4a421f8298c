"""Past each limit of docs/limits.md the refusal is quick, under a cap on memory and time."""

import gzip
import json
import os
import struct
import zipfile

import numpy as np
import pytest

import purport
from purport.audio.reading import read_utterance
from purport.formats.manifest import read_manifest
from purport.grammar.features.notation import load_feature_grammar
from purport.ngram.adaptive.store import read_model
from purport.ngram.corpus import read_turns

pytestmark = pytest.mark.usefixtures("capped")


def app(lists=None, **intent):
    return json.dumps({"lists": lists, "intents": {"go": {"templates": "go", **intent}}})


@pytest.mark.parametrize(
    ("name", "read", "megabytes"),
    [
        ("app.yaml", purport.load, 64),
        ("app.jsonl", purport.load, 64),
        ("a.gram", purport.load, 16),
        ("a.fg", load_feature_grammar, 16),
        ("a.jsonl", read_manifest, 1024),
        ("a.txt", read_turns, 1024),
        ("a.arpa", read_model, 8192),
    ],
)
def test_file_sizes(write, name, read, megabytes):
    os.truncate(path := write(b"", name), (megabytes << 20) + 1)  # sparse
    with pytest.raises(purport.PurportError, match=f"up to {megabytes:,} MB"):
        read(path)


APPS = {
    "nested more than 32": "a: " + "[" * 500 + "]" * 500,
    "nest more than 32": app(templates="(" * 100_000),
    "forms": app(templates="a" + "(b|c)" * 1000),
    "10 parts": app(templates=f"({';'.join('abcdefghijklmnopqrstuvwxyz')})"),
    "below 10\\^12": app({"n": {"range": [0, 1e13]}}),
    "10,000 values": app({"n": {"range": [0, 1e11], "step": 101}}),
    "up to 200": app(patterns="a ... " * 10_000),
    "up to 200 parts": app(patterns={"form": "a(" * 10_000}),
    "cannot read the example": app(examples="[a](" + " " * 100_000),
}


@pytest.mark.parametrize("message", APPS)
def test_apps(write, message):
    with pytest.raises(purport.AppError, match=message):
        purport.load(write(APPS[message]))


_DOUBLINGS = "".join(f"macro m{n + 1} {{ @m{n}; @m{n}; }}" for n in range(60))
FEATURE_GRAMMARS = {
    "100,000 rules": "s -> " + '"a"? ' * 60 + ";",
    "100,000 times": f"macro m0 {{}} {_DOUBLINGS} @m60;",
    "nest too deeply": 's -> "a" => ' + "f(" * 2000 + "x" + ")" * 2000 + ";",
    "expected": 's -> "a" => $' + "9" * 5000 + ";",
    "there is no file": f'include "{"a" * 500}";',
}


@pytest.mark.parametrize("message", FEATURE_GRAMMARS)
def test_feature_grammars(write, message):
    with pytest.raises(purport.AppError, match=message):
        load_feature_grammar(write(f"category s; start s; {FEATURE_GRAMMARS[message]}", "a.fg"))


def test_packed_language_models(write, tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("general.arpa", bytes(2**25))
    for path in (tmp_path / "a.zip", write(gzip.compress(bytes(2**23)) * 128, "a.gz")):
        with pytest.raises(purport.PurportError, match="100 times its size"):
            read_model(path)


def test_calls(coffee):
    loaded = purport.load(coffee)
    with pytest.raises(purport.PurportError, match="the limit is 2,000"):
        loaded.parse("a latte and " * 1_000_000)
    with pytest.raises(purport.PurportError, match="200,000 values"):
        loaded.parse("a latte", lists={"drink": ["tea"] * 1_000_000})


def wav_header(rate):
    """Of a stream, which declares 4 GB."""
    shape = struct.pack("<IHHIIHH", 16, 1, 1, rate, rate * 2, 2, 16)
    return b"RIFF\xff\xff\xff\xffWAVEfmt " + shape + b"data\xff\xff\xff\xff"


@pytest.mark.parametrize(
    ("rate", "message"), [(16_000, "longer than 30 s"), (1, "sample rate"), (10**9, "sample rate")]
)
def test_audio_files(write, rate, message):
    os.truncate(path := write(wav_header(rate), "a.wav"), 2**31)
    with pytest.raises(purport.AudioError, match=message):
        read_utterance(path)


def test_samples():
    with pytest.raises(purport.AudioError, match="longer than 30 s"):
        read_utterance(np.broadcast_to(np.int16(1), 10**10), 16_000)
