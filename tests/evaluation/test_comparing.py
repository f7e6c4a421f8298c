import json
from itertools import combinations

import pytest

from purport import PurportError, Settings
from purport.acoustic.encoder import Encoder
from purport.batch import Executor
from purport.errors import Location
from purport.evaluation.comparison import (
    Comparison,
    Configuration,
    Experiment,
    Run,
    compare,
    read_experiment,
)
from purport.evaluation.comparison.subsets import with_fewer_examples
from purport.evaluation.report import html_report
from purport.evaluation.scoring import score
from purport.evaluation.trials import Trial
from purport.formats.manifest import Row
from purport.formats.reading import read_source
from purport.result import Command, Result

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


def test_every_run_s_failures_are_shown_and_played(spoken, page):
    comparison, _, report = spoken
    page.goto(report.as_uri())
    assert page.locator("img").count() == 0
    failed = {(one["configuration"], one["snr"]) for one in comparison.figures["failures"]}
    assert failed == {(run.name, run.snr) for run in comparison.trials}
    for name, level in [("word spotting", "30 dB"), ("grammar", "clean")]:
        page.get_by_label(f"{name}, {level}", exact=True).check()
        assert name in page.locator("#failures h3:visible").inner_text()
        card = page.locator(".failure:visible", has_text=MARKUP)
        assert card.locator(".badge:visible").count() == 1
        assert card.locator("audio").evaluate("a => a.play().then(() => a.duration)") > 1
    assert page.locator("audio").count() <= 4  # each recording once at each level


def test_a_dozen_lines_that_coincide_are_told_apart_on_a_phone(page, tmp_path):
    def trial(number):
        row = Row(str(number), Location(tmp_path), None, "go", True, "go", None, None)
        command = Command("go" if number % 4 else "stop", {})
        return Trial(row, Result("go", [command], 0.8 + number / 200, accepted=True))

    configurations = [Configuration(f"number {n}", tmp_path, typed=False) for n in range(12)]
    levels = [None, 12, 6]
    experiment = Experiment(tmp_path, configurations[0], configurations, noise=tmp_path, snr=levels)
    trials = {Run(c.name, snr): [*map(trial, range(40))] for c in configurations for snr in levels}
    comparison = Comparison(experiment, trials, frozenset(), frozenset(), [])
    assert "only because it is listed first" in comparison.figures["recommendation"]["reason"]
    page.set_viewport_size({"width": 340, "height": 700})
    page.set_content(html_report(comparison))
    assert page.evaluate("document.documentElement.scrollWidth") == 340
    noise, thresholds = page.locator(".plot").all()[:2]
    look = "l => [getComputedStyle(l).stroke, getComputedStyle(l).strokeDasharray]"
    assert len({tuple(line.evaluate(look)) for line in noise.locator("polyline").all()}) == 12
    assert noise.locator(".point-label text").all_text_contents() == [str(n + 1) for n in range(12)]
    assert {"as is", "0.981"} < {*thresholds.locator(".point-label text").all_text_contents()}
    for plot in (noise, thresholds):
        boxes = [label.bounding_box() for label in plot.locator(".point-label text").all()]
        assert all(box["height"] >= 13 and box["x"] + box["width"] <= 340 for box in boxes)
        for one, other in combinations(sorted(boxes, key=lambda box: box["x"]), 2):
            assert one["x"] + one["width"] <= other["x"] or abs(one["y"] - other["y"]) >= 13


@pytest.mark.parametrize(
    ("heard", "why"),
    [
        ("a latte (a)\n(b)", "wins by fewer wrong actions: first has 50.0%"),
        ("a latte (a)\na latte (b)", "the lowest error; the next is first, with 50.0%"),
    ],
)
def test_the_recommendation_says_why_it_won(heard, why, coffee, manifest, write, tmp_path):
    files = {"first": write("a latte (a)\na mocha (b)", "1.trn"), "second": write(heard, "2.trn")}
    theirs = [
        Configuration(n, coffee, strategy="grammar", hypotheses={None: f}) for n, f in files.items()
    ]
    ours = Configuration("typed", coffee, strategy="grammar")
    test = manifest([{"id": name, "text": "a latte", **ORDER} for name in "ab"])
    figures = compare(Experiment(test, ours, [ours, *theirs]), tmp_path).figures
    assert figures["recommendation"]["configuration"] == "second"
    assert why in figures["recommendation"]["reason"]
    assert "2.trn" in figures["configurations"]["second"]["description"]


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
        ("min_confidence: 80", "yaml:3: .*min_confidence"),
        ("by: [rooom]", "Did you mean 'room'"),
        ("examples: [2]", "no examples to leave out"),
    ],
)
def test_faulty_experiments(write, manifest, coffee, tmp_path, more, message):
    file = write(f"app: {coffee}\ntest: {manifest(ROWS)}\n{more}", "experiment.yaml")
    with pytest.raises(PurportError, match=message):
        compare(read_experiment(file), tmp_path)
