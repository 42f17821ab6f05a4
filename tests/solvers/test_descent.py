from itertools import islice

import numpy as np
import pytest
from numpy.testing import assert_allclose

from mlcourse.solvers import adam_steps, batches, descent_steps, run


@pytest.mark.parametrize(
    ("options", "path"),
    [({}, [8, 4, 2, 1]), ({"decay": 1}, [8, 4, 3, 2.5]), ({"momentum": 0.5}, [8, 4, 0, -2])],
)
def test_steps_by_hand(options, path):
    assert_allclose(np.ravel(run(descent_steps(lambda theta: theta, [8], 0.5, **options), 3).states), path)


def test_adam_by_hand():
    gradients = iter([np.array([1.0, -1000]), np.array([3.0, -1000])])
    _, first, second = run(adam_steps(lambda theta: next(gradients), [0, 0], 0.1), 2).states
    assert_allclose(first, [-0.1, 0.1])
    mean, mean_square = (0.9 + 3) / 1.9, (0.999 + 9) / 1.999
    assert_allclose(second - first, [-0.1 * mean / mean_square**0.5, 0.1])


def test_shuffling_uses_each_row_once_an_epoch():
    drawn = list(islice(batches(10, 4), 6))
    first, second = np.concatenate(drawn[:3]).tolist(), np.concatenate(drawn[3:]).tolist()
    assert [len(rows) for rows in drawn] == [4, 4, 2] * 2
    assert sorted(first) == sorted(second) == list(range(10))
    assert first != second


def test_replacement_misses_about_one_row_in_e():
    rows = next(batches(10_000, 10_000, sampling="replacement"))
    assert len(set(rows)) / 10_000 == pytest.approx(1 - 1 / np.e, abs=0.02)


@pytest.mark.parametrize(("size", "sampling", "said"), [(0, "shuffle", "batch_size"), (1, "all", "sampling")])
def test_bad_batches_are_named(size, sampling, said):
    with pytest.raises(ValueError, match=said):
        next(batches(10, size, sampling=sampling))
