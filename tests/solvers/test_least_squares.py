import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import Ridge

from mlcourse.solvers import normal_equations

x = np.array([0.1, 0.2, 0.3, 0.4, 0.7])


def test_by_hand_weights_then_bias():
    assert_allclose(normal_equations([[0], [1], [2]], [1, 1, 4]), [1.5, 0.5])


def test_alpha_means_what_it_does_in_ridge_and_cures_a_repeated_column():
    peer = Ridge(0.3).fit(np.c_[x, x], x**2)
    assert_allclose(normal_equations(np.c_[x, x], x**2, 0.3), [*peer.coef_, peer.intercept_])


@pytest.mark.parametrize(
    "X", [np.c_[x, x], np.c_[x, 3 * x + 2], np.c_[x, 0 * x], np.c_[0 * x + 0.1], np.eye(5)]
)
def test_a_singular_system_is_named(X):
    with pytest.raises(ValueError, match=r"singular.*LinearRegression"):
        normal_equations(X, x)


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ((x, x), "single feature"),
        ((np.c_[x], x[:3]), "shape"),
        ((np.c_[x], x * np.nan), "NaN"),
        (([["a"]], [1]), "numbers"),
        ((np.c_[x], x, -1), "alpha"),
        ((np.zeros((1, 9000)), [1]), "limit"),
    ],
)
def test_bad_input_is_named(arguments, said):
    with pytest.raises(ValueError, match=said):
        normal_equations(*arguments)
