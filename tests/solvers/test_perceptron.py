import numpy as np
import pytest

from mlcourse.solvers import perceptron_steps, run


def test_every_update_by_hand():
    result = run(perceptron_steps([[3, 3], [4, 3], [1, 1]], [1, 1, -1]), 100)
    assert result.reason == "converged"
    assert [(*state.w, state.b, state.row, state.epoch) for state in result.states] == [
        (0, 0, 0, None, 0),
        (3, 3, 1, 0, 1),
        (2, 2, 0, 2, 1),
        (1, 1, -1, 2, 2),
        (0, 0, -2, 2, 3),
        (3, 3, -1, 0, 4),
        (2, 2, -2, 2, 4),
        (1, 1, -3, 2, 5),
    ]


def test_the_mistake_bound_holds():
    X = np.random.default_rng(0).uniform(-1, 1, size=(200, 3))
    X = X[np.abs(X[:, 0]) > 0.1]
    bound = ((X**2).sum(axis=1).max() + 1) / 0.1**2
    assert run(perceptron_steps(X, np.sign(X[:, 0])), int(bound)).reason == "converged"


def test_xor_cycles():
    result = run(perceptron_steps([[0, 0], [0, 1], [1, 0], [1, 1]], [-1, 1, 1, -1]), 400)
    assert result.reason == "budget"
    assert len({(*state.w, state.b) for state in result.states}) < 10


def test_zero_one_labels_are_told_the_fix():
    with pytest.raises(ValueError, match=r"2 \* y - 1"):
        next(perceptron_steps([[0], [1]], [0, 1]))
