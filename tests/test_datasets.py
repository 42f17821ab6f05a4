import numpy as np
import pytest

import mlcourse as ml
from mlcourse import datasets


def test_the_penguins_are_complete_and_each_caller_gets_their_own():
    del datasets.penguins()["sex"]
    assert datasets.penguins().shape == (333, 8) and datasets.penguins().notna().all(axis=None)
    assert len(datasets.penguins(complete=False)) == 344


@pytest.mark.parametrize(
    ("toy", "degree"), [(datasets.blobs, 1), (datasets.xor, 2), (datasets.rings, 2), (datasets.moons, 3)]
)
def test_a_quiet_toy_needs_the_degree_that_its_shape_suggests(toy, degree):
    X, y = toy(41, noise=0.05)
    assert X.shape == (41, 2) and set(y) == {-1, 1}
    verdicts = [ml.separability(ml.polynomial_features(X, d), y).separable for d in range(1, degree + 1)]
    assert verdicts == [False] * (degree - 1) + [True]


@pytest.mark.parametrize("toy", [datasets.wave, datasets.blobs, datasets.xor, datasets.rings, datasets.moons])
def test_toys_follow_their_seed(toy):
    assert np.array_equal(toy(seed=1)[0], toy(seed=1)[0]) and not np.array_equal(toy()[0], toy(seed=1)[0])


def test_the_checkerboard_alternates():
    X, y = datasets.checkerboard()
    assert y.tolist() == [1, -1, 1, -1, -1, 1, -1, 1] and X[5].tolist() == [1, 1]
