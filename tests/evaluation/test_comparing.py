import html
import json
import os
import re
import shutil
import subprocess

import pytest

from purport import PurportError, Settings
from purport.acoustic.encoder import Encoder
from purport.batch import Executor
from purport.evaluation.comparison import Configuration, Experiment, Run, compare, read_experiment
from purport.evaluation.comparison.subsets import with_fewer_examples
from purport.evaluation.scoring import score
from purport.formats.reading import read_source

MARKUP = '<img src=x onerror="document.title=1">'
ORDER = {"intent": "order", "slots": {"drink": "latte"}}
ROWS = [
    *({"id": f"a{n}", "text": "a latte", **ORDER, "room": "bar"} for n in range(8)),
    {"id": MARKUP, "text": f"{MARKUP} tea", "intent": MARKUP, "room": MARKUP},
    {"id": "no", "text": "what a day", "intent": None},
]


@pytest.fixture
def manifest(write):
    return lambda rows, name="test.jsonl": write("\n".join(map(json.dumps, rows)), name)


@pytest.fixture
def typed(write, manifest, coffee):
    manifest(ROWS)
    write('{"drink": ["mocha"]}', "mocha.json")
    experiment = f"""
        app: {coffee}
        test: test.jsonl
        strategy: grammar
        by: room
        configurations:
          no lattes: {{lists: mocha.json}}
          {MARKUP}: {{depth: 1, fallback: off, rescoring: false}}
        """
    return read_experiment(write(experiment, "experiment.yaml"))


class Counting(Executor):
    """Notes the utterances that it works on, and can be stopped as by Ctrl-C."""

    def __init__(self, most=None):
        super().__init__(workers=1)
        vars(self).update(most=most, done=[])

    def as_completed(self, function, items):
        for index, result in super().as_completed(function, items):
            self.done.append(items[index].row.id)
            yield index, result
            if len(self.done) == self.most:
                raise KeyboardInterrupt


def test_a_typed_comparison(typed, tmp_path):
    assert typed.configurations[1].settings == Settings(depth=1, fallback="off", rescoring=False)
    figures = compare(typed, tmp_path / "out.html").figures
    assert json.loads((tmp_path / "out.json").read_text()) == json.loads(json.dumps(figures))
    assert figures["recommendation"]["configuration"] == MARKUP
    assert figures["recommendation"]["better_than"] == ["no lattes"]
    (pair,) = figures["overall"]["pairs"]
    assert (pair["second_better"], pair["p"]) == (8, pytest.approx(2 / 256))
    groups = {
        field: {group["group"]: group["results"][MARKUP]["semantic_error_rate"] for group in found}
        for field, found in figures["breakdowns"].items()
    }
    assert groups["room"] == {MARKUP: 1, "bar": 0, "not given": 0}
    assert groups["coverage"] == {"in coverage": 0, "out of coverage": 1, "out of domain": 0}
    page = (tmp_path / "out.html").read_text()
    assert "<img" not in page
    assert page.index("Recommendation") < page.index("<table")
    exported = score(typed.test, tmp_path / "out.runs" / "no_lattes.jsonl").meaning
    assert exported.semantic_error_rate == 0.9
    assert figures["overall"]["results"]["no lattes"]["semantic_error_rate"] == 0.9


def test_a_stopped_run_resumes_and_an_edit_is_seen(typed, manifest, write, tmp_path, monkeypatch):
    monkeypatch.setattr("purport.evaluation.comparison.running.code_version", lambda: "fixed")
    rows = [{"id": str(n), "text": f"a latte at {n} degrees", "room": n} for n in range(60, 66)]
    manifest(rows)
    first, second, third, fourth = Counting(most=4), Counting(), Counting(), Counting()
    with pytest.raises(KeyboardInterrupt):
        compare(typed, tmp_path, first)
    resumed = compare(typed, tmp_path, second)
    assert first.done + second.done == [row["id"] for row in rows]
    assert resumed.figures == compare(typed, tmp_path / "fresh").figures
    manifest([*rows[1:], {**rows[0], "text": "a mocha"}])
    compare(typed, tmp_path, third)
    assert third.done == ["60"]
    write('{"drink": ["latte"]}', "mocha.json")
    assert not compare(typed, tmp_path, fourth).trials[Run("no lattes")][0].is_error


def test_other_recognisers(coffee, manifest, write, tmp_path):
    rows = [{"id": name, "text": "a latte", **ORDER} for name in "abc"]
    lists = [{"id": "a", "nbest": ["a lot", "a latte"]}, {"id": "b", "text": "A latte."}]
    files = {
        "nbest": manifest([*lists, {"id": "z", "text": "a latte"}], "n.jsonl"),
        "meanings": manifest([{"id": name, **ORDER} for name in "abc"], "m.jsonl"),
        "trn": write("a latte (A)\na mocha (B)\n(C)", "h.trn"),
    }
    theirs = [
        Configuration(n, coffee, strategy="grammar", hypotheses={None: f}) for n, f in files.items()
    ]
    ours = Configuration("typed", coffee, strategy="grammar")
    found = compare(Experiment(manifest(rows), ours, [ours, *theirs]), tmp_path)
    verdicts = {name: [trial.verdict for trial in found.trials[Run(name)]] for name in files}
    assert verdicts == {
        "nbest": ["correct", "correct", "rejected"],
        "meanings": ["correct"] * 3,
        "trn": ["correct", "wrong", "rejected"],
    }
    missing, unknown = found.problems
    assert "unanswered): c." in missing
    assert "not scored): z." in unknown


@pytest.fixture(scope="module")
def spoken(coffee, tmp_path_factory):
    """The standard configurations in noise, with a count of the encoder's runs."""
    folder, audio = tmp_path_factory.mktemp("spoken"), str(coffee / "order.flac")
    rows = [
        {"id": MARKUP, "audio": audio, "text": "a small tea", "intent": "cancel"},
        {"id": "lost", "audio": "lost.flac", "text": "a latte", **ORDER},
        {"id": "silent", "text": "a latte", "intent": "order"},
    ]
    (test := folder / "test.jsonl").write_text("\n".join(map(json.dumps, rows)))
    base = Configuration("", coffee, profile="fast")
    experiment = Experiment(test, base, noise=coffee / "order.flac", snr=[None, 30])
    encode, runs = Encoder.encode, []
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Encoder, "encode", lambda *given: runs.append(1) or encode(*given))
        patch.setattr("purport.synthesis.speaking.spoken", lambda *_: coffee / "order.flac")
        return compare(experiment, folder), len(runs), folder / "report.html"


def test_configurations_share_the_acoustic_work(spoken):
    comparison, encoded, page = spoken
    assert len(comparison.figures["configurations"]) == 6
    assert encoded == 4  # two recordings at two levels
    assert {len(trials) for trials in comparison.trials.values()} == {2}
    assert "test.jsonl:2" in comparison.problems[0]
    assert comparison.figures["synthetic"]["utterances"] == 1
    assert "The speech is synthetic" in page.read_text()


def test_the_report_in_a_browser(spoken, tmp_path):
    if not (browser := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("Chromium is absent")
    probe = """<script>onload = () => document.title = JSON.stringify([
        document.images.length, document.querySelectorAll("svg.plot polyline").length > 0,
        document.documentElement.scrollWidth <= innerWidth,
        document.querySelector("audio").duration > 1
    ])</script>"""
    page = spoken[2].read_text().replace("default-src 'none';", "script-src 'unsafe-inline';")
    (file := tmp_path / "probed.html").write_text(page + probe)
    flags = "headless disable-gpu disable-quic no-first-run disable-background-networking"
    flags += " disable-component-update disable-sync dump-dom window-size=500,800"
    flags += " no-sandbox" if hasattr(os, "geteuid") and os.geteuid() == 0 else ""
    command = [browser, *(f"--{flag}" for flag in flags.split()), f"--user-data-dir={tmp_path}/b"]
    shown = subprocess.run([*command, file.as_uri()], capture_output=True, text=True, timeout=120)
    assert re.search("<title>(.*)</title>", shown.stdout)[1] == "[0,true,true,true]"
    assert html.escape(MARKUP, quote=False) in shown.stdout


def test_fewer_examples_are_nested_and_keep_the_rest(write, manifest, tmp_path):
    intents = {name: {"examples": [f"{name} {n}" for n in range(9)]} for name in ("on", "off")}
    rows = [
        {"text": text, "intent": name} for name in intents for text in intents[name]["examples"]
    ]
    apps = [
        write(json.dumps({"intents": intents, "reject": ["no", "never"]})),
        manifest([*rows, {"text": "no", "intent": None}, {"text": "never", "intent": None}]),
    ]
    for app in apps:
        few, more = (read_source(with_fewer_examples(app, n, tmp_path / "apps")) for n in (1, 4))
        assert [example.intent for example in more.examples] == ["on"] * 4 + ["off"] * 4
        assert {e.text for e in few.examples} < {e.text for e in more.examples}
        assert few.rejects == ["no", "never"]


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ("snr: [6]", "go together"),
        ("snr: loud", r"yaml:3: snr is 'loud'"),
        ("configurations:\n  a: {}\n  b: {dept: 3}", "yaml:5: .*Did you mean 'depth'"),
        ("configurations:\n  a: {features: [magic]}", "yaml:4: there is no feature 'magic'"),
        ("configurations:\n  a: {features: 3}", "yaml:4: a value is of the wrong kind"),
        ("configurations:\n  a: {hypotheses: {6: h.trn}}", "a level that snr lacks"),
        ("by: [rooom]", "Did you mean 'room'"),
        ("examples: [2]", "no examples to leave out"),
    ],
)
def test_faulty_experiments(write, manifest, coffee, tmp_path, more, message):
    file = write(f"app: {coffee}\ntest: {manifest(ROWS)}\n{more}", "experiment.yaml")
    with pytest.raises(PurportError, match=message):
        compare(read_experiment(file), tmp_path)
