"""What every solver must satisfy, judged from the fitted attributes by the KKT conditions alone."""

from functools import partial

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import datasets

from mlcourse import SVC, kernels, polynomial_features

RBF = partial(kernels.rbf, gamma=0.5)
CUBIC = partial(kernels.polynomial, degree=3, gamma=0.2, coef0=1.0)
ROUTES = {
    "smo, linear": ({"kernel": "linear", "solver": "smo"}, kernels.linear),
    "smo, rbf": ({"gamma": 0.5, "solver": "smo"}, RBF),
    "interior point, linear": ({"kernel": "linear"}, kernels.linear),
    "interior point, poly": ({"kernel": "poly", "gamma": 0.2, "coef0": 1.0}, CUBIC),
    "blocks, linear": ({"kernel": kernels.linear}, kernels.linear),
    "blocks, rbf": ({"gamma": 0.5}, RBF),
}
every_route = pytest.mark.parametrize("route", ROUTES)
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=15)
seeds, prices = st.integers(0, 10_000), st.sampled_from([1e-3, 0.1, 1.0, 10.0])


def awkward_data(seed):
    """Small data that may have ties, repeats, a constant column, or more columns than rows."""
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rng.choice([2, 5, 12, 30]), rng.choice([1, 2, 8])))
    X = np.round(X) if rng.random() < 0.4 else np.round(X * 64) / 64  # Exact even after an offset.
    X = np.c_[X, X[:, 0], np.full(len(X), 0.5)] if rng.random() < 0.3 else X
    X = np.r_[X, X[:2]] if rng.random() < 0.3 else X
    y = np.where(X[:, 0] + rng.normal(size=len(X)) > 0, 1, -1)
    y[:2] = -1, 1
    return X, y


def multipliers(model, y):
    alpha = np.zeros(len(y))
    alpha[model.support_] = model.dual_coef_[0] * y[model.support_]
    return alpha


def assert_kkt(model, X, y, tol):
    alpha, margins = multipliers(model, y), y * model.decision_function(X)
    assert (alpha[model.support_] > 0).all() and (alpha <= model.C).all()
    assert abs(alpha @ y) <= 1e-10 * alpha.sum()
    assert (margins[alpha < model.C] >= 1 - tol).all() and (margins[alpha > 0] <= 1 + tol).all()


@every_route
@seeded
@given(seeds, prices)
def test_kkt_conditions_and_duality_gap(route, seed, C):
    (X, y), (options, kernel) = awkward_data(seed), ROUTES[route]
    model = SVC(C=C, tol=1e-8, **options).fit(X, y)
    assert_kkt(model, X, y, 1e-7)
    beta, K = multipliers(model, y) * y, kernel(X, X)
    scores, norm = K @ beta + model.intercept_, beta @ K @ beta
    assert_allclose(model.decision_function(X), scores, atol=1e-8)
    gap = norm + C * np.maximum(0, 1 - y * scores).sum() - np.abs(beta).sum()
    assert -1e-9 < gap < 1e-6 * C
    assert_allclose(model.duality_gap_, gap, atol=1e-7)
    assert_allclose(1 / model.margin_**2, norm, atol=1e-8)


@every_route
@seeded
@given(seeds, prices)
def test_row_order_label_names_and_translation_change_nothing(route, seed, C):
    X, y = awkward_data(seed)
    model = SVC(C=C, tol=1e-9, **ROUTES[route][0])
    scores = model.fit(X, y).decision_function(X)
    order = np.random.default_rng(seed).permutation(len(y))
    assert_allclose(model.fit(X[order], y[order]).decision_function(X), scores, atol=1e-5)
    assert_allclose(model.fit(X, np.where(y > 0, "ant", "bee")).decision_function(X), -scores, atol=1e-5)
    if model.kernel in ("linear", "rbf"):
        assert_allclose(model.fit(X + 1e8, y).decision_function(X + 1e8), scores, atol=1e-5)


def test_an_early_stop_reports_its_true_gap():
    X, y = datasets.make_moons(60, noise=0.3, random_state=0)
    model = SVC(gamma=0.5, solver="smo", tol=0.5).fit(X, y)
    beta, S = model.dual_coef_[0], model.support_vectors_
    hinge = np.maximum(0, 1 - (2 * y - 1) * model.decision_function(X)).sum()
    assert model.duality_gap_[0] > 0.01
    assert_allclose(model.duality_gap_, beta @ RBF(S, S) @ beta + hinge - np.abs(beta).sum())


@pytest.mark.parametrize("C", [1e-4, 1.0, 1e4])
@pytest.mark.parametrize("features", [2, 20])
def test_problems_of_many_blocks(features, C):
    X, y = datasets.make_classification(900, features, n_redundant=0, flip_y=0.1, random_state=0)
    assert_kkt(SVC(C=C).fit(X, y), X, 2 * y - 1, 1e-3)


MOONS, SIDES = datasets.make_moons(120, noise=0.25, random_state=0)
UNSCALED = {
    "timestamps beside a small column": MOONS * [1e7, 1e-2] + [1.7e9, 0],
    "huge": MOONS * 1e9,
    "tiny": MOONS * 1e-6,
    "huge duplicated columns": np.c_[MOONS, MOONS, 3 * MOONS] * 1e6,
    "powers of years": polynomial_features(np.round(MOONS * 10 + 2000), 3),
    "wide and mixed": np.random.default_rng(0).normal(size=(120, 130)) * np.logspace(-4, 7, 130),
}


@pytest.mark.parametrize("C", [1e-6, 1.0, 1e12])
@pytest.mark.parametrize("name", UNSCALED)
def test_a_linear_fit_needs_no_scaling(name, C):
    X, y = UNSCALED[name], 2 * SIDES - 1
    model = SVC(kernel="linear", C=C).fit(X, y)
    assert_kkt(model, X, y, 1e-5)
    terms = model.dual_coef_.T * (model.support_vectors_ - X.mean(axis=0))
    assert (np.abs(terms.sum(axis=0) - model.coef_[0]) <= 1e-8 * np.abs(terms).sum(axis=0)).all()


@pytest.mark.parametrize("gamma", ["scale", 1.0])
def test_a_polynomial_kernel_needs_no_scaling(gamma):
    X = np.round(MOONS * 10 + 2000)
    model = SVC(kernel="poly", gamma=gamma, coef0=1.0).fit(X, SIDES)
    assert_kkt(model, X, 2 * SIDES - 1, 1e-4)


@pytest.mark.parametrize("gamma", [1e-12, 1e12, 1e300])
def test_extreme_gamma(gamma):
    assert_kkt(SVC(gamma=gamma, C=10).fit(MOONS, SIDES), MOONS, 2 * SIDES - 1, 1e-8)


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
def test_a_hard_margin_on_unscaled_breast_cancer(kernel):
    X, y = datasets.load_breast_cancer(return_X_y=True)
    assert_kkt(SVC(kernel=kernel, C=np.inf).fit(X, y), X, 2 * y - 1, 2e-3)


@pytest.mark.parametrize("width", [1e-2, 1e-4, 1e-6])
def test_a_thin_slanting_street_is_measured(width):
    rng = np.random.default_rng(0)
    X = np.r_[[[0, 0], [0, 0]], rng.normal(size=(50, 2))]
    y = np.r_[-1, 1, np.sign(X[2:, 0])]
    X[:, 0] += y * width / 2
    model = SVC(kernel="linear", C=np.inf).fit(X @ [[0.6, 0.8], [-0.8, 0.6]], y)
    assert_allclose(2 * model.margin_, width, rtol=1e-5)
    assert_array_equal(model.support_, [0, 1])


def test_a_thinner_street_between_neighbours_on_a_line():
    """From about 2⁻³³ down, the processor's rounding decides whether the fit can vouch for its answer."""
    model = SVC(kernel="linear", C=np.inf).fit([[0], [1], [1 + 2**-30], [3]], [0, 0, 1, 1])
    assert_allclose(2 * model.margin_, 2**-30, rtol=1e-5)
