import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import special

from mlcourse import losses

SCORES = np.array([-3.0, -0.4, 0.3, 2.5])
H = 1e-6


@pytest.mark.parametrize(
    ("loss", "y"),
    [
        (losses.squared, 1.7),
        (losses.logistic, 0),
        (losses.logistic, 1),
        (losses.hinge, -1),
        (losses.hinge, 1),
    ],
)
def test_derivatives_match_finite_differences(loss, y):
    def difference(function):
        return (function(y, SCORES + H) - function(y, SCORES - H)) / (2 * H)

    assert_allclose(loss.slope(y, SCORES), difference(loss.value), atol=1e-8)
    if loss is not losses.hinge:
        assert_allclose(loss.curvature(y, SCORES), difference(loss.slope), atol=1e-8)


def test_values_by_hand():
    assert losses.squared.value(1.0, 4.0) == 4.5
    assert_allclose(losses.logistic.value(np.array([1, 0]), np.log(3)), -np.log([3 / 4, 1 / 4]))
    assert_allclose(losses.hinge.value(-1, np.array([-2, -1, 0.5])), [0, 0, 1.5])
    assert losses.hinge.slope(1, 1.0) == 0


def test_sigmoid_and_softmax_match_scipy_at_any_score():
    z = np.array([-1e308, -800, -40, 0, 40, 800, 1e308])
    assert_allclose(losses.sigmoid(z), special.expit(z), rtol=1e-14)
    scores = np.array([[1000, 1001, -1000], [0, 0, 0], [-1e6, -1e6, -2e6]])
    assert_allclose(losses.softmax(scores), special.softmax(scores, axis=1), rtol=1e-14)
    assert losses.logistic.value(0, 1e300) == 1e300


def test_a_confident_right_answer_keeps_its_tiny_loss_and_slope():
    tiny, y, f = np.exp(-100), np.array([[0.0, 1]]), np.array([[0.0, 100]])
    assert_allclose([losses.logistic.value(1, 100.0), losses.logistic.slope(1, 100.0)], [tiny, -tiny])
    assert_allclose(losses.multinomial.value(y, f), [tiny])
    assert_allclose(losses.multinomial.slope(y, f), [[tiny, -tiny]])
