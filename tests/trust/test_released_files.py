"""The files that a release wrote open whole, and work, in every later one."""

import json
import zipfile

import pytest

import purport
from purport.ngram.adaptive.store import read_model
from purport.ngram.corpus import read_turns
from purport.understanding.statistics import is_current
from purport.understanding.text_models import PART

APPS = ["barista-adapted-accurate.purport", "coffee-adapted-fast.purport", "home.purport"]


@pytest.fixture
def stored(cases):
    return cases / "stored"


def members(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def assert_holds(new, old):
    """A record, which is a list that starts with its name, may have gained fields at its end."""
    if isinstance(old, list):
        assert len(new) >= len(old) if old[0] else len(new) == len(old)
        for pair in zip(new, old, strict=False):
            assert_holds(*pair)
    elif isinstance(old, dict):
        assert list(new) == list(old)
        for key in old:
            assert_holds(new[key], old[key])
    else:
        assert new == old


def test_each_file_has_a_test(stored):
    assert {file.name for file in stored.iterdir()} == {*APPS, "hearing.zip"}


@pytest.mark.parametrize("name", APPS)
def test_an_app_that_is_saved_again_has_lost_nothing(stored, tmp_path, name):
    purport.load(stored / name).save(tmp_path / name)
    old, new = members(stored / name), members(tmp_path / name)
    assert_holds(*(json.loads(each.pop("app.json"))["app"] for each in (new, old)))
    assert old
    if old.pop(PART, None):  # they are trained again from the examples, on the tuned encoder
        assert is_current(new[PART])
    assert old.items() <= new.items()


def adapted(path, profile):
    """The app, once it is seen to hear with its own head."""
    app = purport.load(path, profile=profile)
    calibration = members(path)[f"heads/{profile}/adapted.json"]
    assert [head.calibration for head in app.models.heads] == [calibration]
    return app


def test_the_adapted_coffee_app_takes_an_order(stored, coffee):
    result = adapted(stored / "coffee-adapted-fast.purport", "fast").recognize(
        coffee / "order.flac"
    )
    assert result.accepted
    assert result.slots == {"size": "large", "drink": "latte", "milk": "oat milk"}


def test_the_adapted_barista_app_takes_recorded_orders(stored, data):
    app = adapted(stored / "barista-adapted-accurate.purport", "accurate")
    for line in (data / "barista" / "test.jsonl").read_text().splitlines()[:3]:
        row = json.loads(line)
        result = app.recognize(data / "barista" / row["audio"])
        assert (result.accepted, result.slots) == (True, row["slots"])


def test_the_app_with_text_models_understands_its_examples_and_more(stored):
    app = purport.load(stored / "home.purport")
    assert len(app.definition.examples) == 71
    for text in ("turn on the kitchen lights", "i'd like the kitchen lights on"):
        result = app.parse(text)
        assert (result.intent, result.slots) == ("lights_on", {"room": "kitchen"})


def test_the_adaptive_model_has_the_perplexity_that_it_had(stored, data):
    turns = read_turns(data / "hearings" / "train.jsonl")[400:440]
    model = read_model(stored / "hearing.zip")
    assert len(model.roles) == 2
    assert model.start().evaluate(turns).perplexity == pytest.approx(90.893, abs=0.001)
