"""Each experiment at a tiny size. Nothing here depends on how well a test sentence is heard."""

from dataclasses import replace

import pytest

from experiments import byblos, court, generated_data, parsing_spotting
from experiments.common import ROOT
from purport.building.compiled_app import compiled_app
from purport.evaluation.comparison import compare, read_experiment
from purport.ngram.adaptive.settings import CACHE_SIZES
from purport.ngram.choices import Method
from purport.ngram.corpus import read_turns

ORDERS = """
    lists:
      drink: [tea, flat white]
    intents:
      order:
        examples:
          - make me a [tea](drink)
          - can I get a [flat white](drink) please
          - I want a [tea](drink)
"""


@pytest.fixture
def voice():
    pytest.importorskip("piper")


@pytest.fixture
def rows(capsys):
    """The cells of the table rows that were printed."""

    def printed():
        lines = capsys.readouterr().out.splitlines()
        return [[c.strip() for c in line.split("|")[1:-1]] for line in lines if line[:1] == "|"]

    return printed


def test_clarissa_has_the_papers_configurations(data, tmp_path):
    experiment = read_experiment(ROOT / "experiments" / "clarissa.yaml")
    papers = {one.name: one for one in experiment.configurations if one.name[1] == "-"}
    assert len({(c.typed, c.strategy, c.settings) for c in papers.values()}) == 13
    for one in papers.values():
        assert set(one.settings.features) <= {"ngrams", "surface", "logical_form"}
        assert one.min_confidence == 0
    tiny = replace(experiment, configurations=[papers["T-3"]], sample=4)
    figures = compare(tiny, tmp_path).figures
    assert sum(group["utterances"] for group in figures["breakdowns"]["length"]) == 4


def test_the_court_grid_equals_scoring_each_model_alone(data):
    turns = read_turns(data / "hearings" / "train.jsonl")
    model, test = court.trained(turns[:150], "trigram"), turns[150:190]
    grid = court.perplexities(model, test)
    for name, method in court.SWITCHES.items():
        cached = model.start(Method.CACHE if name == "Both" else method, CACHE_SIZES[1])
        expected = [each.evaluate(test).perplexity for each in (model.start(method), cached)]
        assert grid[name][[0, 2]] == pytest.approx(expected, rel=1e-5)


def test_court_counts_the_same_words_in_every_cell(data, voice, rows, monkeypatch):
    monkeypatch.setattr(court, "SWITCHES", {"Both": Method.NONE})
    monkeypatch.setattr(court, "SPOKEN_CACHE_SIZES", [40])
    court.main([str(data), "errors", *"--kind trigram --turns 50 --words 1 --profile fast".split()])
    plain, cached = rows()[2:]
    assert (plain[2], cached[2]) == ("", "40")
    assert int(plain[3]) < int(plain[4]) == int(cached[4])


def test_generated_corpora_are_filtered_and_matched_in_size(write):
    sizes = generated_data.Sizes(matched=30, ladder=[40, 80], most_filtered=40)
    texts = list(
        generated_data.corpora(
            compiled_app(write(ORDERS), {}), lambda t: "I" not in t.upper().split(), sizes
        )
    )
    assert [len(text) for _, text in texts[:5]] == [3, 30, 30, 30, 30]
    assert len(texts[5][1]) == len(texts[6][1]) < 40
    assert [len(text) for _, text in texts[7:]] == [40, 80]
    for name, text in texts:
        assert all("{drink}" in line for line in text)
        assert any("i" in line.split() for line in text) != name.endswith("filtered")


def test_generated_models_are_trained_and_then_recognise(data, voice, rows, tmp_path):
    sizes = "--matched 5 --ladder 20 --filter 0 --sample 2".split()
    generated_data.main([str(data), "clinic", *sizes, "-o", str(tmp_path)])
    names = {row[0] for row in rows() if len(row) == 5}
    assert {"grammar", "uniform, filtered, 5", "probabilistic, 20"} <= names


def test_byblos_scores_each_pass(data, voice, rows):
    byblos.main([str(data), "--table", "passes", "--sample", "1"])
    table = rows()[2:]
    assert [row[0] for row in table] == list(byblos.TABLES["passes"])
    assert all(float(row[4]) == 100 * (2 * int(row[2]) + int(row[3])) for row in table)


def test_parsing_and_spotting_run_every_approach(data, rows, tmp_path):
    parts = ["perplexity", "grammatical"]
    parsing_spotting.main([str(data), *parts, "--sample", "2", "-o", str(tmp_path)])
    table = rows()
    assert all(1 < float(row[1]) < 100 and row[2] == "2 of 2" for row in table[2:5])
    assert [row[0] for row in table[7:]] == list(parsing_spotting.APPROACHES)
