from itertools import pairwise

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.datasets import make_moons

from mlcourse import kernels
from mlcourse.solvers import run, smo_steps

X, LABELS = make_moons(40, noise=0.3, random_state=0)
Y, K = 2 * LABELS - 1, kernels.rbf(X, X, 1.0)


def test_two_points_take_one_step():
    points = [[2, 4], [4, 2]]
    start, end = smo_steps(kernels.linear(points, points), [1, -1], np.inf)
    assert (start.pair, start.dual, start.primal) == (None, 0, np.inf)
    assert end.pair == (0, 1)
    assert_allclose([*end.alpha, end.b, end.primal, end.dual], [0.25, 0.25, 0, 0.25, 0.25])


def test_each_step_moves_one_pair_uphill_within_the_constraints():
    result = run(smo_steps(K, Y, 3.0, tol=1e-8), 5000)
    assert result.reason == "converged"
    for before, after in pairwise(result.states):
        assert set(np.flatnonzero(before.alpha != after.alpha)) == set(after.pair)
        assert after.alpha.max() <= 3 and abs(after.alpha @ Y) < 1e-12
        assert after.dual >= before.dual - 1e-12
    assert min(state.primal for state in result.states) >= result.state.dual - 1e-12
    assert result.state.primal - result.state.dual < 1e-6


def test_a_state_reports_the_objectives_as_they_are_written():
    state = run(smo_steps(K, Y, 3.0), 7).state
    beta = state.alpha * Y
    scores, half_norm = K @ beta + state.b, beta @ K @ beta / 2
    assert_allclose(state.scores, scores)
    assert_allclose(state.dual, state.alpha.sum() - half_norm)
    assert_allclose(state.primal, half_norm + 3 * np.maximum(0, 1 - Y * scores).sum())


def test_a_hard_margin_primal_stays_above_the_optimum():
    states = list(smo_steps(kernels.rbf(X, X, 20.0), Y, np.inf, tol=1e-9))
    assert min(state.primal for state in states) == pytest.approx(states[-1].dual, rel=1e-7)


@pytest.mark.parametrize(
    "arguments, message",
    [
        ((K, LABELS, 1.0), r"2 \* y - 1"),
        ((K, np.ones(40), 1.0), "both"),
        ((X, Y, 1.0), "Gram matrix"),
        ((K * np.nan, Y, 1.0), "NaN"),
        ((K, Y, 0.0), "C must be positive"),
    ],
)
def test_bad_input_is_named(arguments, message):
    with pytest.raises(ValueError, match=message):
        next(smo_steps(*arguments))
