import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.datasets import make_moons
from sklearn.svm import SVC

from mlcourse.solvers import run, subgradient_steps


def test_the_first_steps_by_hand():
    # At θ = 0 both points are inside the margin, so the subgradient is −C Σ yᵢ(xᵢ, 1) = 2·(2, −2, 0).
    # After that neither is, so it is (w, 0), and the step has halved.
    states = run(subgradient_steps([[2, 4], [4, 2]], [1, -1], 2.0, 0.25, 1.0), 2).states
    assert_allclose(states, [[0, 0, 0], [-1, 1, 0], [-0.875, 0.875, 0]])


def test_it_reaches_the_optimum_with_an_unpenalised_bias():
    X, y = make_moons(40, noise=0.3, random_state=0)
    best = SVC(kernel="linear", C=2, tol=1e-9).fit(X, y)
    theta = run(subgradient_steps(X, 2 * y - 1, 2.0, 0.1, 0.1), 3000, record=False).state
    assert_allclose(theta, np.append(best.coef_, best.intercept_), atol=0.02)


@pytest.mark.parametrize("y, C, message", [([0, 1], 1.0, "−1 and"), ([-1, 1], np.inf, "finite")])
def test_bad_input_is_named(y, C, message):
    with pytest.raises(ValueError, match=message):
        subgradient_steps([[0], [1]], y, C, 0.1, 0.1)
