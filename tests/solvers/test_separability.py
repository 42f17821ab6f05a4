import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.optimize import linprog
from sklearn.datasets import load_breast_cancer

import mlcourse as ml


def verdict(X, y):
    """Whether the classes are separable, once the proof has been checked."""
    proof = ml.separability(X, y)
    X, positive = np.asarray(X, dtype=float), np.asarray(y) == max(y)
    if proof.separable:
        assert np.all(np.where(positive, 1, -1) * (X @ proof.w + proof.b) > 0)
        return True
    assert proof.weights.min() >= 0
    for side in positive, ~positive:
        assert_allclose(proof.weights[side].sum(), 1)
        assert np.all(np.abs(proof.weights[side] @ X[side] - proof.point) <= 1e-12 * np.abs(X).max(axis=0))
    return False


def test_xor_meets_in_the_middle():
    proof = ml.separability([[0, 0], [1, 1], [0, 1], [1, 0]], [0, 0, 1, 1])
    assert not proof.separable
    assert_allclose([*proof.weights, *proof.point], 0.5)


@pytest.mark.parametrize(
    ("X", "y", "separable"),
    [
        ([[1], [2]], ["yes", "no"], True),
        ([[0], [1], [2]], [0, 1, 0], False),
        ([[3, 3], [3, 3]], [0, 1], False),
        ([[0, 1], [0, 1], [2, 1], [2, 1]], [True, True, False, False], True),
        ([[0, 0], [1, 2], [1, 2], [5, 5]], [0, 0, 1, 1], False),
        ([[0.1, 0.1], [0.3, 0.7], [0.2, 0.4], [1, 0]], [0, 0, 1, 1], False),  # A corner touches an edge.
        ([[1e8], [1e8 + 1e-6]], [0, 1], True),
        ([[0, 1e300], [1e-300, 1e300]], [0, 1], True),
        (np.array([[-100], [100], [120]], dtype=np.int8), [0, 0, 1], True),
        (np.eye(5, 30), [0, 1, 0, 1, 0], True),
    ],
)
def test_small_cases(X, y, separable):
    assert verdict(X, y) == separable


def test_unscaled_breast_cancer_is_separable():
    assert verdict(*load_breast_cancer(return_X_y=True))


@pytest.mark.parametrize("gap", [1e-6, 1e-9, 1e-12, 0, -1e-12])
@pytest.mark.parametrize("features", [1, 2, 20])
def test_many_rows_on_a_tiny_margin(gap, features):
    for seed in range(10):
        rng = np.random.default_rng(seed)
        X, y = rng.normal(size=(400, features)), np.resize([1, -1], 400)
        X[:, 0] = y * np.where(np.arange(400) < 200, gap, np.abs(X[:, 0]))
        assert verdict(X @ np.linalg.qr(rng.normal(size=(features, features))).Q, y) == (gap > 0)


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.integers(0, 10**6), st.integers(2, 40), st.integers(1, 6), st.booleans())
def test_agrees_with_linear_programming_in_any_order_units_and_origin(seed, m, n, on_a_grid):
    rng = np.random.default_rng(seed)
    X = rng.integers(-2, 3, size=(m, n)) if on_a_grid else rng.normal(size=(m, n))
    y = X.sum(axis=1) + rng.normal(size=m) > 0
    assume(0 < y.sum() < m)
    signed = np.where(y, 1, -1)[:, None] * np.c_[X, np.ones(m)]
    truth = linprog(np.zeros(n + 1), A_ub=-signed, b_ub=-np.ones(m), bounds=(None, None)).success
    assert verdict(X, y) == verdict(X[::-1], np.where(y, "a", "b")[::-1]) == truth
    assert verdict(X * 10.0 ** rng.integers(-9, 9, n), y) == verdict(X / 10 + 1e6, y) == truth
    assert verdict(np.c_[X, 3 * X, np.full(m, 0.1)], y) == truth


@pytest.mark.parametrize(
    ("X", "y", "said"),
    [
        ([[1], [2]], [1, 1], "one class"),
        ([[1], [2], [3]], [1, 2, 3], "3 classes"),
        ([[1], [2]], ["a", None], "missing"),
        ([[1], [2]], [0, np.nan], "NaN"),
        ([[1], [np.nan]], [0, 1], "NaN"),
        ([], [], "empty"),
    ],
)
def test_bad_input_is_named(X, y, said):
    with pytest.raises(ValueError, match=said):
        ml.separability(X, y)
