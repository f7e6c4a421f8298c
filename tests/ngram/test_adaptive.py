from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from purport.errors import PurportError
from purport.ngram.adaptive.caches import EVERYONE, SPEAKER, Caches
from purport.ngram.adaptive.fitting import train_adaptive
from purport.ngram.adaptive.model import AdaptiveModel
from purport.ngram.adaptive.store import read_model, write_adaptive
from purport.ngram.choices import Method
from purport.ngram.corpus import Turn, read_turns

WAYS = [*((method, None) for method in Method), (Method.CACHE, 7), (Method.HYBRID_2, 50)]


def hearing_of(seed, length):
    """Each role has its own favourite words, and every tenth turn starts a new topic."""
    rng, turns = np.random.default_rng(seed), []
    for index in range(length):
        if index % 10 == 0:
            topic = rng.integers(60, size=3)
        role, longest, offset = [("lawyer", 40, 0), ("witness", 12, 30)][index % 2]
        size = rng.integers(1, longest)
        usual = (rng.zipf(1.6, size) + offset) % 60
        words = np.where(rng.random(size) < 0.3, rng.choice(topic, size), usual)
        turns.append(Turn(" ".join(f"w{word}" for word in words), f"the {role}", role))
    return turns


@pytest.fixture(scope="module")
def model():
    fitted = train_adaptive(hearing_of(0, 600))
    usual = fitted.settings.high_perplexity / 1.15  # so that the hybrids switch often
    return replace(fitted, settings=replace(fitted.settings, high_perplexity=usual))


@pytest.mark.parametrize("way", WAYS)
def test_each_word_comes_from_a_distribution_that_saw_only_the_past(model, way):
    """Whatever word comes next, and whatever follows it, the probabilities sum to one."""
    *past, last = hearing_of(1, 13)
    words = [word for word in model.general.words if word != "<s>"]
    start, total = f"{last.text} {last.text} unheard", 0.0
    for word in words:
        hearing = model.start(*way)
        for turn in past:
            hearing.hear(turn)
        text = start if word == "</s>" else f"{start} {word} {word} w1 {word}"
        total += np.exp(hearing.hear(replace(last, text=text))[len(start.split())])
    assert total == pytest.approx(1, abs=1e-4)


@pytest.mark.parametrize("way", WAYS)
def test_considering_words_sums_to_one_and_changes_nothing(model, way):
    every_word = model.general.encode(word for word in model.general.words if word != "<s>")
    curious, quiet = model.start(*way), model.start(*way)
    for turn in hearing_of(2, 60):
        assert np.exp(curious.next_scores(turn, every_word)).sum() == pytest.approx(1, abs=1e-4)
        first = model.general.encode(turn.text.split()[:1])
        expected = curious.next_scores(replace(turn, text=""), first)[0]
        scores = curious.hear(turn)
        assert scores[0] == pytest.approx(expected)
        assert scores == pytest.approx(quiet.hear(turn))


def test_every_method_beats_the_fixed_model_and_the_mixture_wins(model):
    found = {method: model.start(method).evaluate(hearing_of(3, 300)) for method in Method}
    ranked = sorted(found, key=lambda method: found[method].perplexity)
    assert (ranked[0], ranked[-1]) == (Method.MIXTURE, Method.NONE)
    assert len({round(result.perplexity, 3) for result in found.values()}) == len(Method)


def test_hybrids_switch_only_when_the_last_words_were_perplexing(model):
    witness = Turn("w31 w32", role="witness")
    for text, expected in (("w1 " * 70, Method.NONE), ("w20 w50 w25 w55 " * 20, Method.SPEAKER)):
        hybrid = model.start(Method.HYBRID_1)
        hybrid.hear(Turn(text))
        assert hybrid.hear(witness) == pytest.approx(model.start(expected).hear(witness))


def test_known_speakers_bring_their_role(model):
    scores = [
        model.start(Method.SPEAKER).hear(Turn("w31", *who))[0]
        for who in [("", "witness"), ("the witness",), ("Witness",), ("a stranger",)]
    ]
    assert scores[0] == scores[1] == scores[2] > scores[3]


@given(st.lists(st.tuples(st.integers(3, 40), st.integers(0, 1)), min_size=1, max_size=300))
def test_caches_count_their_windows(heard):
    caches, sizes = Caches([5, 30]), [5, 30]
    words = [1, 1, *(word for word, _ in heard)]
    for at, (word, speaker) in enumerate(heard):
        found = caches.look_up(np.array([words[at : at + 3]], np.int32), speaker, learn=True)
        for index, size in enumerate(sizes):
            window = heard[max(at - size, 0) : at]
            assert found.hits[0, SPEAKER, 0, index] == window.count((word, speaker))
            assert found.totals[0, EVERYONE, 0, index] == len(window)
            assert found.variety[0, EVERYONE, 0, index] == len(dict(window))


def test_a_saved_model_scores_the_same(model, tmp_path):
    write_adaptive(model, tmp_path / "m.zip")
    turns = hearing_of(4, 50)
    expected = model.start().evaluate(turns).perplexity
    assert read_model(tmp_path / "m.zip").start().evaluate(turns).perplexity == pytest.approx(
        expected, rel=1e-4
    )
    (tmp_path / "cut.zip").write_bytes((tmp_path / "m.zip").read_bytes()[:-100])
    with pytest.raises(PurportError, match="no whole adaptive model"):
        read_model(tmp_path / "cut.zip")


def test_a_file_states_its_format_and_a_later_one_is_refused(tmp_path, monkeypatch, model):
    with monkeypatch.context() as patch:
        patch.setattr("purport.ngram.adaptive.store.FORMAT", 2)
        write_adaptive(model, tmp_path / "m.zip")
    with pytest.raises(PurportError, match="a newer Purport"):
        read_model(tmp_path / "m.zip")


@pytest.mark.parametrize("method", Method)
def test_two_turns_are_enough(method):
    turns = [Turn("is it", role="asker"), Turn("it is", role="teller")]
    assert train_adaptive(turns).start(method).evaluate(turns).perplexity < 5


def test_switching_needs_roles(model):
    with pytest.raises(PurportError, match="purport lm adapt"):
        AdaptiveModel(model.general).start(Method.SPEAKER)


def test_the_mixture_gains_a_quarter_on_the_hearings(data):
    training, test = (read_turns(data / "hearings" / f"{n}.jsonl") for n in ("train", "test"))
    model = train_adaptive(training)
    fixed, mixed = (model.start(method).evaluate(test) for method in ("none", "mixture"))
    assert mixed.unknown == fixed.unknown
    assert mixed.perplexity < 0.75 * fixed.perplexity
