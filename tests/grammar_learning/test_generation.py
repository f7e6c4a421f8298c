import json
import math
from itertools import islice

import pytest
from typer.testing import CliRunner

import purport
from purport import cli
from purport.errors import AppError, PurportError
from purport.grammar.cfg import KEPT_WHOLE, Grammar, Production, Ref
from purport.grammar.confusions import find_confusions
from purport.grammar.generation import generate
from purport.grammar.tags import Close, Intent, Open, Value

S = Ref("s")
DOORS = """
    lists: {room: [hall, cellar], level: {range: [1, 99]}}
    intents:
      lock: {templates: ["lock the {room} door"]}
      unlock: {templates: ["unlock the {room} door"]}
      dim: {templates: ["dim to {level}"]}
    reject: [lock the cat in]
"""


def texts(grammar, count, **options):
    return [" ".join(each.words) for each in islice(generate(grammar, **options), count)]


def test_seeded_and_by_probability_or_uniform():
    rule = [Production(("yes",), math.log(0.9)), Production(("no",), math.log(0.1))]
    grammar = Grammar({"s": rule}, "s")
    assert texts(grammar, 50, seed=1) == texts(grammar, 50, seed=1) != texts(grammar, 50, seed=2)
    assert 860 < texts(grammar, 1000).count("yes") < 940
    assert 440 < texts(grammar, 1000, uniform=True).count("yes") < 560


@pytest.mark.parametrize("growth", [(S, S, S), (S, "and", S), (S,)])
def test_runaway_recursion_is_bounded(growth):
    grammar = Grammar({"s": [Production(growth), Production(("x",), -30.0)]}, "s")
    assert all(1 <= len(text.split()) <= 12 for text in texts(grammar, 20, max_words=10))


def test_dead_ends_and_rejects_are_never_drawn():
    dead = [Production((Intent(None), "no")), Production(("no", Ref("loop")))]
    rules = {"s": dead, "loop": [Production(("no", Ref("loop")))]}
    with pytest.raises(AppError, match="no sentences"):
        texts(Grammar(rules, "s"), 1)
    rules["s"] = [*dead, Production(("yes",), -9.0)]
    assert texts(Grammar(rules, "s"), 5) == ["yes"] * 5


def run(*arguments):
    result = CliRunner().invoke(cli.app, ["generate", *map(str, arguments)], catch_exceptions=False)
    return result.stdout.splitlines()


def test_the_command_filters_by_meaning(write):
    app = write(DOORS)
    lines = run(app, "-n", 3, "--intent", "unlock", "--slot", "room=hall")
    assert lines == ["unlock the hall door"] * 3
    (record,) = map(json.loads, run(app, "-n", 1, "--slot", "level=15", "--json"))
    assert record == {
        "id": "1",
        "text": "dim to fifteen",
        "intent": "dim",
        "slots": {"level": 15},
        "spans": [[7, 14, "level"]],
    }
    with pytest.raises(PurportError, match="has that meaning"):
        run(app, "--intent", "open")


def test_the_build_report_pairs_sentences_that_sound_alike(write):
    report = purport.load(write(DOORS)).report()
    pairs = [set(line.strip().split(" / ")) for line in report.splitlines()]
    assert {"lock the hall door", "unlock the hall door"} in pairs
    assert {"dim to fifteen", "dim to fifty"} in pairs


def test_a_long_list_hides_no_pair_and_equal_meanings_are_no_pair():
    names = [f"n{number:04}" for number in range(10_000)]
    person = (Open("who"), Ref("name"), Close())
    verbs = {"call": "ring", "calls": "ring", "lock": "lock", "unlock": "unlock"}
    rules = {
        "s": [Production((Intent(intent), verb, *person), -1.4) for verb, intent in verbs.items()],
        "name": [Production((name, Value(name)), -9.2) for name in names],
    }
    found = find_confusions(Grammar(rules, "s"), lambda word: [tuple(word.encode())])
    assert {found[0].first.words[0], found[0].second.words[0]} == {"lock", "unlock"}
    assert len(found) == 20
    assert all(pair.first.words[0] == pair.second.words[0] for pair in found[1:])


def test_a_pair_is_found_after_optional_words(templates):
    report = templates("[please] [now] {verb} [it]", lists={"verb": ["lock", "unlock"]}).report()
    assert "lock" in report.splitlines()[-1].split()
    assert "unlock" in report.splitlines()[-1].split()


def test_an_example_kept_whole_is_no_uniform_alternative(write):
    verbs = ["stop", "start", "pause", "open", "close"]
    examples = [*(f"{verb} the {thing}" for verb in verbs for thing in ("fan", "oven")), "turn it"]
    app = {"intents": {"one": {"examples": examples}, "two": {"examples": ["turn it"]}}}
    grammar = purport.load(write(json.dumps(app)), strategy="grammar").grammar
    copies = grammar.rules[KEPT_WHOLE]
    assert copies
    others = {name: [p for p in own if p not in copies] for name, own in grammar.rules.items()}
    drawn, without = (
        texts(Grammar(rules, grammar.start), 2000, uniform=True).count("turn it")
        for rules in (grammar.rules, others)
    )
    assert drawn == pytest.approx(without, abs=100)
