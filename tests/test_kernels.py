import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.metrics import pairwise

from mlcourse import kernels

rng = np.random.default_rng(0)
A, B = rng.normal(size=(5, 3)), rng.normal(size=(4, 3))


def test_kernels_agree_with_scikit_learn():
    assert_allclose(kernels.linear(A, B), pairwise.linear_kernel(A, B))
    assert_allclose(kernels.rbf(A, B, 0.7), pairwise.rbf_kernel(A, B, 0.7))
    for degree in 1, 2, 5:
        settings = {"degree": degree, "gamma": 0.3, "coef0": 2.0}
        assert_allclose(kernels.polynomial(A, B, **settings), pairwise.polynomial_kernel(A, B, **settings))


def test_rbf_is_exact_under_a_large_offset():
    X = np.array([[1.0, 0], [0, 1]]) + 1e8
    assert_allclose(kernels.rbf(X, X, 0.5), [[1, np.exp(-1)], [np.exp(-1), 1]], rtol=1e-15)


def test_integers_do_not_wrap_round():
    X = np.array([[200], [10]], dtype=np.uint8)
    assert_array_equal(kernels.linear(X, X), [[40_000, 2000], [2000, 100]])
    assert_allclose(kernels.rbf(X, X, 1e-4)[1, 0], np.exp(-(190**2) * 1e-4))


@pytest.mark.parametrize("left, right", [([1, 2], [3, 4]), (A, B[:, :2]), (A, B[0])])
def test_bad_shapes_are_named(left, right):
    with pytest.raises(ValueError, match="a row a point"):
        kernels.rbf(left, right, 1.0)


def test_a_fractional_degree_is_refused():
    with pytest.raises(ValueError, match="whole number"):
        kernels.polynomial(A, B, degree=2.5, gamma=1, coef0=1)


def test_a_matrix_that_cannot_fit_is_refused():
    X = np.zeros((100_000, 1))
    with pytest.raises(ValueError, match="past the limit"):
        kernels.linear(X, X)
