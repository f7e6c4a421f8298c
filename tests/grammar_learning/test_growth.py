"""A learned grammar grows in step with its examples."""

import json
import subprocess
import sys

import pytest

import purport
from purport.grammar.cfg import GrammarBuilder
from purport.grammar.examples import Example
from purport.grammar.learning import learn
from purport.languages.english import ENGLISH

SETS = [
    *("abroad/train-de", "abroad/train-nl", "accents/train", "an4/train", "banking/train-10"),
    *("banking/train", "barista/examples-432", "chatbots/train-powerplay11"),
    *("chatbots/train-sofmattress", "clinc/train", "dialogues/train", "doctor/train"),
    *("hearings/train", "read/train", "requests/media-10", "requests/office-10"),
    *("snips/train-full", "translated/train-de", "translated/train-it", "translated/train-nl"),
    "words/train",
]
TURNS_OF_HEARINGS = 500  # the whole has 900,000 words, and is meant for n-gram models
LOAD = """
import resource, sys
resource.setrlimit(resource.RLIMIT_DATA, (2**31, 2**31))
import purport
purport.load(sys.argv[1], strategy="grammar")
print(next(line.split()[1] for line in open("/proc/self/status") if "VmHWM" in line))
"""
CLAUSES = ["I pay", "she pays", "they wait", "it works", "we leave", "the card fails"]


def productions(clauses):
    text = " the ".join(CLAUSES[n % len(CLAUSES)] for n in range(clauses))
    lexicon, builder = ENGLISH.lexicon(ENGLISH.grammar()), GrammarBuilder(ENGLISH.spoken)
    learned = learn([Example(text, "go")], lexicon, builder, lambda *_: (), {})
    assert learned.report.unparsed
    return learned.report.sizes.productions


def test_each_clause_of_an_example_adds_only_its_own_rules():
    assert productions(24) < 2.5 * productions(12) < 500


def test_each_clause_of_a_row_still_agrees(write):
    examples = ["she pays not they wait not he works not we leave"]
    app = purport.load(
        write(json.dumps({"intents": {"go": {"examples": examples}}})), strategy="grammar"
    )
    assert app.parse("they wait not she pays not we leave not he pays").accepted
    assert not app.parse("they wait not she wait not we leave not he pays").accepted
    assert not app.parse("they wait not she pays not we leave not he leave").accepted


@pytest.mark.skipif(sys.platform != "linux", reason="the cap needs Linux")
@pytest.mark.parametrize("name", SETS)
def test_a_public_set_loads_in_memory_that_is_in_step_with_its_words(
    data, write, monkeypatch, name
):
    lines = (data / f"{name}.jsonl").read_text(encoding="utf-8").strip().split("\n")
    lines = lines[:TURNS_OF_HEARINGS] if name == "hearings/train" else lines
    path = write("\n".join(lines), "app.jsonl")
    monkeypatch.setenv("PURPORT_CACHE", str(path.parent))  # so that it is built anew
    done = subprocess.run(
        [sys.executable, "-c", LOAD, path], capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stderr
    words = sum(len(json.loads(line)["text"].split()) for line in lines)
    assert int(done.stdout) < 400_000 + 8 * words  # kB
