import numpy as np
import pytest

from purport import Command, PurportError, Result
from purport.errors import Location
from purport.evaluation.metrics import MeaningFigures, calibration, tradeoff
from purport.evaluation.significance import bootstrap, mcnemar
from purport.evaluation.trials import Trial
from purport.formats.manifest import Row


@pytest.mark.parametrize(
    ("wins", "losses", "p"),
    [(0, 0, 1), (5, 0, 2 / 32), (1, 9, 22 / 1024), (4, 4, 1), (5100, 4900, 0.046586)],
)
def test_mcnemar_is_the_exact_binomial_test(wins, losses, p):
    first = [False] * wins + [True] * losses + [True, False]
    second = [True] * wins + [False] * losses + [True, False]
    found = mcnemar(first, second)
    assert (found.first_better, found.second_better) == (wins, losses)
    assert found.p == pytest.approx(p, rel=1e-4)


def test_the_bootstrap_agrees_with_drawing_utterances():
    rng = np.random.default_rng(1)
    words = rng.integers(1, 12, 300)
    errors = rng.binomial(words, 0.15)
    drawn = rng.integers(300, size=(5000, 300))
    expected = np.quantile(errors[drawn].sum(1) / words[drawn].sum(1), [0.025, 0.975])
    assert bootstrap(errors, words) == pytest.approx(expected, abs=0.002)
    assert bootstrap([True] * 200 + [False] * 800) == pytest.approx((0.175, 0.225), abs=0.002)


def test_both_sides_must_have_the_same_utterances():
    with pytest.raises(PurportError, match="as many"):
        mcnemar([True], [True, False])


def test_thresholds_and_calibration():
    def trial(meant, found, confidence):
        row = Row("", Location(""), None, None, True, meant, None, None)
        return Trial(
            row, Result("", [Command(found, {})] if found else [], confidence, bool(found))
        )

    cases = [
        ("a", "a", 0.95),
        ("a", "b", 0.95),
        ("a", "a", 0.5),
        (None, "a", 0.3),
        ("a", None, 0.2),
    ]
    trials = [trial(*case) for case in cases]
    rates = [(point.rejected_rate, point.incorrect_rate) for point in tradeoff(trials)]
    assert rates == [(0.2, 0.4), (0.2, 0.2), (0.8, 0)]
    assert MeaningFigures.of(trials).calibration_error == pytest.approx((0.9 + 0.5 + 0.3) / 4)
    assert [point.confidence for point in tradeoff(trials)] == [0, 0.31, 0.96]
    assert len(tradeoff([trial("a", "b", 1.0)])) == 1
    assert [(one.results, one.accuracy) for one in calibration(trials, 2)] == [(2, 0.5), (2, 0.5)]
    assert [(one.results, one.accuracy) for one in calibration(trials, 3)] == [(4, 0.5)]
