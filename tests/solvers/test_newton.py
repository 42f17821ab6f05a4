import numpy as np
import pytest
from numpy.testing import assert_allclose

from mlcourse import Objective, losses
from mlcourse.solvers import newton_steps, normal_equations, run
from mlcourse.solvers.newton import hessian

rng = np.random.default_rng(0)
X = rng.normal(size=(60, 2))
Y = np.eye(3)[(X @ rng.normal(size=(2, 3)) + rng.gumbel(size=(60, 3))).argmax(axis=1)]
PROBLEMS = [(losses.logistic, Y[:, 0]), (losses.multinomial, Y)]


@pytest.mark.parametrize(("loss", "y"), PROBLEMS)
def test_hessian_matches_finite_differences(loss, y):
    J, theta = Objective(loss, X, y, 0.2), np.random.default_rng(1).normal(size=(3, *y.shape[1:]))
    nudges = 1e-6 * np.eye(theta.size).reshape(-1, *theta.shape)
    numeric = [(J.gradient(theta + h) - J.gradient(theta - h)).ravel() / 2e-6 for h in nudges]
    assert_allclose(hessian(J, theta), numeric, atol=1e-8)


@pytest.mark.parametrize(("loss", "y"), PROBLEMS)
@pytest.mark.parametrize("distance", [0, 10, 1000])
def test_damping_reaches_the_optimum_from_anywhere_and_never_climbs(loss, y, distance):
    J, start = Objective(loss, X, y), distance * np.random.default_rng(2).normal(size=(3, *y.shape[1:]))
    result = run(newton_steps(J, start), 100 if distance else 8, measure=J.value)
    assert result.reason == "converged"
    assert np.all(np.diff(result.values) < 0)
    assert_allclose(J.gradient(result.state), 0, atol=1e-7)


def test_a_parabola_takes_one_step():
    result = run(newton_steps(Objective(losses.squared, X, Y[:, 0]), np.zeros(3)), 10)
    assert result.steps == 1
    assert_allclose(result.state, normal_equations(X, Y[:, 0]))


@pytest.mark.parametrize(
    ("loss", "data", "said"),
    [
        (losses.hinge, X, "curvature"),
        (losses.logistic, X * np.nan, "NaN"),
        (losses.logistic, np.zeros((60, 9000)), "limit"),
    ],
)
def test_what_it_cannot_do_is_named(loss, data, said):
    with pytest.raises(ValueError, match=said):
        run(newton_steps(Objective(loss, data, Y[:, 0]), np.zeros(data.shape[1] + 1)), 5)
