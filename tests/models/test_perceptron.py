import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn import linear_model
from sklearn.datasets import load_iris
from sklearn.exceptions import ConvergenceWarning

import mlcourse as ml

SQUARE = [[0, 0], [0, 1], [1, 0], [1, 1]]


def test_three_points_by_hand():
    model = ml.Perceptron().fit([[3, 3], [4, 3], [1, 1]], [1, 1, -1])
    assert (model.coef_.tolist(), model.intercept_.tolist()) == ([[1, 1]], [-3])
    assert (model.n_updates_, model.n_iter_, model.converged_) == (7, 6, True)
    assert model.predict([[1, 2]]) == -1  # A score of exactly 0.


def test_and_from_zero_one_labels():
    model = ml.Perceptron().fit(SQUARE, [0, 0, 0, 1])
    assert (model.coef_.tolist(), model.intercept_.tolist()) == ([[3, 2]], [-4])


def test_not_converging_is_said_to_prove_nothing():
    with pytest.warns(ConvergenceWarning, match="proves nothing.*separability") as caught:
        model = ml.Perceptron(max_iter=20).fit(SQUARE, [0, 1, 1, 0])
    assert (model.converged_, model.n_iter_) == (False, 20)
    assert caught[0].filename == __file__


@pytest.mark.parametrize("passes", [1, 7])
def test_one_against_the_rest_matches_scikit_learn_pass_for_pass(passes):
    X, y = load_iris(return_X_y=True)
    X = np.round(10 * X)
    with pytest.warns(ConvergenceWarning):
        ours = ml.Perceptron(max_iter=passes).fit(X, y)
    peer = linear_model.Perceptron(max_iter=passes, shuffle=False, tol=None).fit(X, y)
    assert_allclose(np.c_[ours.coef_, ours.intercept_], np.c_[peer.coef_, peer.intercept_])
