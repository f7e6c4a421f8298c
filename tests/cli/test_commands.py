import json
import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import soundfile

from purport.cli import main


@pytest.fixture
def run(monkeypatch, capsys):
    """Gives the exit status, the lines of standard output, and standard error."""

    def run_command(*arguments):
        monkeypatch.setattr(sys, "argv", ["purport", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        out, err = capsys.readouterr()
        return stop.value.code, out.splitlines(), err

    return run_command


def test_parse_prints_json_lines(run, coffee, write):
    lists = write('{"drink": ["tea"]}', "lists.json")
    status, lines, _ = run("parse", coffee, "a small tea", "a latte", "--json", "--lists", lists)
    first, second = map(json.loads, lines)
    assert status == 0
    assert (first["id"], first["accepted"], first["text"]) == ("1", True, "a small tea")
    assert (first["intent"], first["confidence"]) == ("order", 1)
    assert first["slots"] == {"size": "small", "drink": "tea"}
    assert (second["accepted"], second["intent"], second["slots"]) == (False, None, {})


def test_a_bad_file_does_not_stop_the_batch(run, coffee, write):
    good, empty = coffee / "order.flac", write(b"", "empty.wav")
    status, lines, errors = run("recognize", coffee, good, empty, good, "--json")
    assert status == 2
    assert [json.loads(line)["slots"]["drink"] for line in lines] == ["latte", "latte"]
    assert errors.count("error:") == 1
    assert f"{empty}: the file is empty" in errors


def test_split_gives_each_utterance_and_a_line_for_silence(run, coffee, tmp_path, write):
    order, rate = soundfile.read(coffee / "order.flac")
    soundfile.write(tmp_path / "two.wav", np.concatenate([order, np.zeros(30 * rate), order]), rate)
    soundfile.write(tmp_path / "none.wav", np.zeros(rate), rate)
    manifest = write(
        '{"id": "a", "audio": "two.wav"}\n\n{"id": "b", "audio": "none.wav"}', "m.jsonl"
    )
    status, lines, _ = run("recognize", coffee, "--manifest", manifest, "--split", "--json")
    results = [(record["id"], record["accepted"]) for record in map(json.loads, lines)]
    assert (status, results) == (0, [("a#1", True), ("a#2", True), ("b", False)])
    status, lines, errors = run("recognize", coffee, "--manifest", manifest)
    assert (status, len(lines)) == (2, 1)
    assert "m.jsonl:1:" in errors
    assert "--split" in errors


def test_build_reports_and_saves(run, coffee, tmp_path):
    status, lines, _ = run("build", coffee, "-o", tmp_path / "coffee.purport")
    assert status == 0
    assert "Intents: cancel, order, schedule" in lines
    assert run("parse", tmp_path / "coffee.purport", "cancel that")[1][0].startswith("1: cancel")


def test_test_counts_each_kind_of_error(run, coffee, write):
    rows = [
        {
            "text": "a latte at 70 degrees",
            "intent": "order",
            "slots": {"drink": "latte", "degrees": "70"},
        },
        {"text": "a large latte", "intent": "order", "slots": {"drink": "latte"}},
        {"text": "a tea", "intent": "order"},
        {"text": "a mocha", "intent": None},
        {"text": "a pizza", "intent": None},
    ]
    status, lines, _ = run(
        "test", coffee, write("\n".join(map(json.dumps, rows)), "t.jsonl"), "--json"
    )
    report = json.loads(lines[0])
    assert (status, report["correct"], report["error_rate"]) == (0, 2, pytest.approx(0.6))
    verdicts = [(failure["id"], failure["verdict"]) for failure in report["failures"]]
    assert verdicts == [("2", "wrong"), ("3", "rejected"), ("4", "falsely accepted")]


def test_options_of_one_call(run, coffee, write):
    status, lines, _ = run(
        "parse", coffee, "a latte", "cancel that", "--intents", "cancel, schedule"
    )
    assert (status, [line.split()[1] for line in lines]) == (0, ["rejected", "cancel"])
    app = write('intents: {book: {templates: ["book it for {date}"]}}')
    assert "2024-02-29" in run("parse", app, "book it for tomorrow", "--today", "2024-02-28")[1][0]
    options = ("--intents", "cancel", "--transcript", "--json", "--profile", "fast")
    (line,) = run("recognize", coffee, coffee / "order.flac", *options)[1]
    assert "oat milk" in json.loads(line)["transcript"]


def test_score_tells_of_every_unmatched_id(run, write):
    reference = write("a b (one)\nc (two)\nd (three)", "r.trn")
    hypothesis = write("a x (one)\na b (one)\nd (three)\ne (four)", "h.trn")
    status, (line,), errors = run("score", reference, hypothesis, "--json")
    found = json.loads(line)
    assert (status, found["words"], found["substitutions"], found["deletions"]) == (2, 4, 1, 1)
    assert (found["missing"], found["unknown"], found["repeated"]) == (["two"], ["four"], ["one"])
    assert len(errors.splitlines()) == 3
    assert run("score", reference, reference)[0] == 0


def test_compare(run, coffee, write, tmp_path):
    test = write('{"id": "a", "text": "a latte", "intent": "order"}', "test.jsonl")
    options = ("--strategy", "grammar,auto", "--hypotheses", write("a lot (a)", "theirs.trn"))
    status, lines, errors = run("compare", coffee, test, *options, "-o", tmp_path / "out")
    assert (status, [line.split()[0] for line in lines[3:]]) == (
        0,
        ["grammar", "auto", "theirs.trn"],
    )
    assert str(tmp_path / "out" / "report.html") in errors


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["parse", "missing", "x"], "no such app"),
        (["parse", "APP"], "no text"),
        (["parse", "APP", "x", "--lists", "BAD"], "bad.json:1:2: invalid JSON"),
        (["parse", "APP", "--manifest", "BAD"], "bad.json:1:2: invalid JSON"),
        (["test", "APP", "BAD", "--snr", "6"], "go together"),
        (["parse", "APP", "a", "b", "--intents", "odrer"], "odrer"),
        (["parse", "APP", "a", "--today", "1/2/24"], "YYYY-MM-DD"),
        (["parse", "APP", "a", "--workers", "0"], "at least 1"),
        (["compare", "APP"], "give a manifest"),
        (["download", "--profile", "huge"], "accurate or fast"),
    ],
)
def test_bad_input_gets_one_message(run, coffee, write, arguments, message):
    paths = {"APP": coffee, "BAD": write("{oops", "bad.json")}
    status, lines, errors = run(*(paths.get(argument, argument) for argument in arguments))
    assert (status, lines, len(errors.splitlines())) == (2, [], 1)
    assert message in errors


@pytest.mark.parametrize("way", ["as given", "dots", "symbolic link", "hard link"])
@pytest.mark.parametrize(
    ("command", "read"),
    [
        ("transcribe a.wav -o", "a.wav"),
        ("transcribe a.wav b.wav --profile fast -o", "b.wav"),
        ("transcribe a.wav --lm c.arpa -o", "c.arpa"),
        ("lm train c.txt -o", "c.txt"),
        ("lm train c.txt --classes lists.json -o", "lists.json"),
        ("lm adapt c.txt -o", "c.txt"),
        ("lm mix c.arpa c.arpa --weight 1 --weight 1 -o", "c.arpa"),
        ("build built.purport -o", "built.purport"),
        ("convert main.gram", "main.gram"),
        ("convert main.gram", "part.gram"),
        ("compare main.gram test.html --strategy grammar -o", "test.html"),
    ],
)
def test_no_input_is_overwritten(run, write, tmp_path, monkeypatch, command, read, way):
    monkeypatch.chdir(tmp_path)
    for name in ("a.wav", "b.wav"):
        soundfile.write(name, np.zeros(100), 16000)
    write("go on\n" * 30, "c.txt"), write('{"way": ["on"]}', "lists.json")
    write('{"text": "go on"}', "test.html")
    for name, rule in (("part.gram", "go"), ("main.gram", "$<part.gram> on")):
        write(f"#ABNF 1.0;\nlanguage en;\nroot $r;\n$r = {rule};", name)
    assert run("lm", "train", "c.txt", "-o", "c.arpa")[0] == 0
    assert run("build", "main.gram", "-o", "built.purport")[0] == 0
    output = {"as given": read, "dots": f"../{tmp_path.name}/{read}"}.get(way, f"link-{read}")
    if way.endswith("link"):
        (os.symlink if way == "symbolic link" else os.link)(read, output)
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    status, _, errors = run(*command.split(), output)
    assert (status, "the command reads this file" in errors) == (2, True), errors
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before


def test_a_built_app_may_be_adapted_in_place(run, coffee, tmp_path, monkeypatch):
    pytest.importorskip("torch")
    monkeypatch.setattr(
        "purport.training.adaptation.adapt", lambda app, output, *_: app.save(output, {"new": b"1"})
    )
    built = tmp_path / "coffee.purport"
    assert run("build", coffee, "-o", built)[0] == 0
    before = built.read_bytes()
    assert run("adapt", built, "-o", built)[0] == 0
    assert built.read_bytes() != before


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="it needs a special file")
def test_an_output_replaces_only_a_plain_file(run, write, tmp_path):
    text, old = write("go on\n", "c.txt"), write("old", "old.arpa")
    os.mkfifo(tmp_path / "pipe")
    (tmp_path / "link").symlink_to(old)
    assert run("lm", "train", text, "-o", tmp_path / "pipe")[0] == 2
    assert run("lm", "train", text, "-o", tmp_path / "link")[0] == 0
    assert ((tmp_path / "pipe").is_fifo(), (tmp_path / "link").is_symlink()) == (True, True)
    assert "1-grams" in old.read_text()


@pytest.fixture
def without_network(tmp_path):
    """Runs the command with the model hub at a local port that refuses connections."""
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        hub = {
            "HF_ENDPOINT": f"http://127.0.0.1:{closed.getsockname()[1]}",
            "HF_HOME": str(tmp_path),
        }

        def run_command(*arguments, **variables):
            environment = {**os.environ, **hub, "NO_PROXY": "*", **variables}
            command = [sys.executable, "-m", "purport", *map(str, arguments)]
            return subprocess.run(command, env=environment, capture_output=True, text=True)

        yield run_command


def test_first_use_without_a_network(without_network, coffee, tmp_path):
    empty = {"PURPORT_CACHE": str(tmp_path / "empty")}
    assert without_network("parse", coffee, "a latte", **empty).returncode == 0
    done = without_network(
        "recognize", coffee, coffee / "order.flac", coffee / "order.flac", **empty
    )
    _progress, message = done.stderr.splitlines()
    assert done.returncode == 2
    assert "purport download" in message


def test_a_copied_cache_needs_no_network(run, without_network, coffee, tmp_path):
    _, (folder,), _ = run("download", "--profile", "fast")
    shutil.copytree(
        Path(folder) / "models",
        tmp_path / "copy" / "models",
        ignore=shutil.ignore_patterns("*base*"),
    )
    arguments = ("recognize", coffee, coffee / "order.flac", "--profile", "fast")
    done = without_network(*arguments, PURPORT_CACHE=str(tmp_path / "copy"))
    assert (done.returncode, done.stderr) == (0, "")
    assert "latte" in done.stdout
