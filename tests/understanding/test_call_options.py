"""What can change from one call to the next."""

from concurrent.futures import ThreadPoolExecutor
from datetime import date, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import purport

APP = """
lists: {name: [Anna], place: [home]}
intents:
  call: {templates: ["call {name} [at {place}]", "{name} and {name:second}"]}
  confirm: {templates: ["yes"]}
  agree: {templates: ["yes"]}
  book: {templates: ["book {date}"]}
"""


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    file = tmp_path_factory.mktemp("app") / "app.yaml"
    file.write_text(APP)
    return file


@pytest.fixture(scope="module")
def app(path):
    return purport.load(path)


def test_lists_last_for_one_call(app):
    lists = {"name": ["Zoë", {"Dr. Wu": ["the doctor"]}]}
    assert app.parse("call the doctor at home", lists=lists).slots == {
        "name": "Dr. Wu",
        "place": "home",
    }
    assert app.parse("um, zoe, call", lists=lists).slots == {"name": "Zoë"}
    assert not app.parse("call Anna", lists=lists).accepted
    assert not app.parse("call Anna", lists={"name": []}).accepted
    assert app.parse("call Anna").accepted
    lists["name"].append("Anna")
    assert app.parse("call Anna", lists=lists).accepted


NAMES = st.lists(
    st.sampled_from(["Bo", "Bo Li", "Li", "R2", "Room 101", "home", "AJ"]), unique=True
)


@settings(max_examples=15)
@given(st.one_of(NAMES, st.just({"range": [1, 200]}), st.just({"type": "text"})))
def test_a_call_with_lists_equals_a_load_with_them(path, app, names):
    loaded = purport.load(path, lists={"name": names})
    for text in (
        "call Bo Li",
        "call r two at home",
        "Li and Bo",
        "call room 101",
        "call 101",
        "aj",
    ):
        swapped, rebuilt = app.parse(text, lists={"name": names}), loaded.parse(text)
        # The text models learn from the lists of the load, so loose words differ in probability.
        if any(each.source == "template" for each in loaded.candidates(text)):
            assert (swapped.commands, swapped.spans) == (rebuilt.commands, rebuilt.spans)
        assert not (swapped.accepted and rebuilt.accepted) or swapped.commands == rebuilt.commands


def test_threads_do_not_see_each_others_lists(app):
    names = [f"guest {number}" for number in range(40)]
    with ThreadPoolExecutor(8) as pool:
        results = pool.map(lambda name: app.parse(f"call {name}", lists={"name": [name]}), names)
        assert [result.slots["name"] for result in results] == names


def test_only_active_intents_are_accepted(app):
    assert app.parse("yes", intents=["agree"]).intent == "agree"
    assert app.parse("yes", intents="confirm").confidence > 0.9
    assert app.parse("call Anna", intents=["agree"]).reason == "intent not active"
    assert not app.parse("yes", intents=[]).accepted


def test_the_next_meaning_is_tried_when_the_app_refuses_one(app):
    seen = []
    result = app.parse("yes", accept=lambda h: seen.append(h.intent) or h.intent == "agree")
    assert (seen, result.intent) == (["confirm", "agree"], "agree")
    assert app.parse("yes", accept=lambda _: False).reason == "refused by the app"


def test_the_depth_limits_the_meanings_tried(path):
    app = purport.load(path, settings=purport.Settings(depth=1))
    assert not app.parse("yes", accept=lambda h: h.intent == "agree").accepted


def test_dates_are_relative_to_the_given_today(app):
    assert app.parse("book tomorrow", today=date(2027, 2, 28)).slots == {"date": "2027-03-01"}
    assert app.parse("uh, book today", today=datetime(2030, 1, 1, 9)).slots == {
        "date": "2030-01-01"
    }
    assert app.parse("book February 30").reason == "no such value"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"intents": ["cal"]}, "no intent 'cal'"),
        ({"list": {}}, "no option 'list'"),
        ({"lists": ["a"]}, "lists by name"),
        ({"today": "monday"}, "datetime.date"),
        ({"accept": True}, "must be a function"),
    ],
)
def test_a_bad_option_is_explained(app, options, message):
    with pytest.raises(purport.PurportError, match=message):
        app.parse("yes", **options)


@pytest.mark.parametrize("fields", [{"depth": 0}, {"features": ["all"]}, {"fallback": "yes"}])
def test_bad_settings_are_refused(fields):
    with pytest.raises(purport.PurportError):
        purport.Settings(**fields)
