import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn import linear_model

import mlcourse as ml
from tests.models.rational import exact


def parameters(model):
    return np.r_[model.intercept_, model.coef_]


rng = np.random.default_rng(0)
z, target = rng.normal(size=(2, 30))
seconds, lasted = 1.7e9 + rng.integers(10**8, size=30), rng.integers(1000, size=30)
dummies = np.eye(3)[np.arange(30) % 3]
AWKWARD = {
    "powers of years": np.arange(1990.0, 2020)[:, None] ** [1, 2, 3, 4],
    "consecutive microseconds": np.c_[1.7e15 + np.arange(30), z],
    "repeated timestamps beside dummies": np.c_[1e9 * seconds, 1e9 * seconds, dummies, 1e-9 * z],
    "start, end and duration": np.c_[seconds, seconds + lasted, lasted, dummies],
    "constant columns": np.c_[z, np.full(30, 0.1), np.zeros(30), seconds],
    "two quantities in two units each": np.c_[lasted, lasted * 2.0**40, z, z / 2.0**40],
    "huge and tiny": np.c_[z * 1e170, lasted * 1e-170],
    "more features than rows": rng.normal(size=(4, 7)) * 10.0 ** np.arange(-6, 8, 2),
    "one row": np.array([[1.0, 2]]),
}


@pytest.mark.parametrize("name", AWKWARD)
@pytest.mark.parametrize("alpha", [0, 1e-10, 1])
def test_awkward_columns_match_exact_arithmetic(name, alpha):
    X, y = AWKWARD[name], target[: len(AWKWARD[name])]
    assert_allclose(parameters(ml.Ridge(alpha).fit(X, y)), exact(X, y, alpha), rtol=1e-6)


def test_by_hand():
    x = np.array([0.1, 0.2, 0.3, 0.4, 0.7])
    assert_allclose(parameters(ml.LinearRegression().fit(np.c_[x, x + 2], 1 + 2 * x)), [-1, 1, 1])
    assert_allclose(
        ml.LinearRegression().fit(np.c_[x, 1000 * x], 2 * x).coef_, np.array([2, 2000]) / 1_000_001
    )
    cars = np.c_[[2010, 2012, 2013, 2015, 2016, 2018], [120000, 95000, 60000, 70000, 30000, 15000]]
    model = ml.LinearRegression().fit(cars, [9000, 11250, 13500, 14000, 16500, 18250])
    assert_allclose(parameters(model), [-990000, 500, -0.05], rtol=1e-9)


@pytest.mark.parametrize(
    ("x", "y", "slope"), [(range(60, 71), range(130, 141), 251 / 121), ([4, 5, 6], [3, 4, 4], 8 / 11)]
)
def test_nist_lines_through_the_origin(x, y, slope):
    assert_allclose(
        parameters(ml.LinearRegression(fit_intercept=False).fit(np.c_[list(x)], y)), [0, slope], 1e-14
    )


@pytest.mark.parametrize(
    ("ratio", "noise", "digits"), [(1, 0, 8), (0.1, 0, 11), (1, 1, 8), (1, 100, 7), (1, 1e4, 5)]
)
def test_wampler_quintics(ratio, noise, digits):
    """NIST's Wampler 1 to 5. The thresholds allow for machines with no floats longer than 64 bits."""
    A, truth = np.arange(21.0)[:, None] ** np.arange(6), ratio ** np.arange(6)
    residual = np.resize([2048.0, -2048], 21)
    residual[::4] = 759, 2523, 1838, 1838, 2523, 759
    assert not (residual @ A).any()  # So the noise leaves the answer where it was.
    model = ml.LinearRegression().fit(A[:, 1:], A @ truth + noise * residual)
    assert_allclose(parameters(model), truth, rtol=10.0**-digits)


@pytest.mark.parametrize("shape", [(40, 3), (3000, 5), (5, 12)])
@pytest.mark.parametrize("targets", [(), (2,)])
@pytest.mark.parametrize("fit_intercept", [True, False])
def test_matches_scikit_learn_in_value_and_shape(shape, targets, fit_intercept):
    rng = np.random.default_rng(1)
    X, y = rng.normal(1, size=shape), rng.normal(2, size=(shape[0], *targets))
    for name in "LinearRegression", "Ridge":
        ours, peer = (
            getattr(home, name)(fit_intercept=fit_intercept).fit(X, y) for home in (ml, linear_model)
        )
        assert_allclose(ours.coef_, peer.coef_, atol=1e-10, strict=True)
        assert_allclose(ours.intercept_, peer.intercept_, atol=1e-10, strict=True)


@pytest.mark.parametrize("likeness", [1e-1, 1e-3, 1e-6])
def test_large_correlated_data_keeps_its_digits(likeness):
    X = np.random.default_rng(2).normal(size=(6000, 3))
    X[:, 1:] = X[:, :1] + likeness * X[:, 1:]
    assert_allclose(ml.LinearRegression().fit(X, X @ [1, 2, 3]).coef_, [1, 2, 3], rtol=1e-13 / likeness)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.integers(0, 10**6), st.sampled_from([3, 20, 2500]), st.integers(1, 6), st.integers(0, 3))
def test_least_norm_weights_ignore_row_order_and_translation(seed, m, n, redundant):
    rng = np.random.default_rng(seed)
    X, y = rng.normal(size=(m, n)), rng.normal(size=m)
    X = np.c_[X, X @ rng.normal(size=(n, redundant))]
    truth = np.linalg.pinv(X - X.mean(axis=0), rcond=1e-10) @ (y - y.mean())
    order = rng.permutation(m)
    moved = X[order] + 1000 * rng.normal(size=X.shape[1])
    assert_allclose(ml.LinearRegression().fit(moved, y[order]).coef_, truth, atol=1e-7 * np.abs(truth).max())


def test_a_problem_too_large_to_factorise_is_refused():
    with pytest.raises(ValueError, match=r"limit.*GDRegressor"):
        ml.LinearRegression().fit(np.broadcast_to(1.0, (8001, 8001)), np.zeros(8001))
