import warnings

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.optimize import linprog
from sklearn import linear_model
from sklearn.datasets import load_breast_cancer, load_iris, load_wine
from sklearn.exceptions import ConvergenceWarning

import mlcourse as ml


def sample(m, n=3, classes=2, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(m, n))
    return X, (X @ rng.normal(size=(n, classes)) + rng.gumbel(size=(m, classes))).argmax(axis=1)


def assert_optimal(model, X, y, tolerance=1e-6):
    """Each entry of the gradient is tiny beside the terms that it sums."""
    p, own = model.predict_proba(X), np.eye(len(model.classes_), dtype=bool)[y]
    slope = np.where(own, -(p * ~own).sum(axis=1, keepdims=True), p)[:, -len(model.coef_) :]
    A = np.c_[X - np.median(X, axis=0), np.ones(len(X))]
    pull = np.c_[model.coef_, np.zeros(len(model.coef_))].T / model.C
    assert np.all(np.abs(A.T @ slope + pull) <= tolerance * (np.abs(A).T @ np.abs(slope) + np.abs(pull)))


@pytest.mark.parametrize("load", [load_iris, load_breast_cancer])
@pytest.mark.parametrize("solver", ["newton", "descent"])
def test_matches_scikit_learn_on_unscaled_data(load, solver):
    X, y = load(return_X_y=True)
    ours = ml.LogisticRegression(C=0.5, solver=solver).fit(X, y)
    peer = linear_model.LogisticRegression(C=0.5, solver="newton-cholesky", tol=1e-10).fit(X, y)
    assert_allclose(ours.coef_, peer.coef_, atol=1e-5, strict=True)
    assert_allclose(ours.intercept_, peer.intercept_, atol=1e-4, strict=True)
    assert_allclose(ours.predict_proba(X), peer.predict_proba(X), atol=1e-6)


def test_a_yes_or_no_feature_gives_the_log_odds_ratio():
    model = ml.LogisticRegression(C=np.inf).fit(np.c_[[0] * 4 + [1] * 3], [0, 0, 0, 1, 0, 1, 1])
    assert_allclose([*model.intercept_, *model.coef_[0]], np.log([1 / 3, 6]))


@pytest.mark.parametrize("load", [load_breast_cancer, load_wine])
@pytest.mark.parametrize("C", [1e-12, 1e8, 1e20])
def test_extreme_penalties_on_separable_data(load, C):
    X, y = load(return_X_y=True)
    assert_optimal(ml.LogisticRegression(C=C).fit(X, y), X, y)


AWKWARD = {
    "as it is": lambda X: X,
    "mixed units": lambda X: X * [1e12, 1, 1e-12],
    "huge": lambda X: X * 1e200,
    "tiny": lambda X: X * 1e-200,
    "timestamps": lambda X: 1000 * X + 1.7e9,
    "powers of years": lambda X: (2000 + 10 * X[:, :1]) ** [1, 2, 3],
    "collinear": lambda X: np.c_[X, X.sum(axis=1), np.full(len(X), 0.1)],
    "a wild value": lambda X: np.r_[X[:1], [[1e7, 0, 0]], X[2:]],
}


@pytest.mark.parametrize("name", AWKWARD)
@pytest.mark.parametrize(
    ("m", "classes", "C"), [(200, 2, np.inf), (200, 3, 1), (2500, 2, 1), (2500, 3, np.inf)]
)
def test_awkward_columns_need_no_scaling(name, m, classes, C):
    X, y = sample(m, classes=classes)
    X = AWKWARD[name](X)
    # Rounding in J hides the last digits of a weight that a single row decides.
    assert_optimal(ml.LogisticRegression(C=C).fit(X, y), X, y, 1e-3 if name == "a wild value" else 1e-6)


def test_a_rare_class_that_the_first_sample_misses():
    X, y = sample(2500)
    y[[1, 2, 3]] = 2
    assert_optimal(ml.LogisticRegression(C=1e6).fit(X, y), X, y)


def test_more_features_than_rows():
    X, y = sample(20, 300, 3)
    assert_optimal(ml.LogisticRegression().fit(X, y), X, y)


def test_with_no_penalty_a_repeated_column_shares_its_weight():
    X, y = sample(100, 1)
    once, twice = (ml.LogisticRegression(C=np.inf).fit(data, y).coef_ for data in (X, np.c_[X, 2 * X + 5]))
    assert_allclose(twice, once * [1 / 5, 2 / 5])


def test_row_order_label_names_and_translation_change_nothing():
    X, y = sample(80, classes=3)
    plain = ml.LogisticRegression().fit(X, y)
    moved = ml.LogisticRegression().fit(X[::-1] + 1e6, np.array(["z", "y", "x"])[y[::-1]])
    assert_allclose(moved.predict_proba(X + 1e6)[:, ::-1], plain.predict_proba(X), atol=1e-7)


def test_log_probabilities_far_from_the_boundary():
    model = ml.LogisticRegression().fit([[-2], [-1], [1], [2]], [0, 0, 1, 1])
    assert_allclose(model.predict_log_proba([[5000]])[0], [-model.decision_function([[5000]])[0], 0])


SEPARATED = {
    "complete": ([[1, 0, 1], [1, 0, 1], [1, 2, 1], [1, 1, 1]], [1, 1, 0, 0]),
    "one group is pure": (np.c_[[1] * 200 + [0] * 25], [1] * 24 + [0] * 176 + [1] * 25),
    "a tie on the boundary": (np.c_[[0.1, 0.3, 0.3, 0.7]], [0, 0, 1, 1]),
    "one class of three": load_iris(return_X_y=True),
}


@pytest.mark.parametrize("name", SEPARATED)
@pytest.mark.parametrize("solver", ["newton", "descent"])
def test_separation_is_named_only_without_a_penalty(name, solver):
    with pytest.warns(ConvergenceWarning, match="separable.*finite C"):
        model = ml.LogisticRegression(C=np.inf, solver=solver, max_iter=100).fit(*SEPARATED[name])
    assert not model.converged_ and np.isfinite(model.coef_).all()
    assert ml.LogisticRegression(solver=solver).fit(*SEPARATED[name]).converged_


@pytest.mark.parametrize("overlap", [1e-2, 1e-5, 1e-8])
def test_the_slightest_overlap_has_an_optimum(overlap):
    X, y = np.c_[[-2, -1, overlap, -overlap, 1, 2]], np.array([0, 0, 0, 1, 1, 1])
    # The rows at ±1 pull with 2·exp(−w), and the overlapping pair pulls back with about `overlap`.
    assert_allclose(ml.LogisticRegression(C=np.inf).fit(X, y).coef_, np.log(2 / overlap), rtol=0.01)


def test_a_weight_that_only_far_rows_decide_has_an_optimum():
    X, y = np.c_[[-1, 0.5, -0.5, 1, -30, 30], [0, 0, 0, 0, 1, 1]], [0, 0, 1, 1, 0, 1]
    assert ml.LogisticRegression(C=np.inf).fit(X, y).converged_


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.integers(0, 10**6), st.integers(5, 40), st.integers(1, 3), st.integers(2, 4), st.booleans())
def test_warns_exactly_when_linear_programming_finds_a_way_out(seed, m, n, classes, with_ties):
    X, y = sample(m, n, classes, seed)
    assume(len(set(y)) == classes)
    X, unit = X.round() if with_ties else X, np.eye(classes)
    leads = np.array(
        [np.outer([*x, 1], unit[c] - other).ravel() for x, c in zip(X, y, strict=True) for other in unit]
    )
    separated = (
        linprog(-leads.sum(axis=0), A_ub=-leads, b_ub=np.zeros(len(leads)), bounds=(-1, 1)).fun < -1e-6
    )
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        ml.LogisticRegression(C=np.inf).fit(X / 10 + 1000, y)
    assert ["separable" in str(warning.message) for warning in caught] == [True] * int(separated)


@pytest.mark.parametrize("solver", ["newton", "descent"])
def test_running_out_of_steps_is_not_called_separation(solver):
    with pytest.warns(ConvergenceWarning, match="did not converge.*max_iter"):
        assert not ml.LogisticRegression(C=np.inf, solver=solver, max_iter=1).fit(*sample(50)).converged_
