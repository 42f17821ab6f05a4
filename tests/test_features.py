import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.preprocessing import PolynomialFeatures

from mlcourse import polynomial_features


@pytest.mark.parametrize("degree", [1, 2, 5])
@pytest.mark.parametrize("interaction_only", [False, True])
def test_columns_match_scikit_learn(degree, interaction_only):
    X = np.random.default_rng(0).normal(size=(5, 3))
    peer = PolynomialFeatures(degree, interaction_only=interaction_only, include_bias=False)
    assert_allclose(polynomial_features(X, degree, interaction_only=interaction_only), peer.fit_transform(X))


def test_integers_do_not_wrap_round():
    assert_allclose(polynomial_features(np.array([[2020]], dtype=np.int16), 8)[0, -1], 2020.0**8)


@pytest.mark.parametrize(
    ("X", "degree", "said"),
    [
        (np.ones((10, 100)), 10, "limit"),
        ([[1.0]], 10**9, "limit"),
        ([1, 2], 2, "single feature"),
        ([[1]], 0, "whole number"),
        ([[1]], 1.5, "whole number"),
        ([[np.nan]], 2, "NaN"),
        ([[1e200]], 2, "overflow"),
    ],
)
def test_bad_input_is_named(X, degree, said):
    with pytest.raises(ValueError, match=said):
        polynomial_features(X, degree)
