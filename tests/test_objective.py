import numpy as np
import pytest
from numpy.testing import assert_allclose

from mlcourse import Objective, losses

X = np.random.default_rng(0).normal(size=(6, 3))
ONE_HOT = np.eye(3)[[0, 1, 2, 2, 1, 0]]
PROBLEMS = [
    (losses.squared, np.arange(6.0)),
    (losses.logistic, ONE_HOT[:, 0]),
    (losses.hinge, 2 * ONE_HOT[:, 0] - 1),
    (losses.multinomial, ONE_HOT),
    (losses.logistic, ONE_HOT),
]


@pytest.mark.parametrize(("loss", "y"), PROBLEMS)
def test_gradient_matches_finite_differences_and_is_the_mean_over_rows(loss, y):
    J = Objective(loss, X, y, alpha=0.3)
    theta = np.random.default_rng(1).normal(size=(4, *y.shape[1:]))
    nudges = 1e-6 * np.eye(theta.size).reshape(-1, *theta.shape)
    numeric = [(J.value(theta + h) - J.value(theta - h)) / 2e-6 for h in nudges]
    assert_allclose(J.gradient(theta).ravel(), numeric, atol=1e-7)
    sampled = J.sampled_gradient(iter(np.arange(6).reshape(3, 2)))
    assert_allclose(np.mean([sampled(theta) for _ in range(3)], axis=0), J.gradient(theta), atol=1e-12)


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("rows", [np.array([1, 4]), [1, 4], slice(1, 5, 3), np.arange(6) % 3 == 1])
def test_every_way_of_naming_rows_gives_the_gradient_of_those_rows(rows, order):
    y, theta = np.arange(6.0), np.ones(4)
    J = Objective(losses.squared, np.array(X, order=order), y)
    assert_allclose(J.gradient(theta, rows), Objective(losses.squared, X[[1, 4]], y[[1, 4]]).gradient(theta))


def test_value_by_hand_leaves_the_bias_unpenalised():
    assert Objective(losses.squared, [[1], [2]], [5, 4], alpha=10).value([2, 3]) == (0 + 9) / 4 + 20


def test_wrong_shapes_name_the_fix():
    with pytest.raises(ValueError, match=r"x\[:, None\]"):
        Objective(losses.squared, [1, 2], [1, 2])
    with pytest.raises(ValueError, match="ravel"):
        Objective(losses.squared, X, np.ones((6, 1))).value(np.zeros(4))
