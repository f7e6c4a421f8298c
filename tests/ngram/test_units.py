import itertools
import math

import numpy as np
import pytest

from purport.errors import PurportError
from purport.ngram.class_file import read_classes
from purport.ngram.model import NgramModel
from purport.ngram.network import add_bigrams, bigram_network
from purport.ngram.phrases import learn_phrases
from purport.ngram.training import train
from purport.ngram.units import Units
from purport.search.network import NO_CALL, NO_WORD, NetworkBuilder

SIZES = Units.of_classes({"size": {"small": 2, "extra large": 1, "extra": 1}})
ORDERS = ["a small latte", "a small mocha", "one latte please", "a [size] tea"]


def test_the_longest_phrase_is_joined():
    units = SIZES | Units.of_compounds(["flat white"])
    joined = units.join("an extra large flat white extra flat".split())
    assert joined == ["an", "[size]", "flat_white", "[size]", "flat"]


def test_unseen_members_share_the_counts_of_their_class():
    model = train(ORDERS, units=SIZES)
    gap = model.score("a small latte") - model.score("a extra large latte")
    assert gap == pytest.approx(math.log(2), abs=0.1)


def test_a_sentence_sums_over_its_readings():
    model = train(ORDERS, units=SIZES)
    tokens = NgramModel(model.words, model.orders)
    readings = {"a [size]": 0.25, "a [size] large": 0.25, "a extra large": 1}
    expected = sum(share * math.exp(tokens.score(text)) for text, share in readings.items())
    assert model.score("a extra large") == pytest.approx(math.log(expected))


@pytest.mark.parametrize("before", ["", "a", "a extra", "a extra large", "unheard"])
def test_next_words_sum_to_one(before):
    model = train(ORDERS, units=SIZES)
    words = model.encode(word for word in model.words if word not in ("<s>", "[size]"))
    assert np.exp(model.next_scores(before.split(), words)).sum() == pytest.approx(1, abs=1e-5)


def test_set_phrases_are_learned():
    endings = itertools.product("abcdef", "uvwxyz")
    text = [f"{first} may it please the court {last}" for first, last in endings]
    assert "may_it_please_the_court" in learn_phrases(text, 12).members


def test_class_files_keep_words_as_written(tmp_path):
    path = tmp_path / "classes.yaml"
    path.write_text("answer: [yes, no, 07, No]\nsize: {small: 3, Extra Large: 1}\n")
    assert read_classes(path, prose=True).members == {
        "[answer]": {("yes",): 0.25, ("no",): 0.5, ("07",): 0.25},
        "[size]": {("small",): 0.75, ("extra", "large"): 0.25},
    }


@pytest.mark.parametrize(
    "line", ["b: []", "b: c", "b: {c: many}", "b: {c: -1}", "b: [[c]]", "a: [c]", "b: c: d"]
)
def test_bad_classes_get_their_line(tmp_path, line):
    (tmp_path / "c.yaml").write_text(f"a: [b]\n{line}\n")
    with pytest.raises(PurportError, match=r"c\.yaml:2: "):
        read_classes(tmp_path / "c.yaml")


def best_path(network, words, state=0, final=NetworkBuilder.END):
    arcs, best = network.arcs, 0.0 if state == final and not words else -math.inf
    for arc in range(arcs.first[state], arcs.first[state + 1]):
        call, word = arcs.call[arc], arcs.word[arc]
        if call != NO_CALL:
            lengths = range(1, len(words) + 1)
            ways = [(n, best_path(network, words[:n], call, arcs.final[call])) for n in lengths]
        elif word == NO_WORD:
            ways = [(0, 0.0)]
        else:
            ways = [(1, 0.0)] if words[:1] == [network.words[word]] else []
        for used, score in ways:
            rest = best_path(network, words[used:], arcs.target[arc], final)
            best = max(best, arcs.weight[arc] + score + rest)
    return best


@pytest.mark.parametrize("order", [1, 2])
@pytest.mark.parametrize("text", ["a small latte", "please mocha a", ""])
def test_the_network_scores_like_the_model(order, text):
    model = train(ORDERS, order)
    found = best_path(bigram_network(model, scale=2), text.split())
    assert found == pytest.approx(2 * model.score(text))


def test_the_network_calls_classes():
    model = train(ORDERS, 2, units=SIZES)
    expected = NgramModel(model.words, model.orders).score("a [size] tea") + math.log(0.25)
    assert best_path(bigram_network(model), "a extra large tea".split()) == pytest.approx(expected)


def test_the_caller_can_read_tokens_its_own_way():
    builder = NetworkBuilder()

    def add_token(token, source, target, weight):
        builder.arc(source, target, weight, word=token.upper(), tags=[token])

    add_bigrams(train(["go on"]), builder, add_token)
    network = builder.build()
    assert (set(network.words), set(network.tags)) == ({"GO", "ON"}, {"go", "on"})
