import itertools
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from purport.errors import PurportError
from purport.ngram.choices import Smoothing
from purport.ngram.corpus import read_turns
from purport.ngram.interpolation import fit_weights, interpolate
from purport.ngram.training import train

sentences = st.lists(st.sampled_from(["a", "b", "c", "d", "<unk>"]), max_size=8)
corpora = st.lists(sentences, min_size=1, max_size=40)
orders = st.integers(1, 6)
smoothings = st.sampled_from(Smoothing)


def assert_distributions(model, text):
    every_word = model.encode(word for word in model.words if word != "<s>")
    for sentence in text:
        for length in range(len(sentence) + 1):
            probabilities = np.exp(model.next_scores(sentence[:length], every_word))
            assert probabilities.sum() == pytest.approx(1, abs=1e-4)
            assert probabilities.min() > 1e-20


@given(corpora, sentences, orders, smoothings, st.integers(1, 9))
def test_every_distribution_sums_to_one(corpus, other, order, smoothing, repeats):
    model = train(corpus * repeats, order, smoothing=smoothing)
    assert_distributions(model, [*corpus[:5], other])


@given(st.lists(st.tuples(corpora, orders, smoothings), min_size=1, max_size=3), sentences)
def test_every_interpolated_distribution_sums_to_one(recipes, held_back):
    models = [train(corpus, order, smoothing=smoothing) for corpus, order, smoothing in recipes]
    mixed = interpolate(models, fit_weights(models, [held_back]))
    assert_distributions(mixed, [held_back, *(corpus[0] for corpus, _, _ in recipes)])


@pytest.mark.parametrize("smoothing", Smoothing)
def test_estimated_discounts_sum_to_one(smoothing):
    rng = np.random.default_rng(0)
    text = [[f"w{n}" for n in rng.zipf(1.5, 8) % 500] for _ in range(3000)]
    assert_distributions(train(text, smoothing=smoothing), text[:10])


def test_kneser_ney_by_hand():
    model = train(["a b", "a c"], 2)
    # Predecessors: a 1, b 1, c 1, </s> 2. The discounts 0.5 and 1 leave half for five words.
    unigram = 0.5 / 5 + 0.5 / 5
    assert math.exp(model.log_probability("b")) == pytest.approx(unigram)
    assert math.exp(model.log_probability("b", ["a"])) == pytest.approx(0.5 / 2 + 0.5 * unigram)


def test_linear_discount_is_the_share_of_singletons():
    model = train(["a b", "a c"], 2, smoothing="linear")
    assert math.exp(model.log_probability("b", ["a"])) == pytest.approx((1 - 4 / 6) / 2)


def test_katz_keeps_large_counts_whole():
    counts = itertools.chain(*([r] * n for r, n in enumerate([100, 30, 14, 8, 5, 3], 1)), [50])
    text = [[f"w{word}"] * count for word, count in enumerate(counts)]
    model, total = train(text, 1, smoothing="katz"), sum(map(len, text)) + len(text)
    assert math.exp(model.log_probability(text[-1][0])) == pytest.approx(50 / total)
    assert math.exp(model.log_probability("<unk>")) == pytest.approx(100 / total)


@given(corpora, st.lists(st.text("ab c\t\xa0é", max_size=30) | st.just("<s> a </s>")), orders)
def test_batches_score_like_single_sentences(corpus, lines, order):
    model = train([*corpus, ["é", "aaaaaaaab", "aaaaaaaa"]], order)
    assert model.score_lines(lines) == pytest.approx([model.score(line) for line in lines])


def test_long_sentences_score_like_their_words():
    words = list(np.random.default_rng(0).choice(list("abc"), 3000))
    model = train([words], 6)
    one_by_one = [model.log_probability(words[n], words[n - 5 : n]) for n in range(5, 3000)]
    assert model.word_scores([words])[1][6:-1] == pytest.approx(one_by_one)


def test_weights_follow_the_held_back_text():
    tea, cars = train(["make some tea"] * 9), train(["start the car"] * 9)
    weights = fit_weights([tea, cars], ["make some tea"] * 90 + ["start the car"] * 10)
    assert weights == pytest.approx([0.9, 0.1], abs=0.03)
    mixed = interpolate([tea, cars], weights)
    expected = weights[0] * math.exp(tea.log_probability("make", ["<s>"]))
    assert math.exp(mixed.log_probability("make", ["<s>"])) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"sentences": []}, "no text"),
        ({"sentences": ["a"], "order": 7}, "from 1 to 6"),
        ({"sentences": ["a"], "smoothing": "add-one"}, "kneser-ney"),
        ({"sentences": [["a b"]]}, "not one word"),
    ],
)
def test_bad_requests_name_the_cause(arguments, cause):
    with pytest.raises(PurportError, match=cause):
        train(**arguments)


def test_hearings_match_lmplz(data):
    training, test = (read_turns(data / "hearings" / f"{n}.jsonl") for n in ("train", "test"))
    found = train(turn.text for turn in training).evaluate([turn.text for turn in test])
    assert found.perplexity == pytest.approx(112.95, rel=0.002)
