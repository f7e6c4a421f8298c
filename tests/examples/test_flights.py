"""Scripted conversations about flights."""

import subprocess
import sys
from datetime import date
from itertools import permutations

import pytest

import purport
from examples.flights import scoring
from examples.flights.agent import APP, Agent
from examples.flights.queries import Query, retrieve
from examples.flights.timetable import AIRLINES, CITIES, generated_timetable

MONDAY = date(2027, 3, 1)
ROUTE = {"origin": "Boston", "destination": "Denver"}


@pytest.fixture(scope="module")
def app():
    return purport.load(APP)


@pytest.fixture(scope="module")
def database():
    return generated_timetable()


@pytest.fixture
def agent(database):
    return Agent(database, MONDAY)


@pytest.fixture
def ask(app, agent):
    dialogue = app.dialogue()
    return lambda text: agent.respond(dialogue, dialogue.parse(text, **agent.options()))


def test_follow_ups_use_the_context(ask, agent):
    everything = ask("show me flights from Boston to Denver on Friday").rows
    assert {(row["origin"], row["date"]) for row in everything} == {("Boston", "2027-03-05")}
    morning = ask("only the morning ones").rows
    assert morning == [row for row in everything if 5 * 60 <= row["departs"] < 12 * 60] != []
    fares = ask("how much are they").rows
    assert len(fares) == len(morning)
    assert ask("which one is the cheapest").rows == fares[:1]
    assert ask("what about first class").rows[0]["price"] == 3 * fares[0]["price"]
    assert ask("what's the weather in Denver").rows is None
    ask("and the way back on Sunday")
    back = {"origin": "Denver", "destination": "Boston", "cabin": "first", "date": "2027-03-07"}
    assert agent.context == Query("fares", back)
    ask("which airlines fly from Miami to Seattle")
    assert agent.context == Query("airlines", {"origin": "Miami", "destination": "Seattle"})
    assert ask("start over").text == "Where from?"


def test_a_missing_city_is_asked_for(ask, agent):
    assert ask("I want to fly to Denver").text == "Where from?"
    assert ask("from Boston").rows
    assert agent.context == Query("flights", ROUTE)
    turns = ("start over", "Boston", "pardon")
    assert [ask(text).text for text in turns] == ["Where from?", "Where to?", "Where to?"]
    assert ask("Denver").rows and agent.context == Query("flights", ROUTE)


@pytest.mark.parametrize(
    ("turns", "limits"),
    [
        ("anything but Delta", {"notAirline": ["Delta"]}),
        ("not Delta; any airline except United", {"notAirline": ["Delta", "United"]}),
        ("on Delta; anything but Delta", {"notAirline": ["Delta"]}),
        ("anything but Delta; what about Delta", {"airline": "Delta"}),
        ("no red-eyes", {"notPeriod": ["night"]}),
        ("over three hundred dollars", {"minFare": 300}),
        ("nothing over three hundred dollars", {"maxFare": 300}),
        ("over 300 dollars; under 200 dollars", {"maxFare": 200}),
        ("two tickets", {"party": 2}),
        ("on Friday; the day after", {"date": "2027-03-06"}),
        ("on Friday; what about the day before", {"date": "2027-03-04"}),
        ("on Friday; this evening", {"date": "2027-03-01", "period": "evening"}),
        ("in the morning; after 5 pm", {"departAfter": "17:00"}),
        ("in the morning; after 9 am", {"period": "morning", "departAfter": "09:00"}),
        ("after 5 pm; only the morning ones", {"period": "morning"}),
        ("after 5 pm; arriving before noon", {"arriveBefore": "12:00"}),
        ("anything cheaper", {"pick": "cheapest"}),
        ("two days later", {}),
        ("Delta and United", {}),
    ],
)
def test_follow_ups_set_just_the_limits_that_they_mean(ask, agent, turns, limits):
    ask("flights from Boston to Denver")
    answers = [ask(text) for text in turns.split(";")]
    assert agent.context.slots == ROUTE | limits
    assert bool(answers[-1].rows) == bool(limits)


def test_the_rows_meet_exclusions_bounds_and_comparisons(ask):
    everything = ask("fares from Boston to Denver").rows
    rows = ask("anything but Delta").rows
    assert rows == [row for row in everything if row["airline"] != "Delta"]
    assert ask("over 250 dollars").rows == [row for row in rows if row["price"] >= 250]
    assert ask("anything cheaper").rows == [row for row in rows if row["price"] < 250]
    assert all(row["total"] == 3 * row["price"] for row in ask("for three people").rows)
    assert ask("for three people").text.startswith("That changes nothing")
    evening = ask("evening flights from Boston to Denver").rows
    assert ask("anything later").rows[0]["departs"] > evening[-1]["departs"]


def test_a_correction_is_confirmed_and_replaces_the_last_query(ask, agent):
    ask("flights from Boston to Denver")
    ask("and the way back on Sunday")
    question = "Did you mean: Flights from Denver to Boston on Friday 5 March?"
    assert ask("no, Friday").text == question
    assert agent.context.slots["date"] == "2027-03-07"
    assert {(row["origin"], row["date"]) for row in ask("yes").rows} == {("Denver", "2027-03-05")}


def test_a_doubtful_query_that_retrieves_nothing_is_not_answered(agent):
    command = purport.Command("flights", {"origin": ["Boston"], "destination": ["Boston"]})
    nbest = [purport.Hypothesis(commands=[command], confidence=0.5)]
    assert agent.answer(purport.Result(reason="refused by the app", nbest=nbest)).rows is None


def test_times_limit_the_rows(ask):
    rows = ask("when do flights from Boston to Denver leave after two pm").rows
    assert rows and all(row["departs"] >= 14 * 60 for row in rows)
    rows = ask("which of those arrive before ten pm").rows
    assert rows and all(14 * 60 < row["arrives"] <= 22 * 60 for row in rows)


def test_a_query_that_retrieves_nothing_is_answered_as_asked(ask):
    answer = ask("flights from Boston to Seattle under twenty dollars")
    assert answer.rows == [] and answer.text.endswith("at most $20: none found.")


def test_only_a_hypothesis_that_retrieves_something_is_accepted(agent):
    def hypothesis(**slots):
        command = purport.Command("flights", {slot: [value] for slot, value in slots.items()})
        return purport.Hypothesis(commands=[command])

    assert agent.accept(hypothesis(**ROUTE))
    assert not agent.accept(hypothesis(origin="Boston", destination="Boston"))
    assert not agent.accept(hypothesis(origin="Boston", destination="Denver' OR '1' = '1"))
    assert agent.context == Query()


def test_the_timetable_serves_all_that_the_app_can_ask(app, database):
    values = {
        name: {e.value for e in app.definition.lists[name].entries} for name in ("city", "airline")
    }
    assert values == {"city": set(CITIES), "airline": set(AIRLINES)}
    for origin, destination in permutations(CITIES, 2):
        assert retrieve(
            database, Query(slots={"origin": origin, "destination": destination}), MONDAY
        )


def test_weighted_error(app, database):
    line = {"intent": "refine", "slots": {"period": "evening"}, "context": {"slots": ROUTE}}
    unanswerable = {"intent": None, "slots": {}}
    verdicts = [
        scoring.verdict(line, app.parse("only the evening ones"), database),
        scoring.verdict(line, app.parse("only the morning ones"), database),
        scoring.verdict(line, purport.Result(), database),
        scoring.verdict(unanswerable, purport.Result(), database),
        scoring.verdict(unanswerable, app.parse("Boston to Denver"), database),
    ]
    assert verdicts == ["true", "false", "no answer", "true", "false"]
    assert scoring.weighted_error(verdicts) == 100


def test_the_command(app):
    done = subprocess.run(
        [sys.executable, "-m", "examples.flights"],
        input="the cheapest fare from Boston to Denver\n",
        cwd=APP.parent.parent,
        capture_output=True,
        text=True,
        check=True,
    )
    assert "generated" in done.stderr
    assert done.stdout.startswith("Fares from Boston to Denver") and "economy" in done.stdout
