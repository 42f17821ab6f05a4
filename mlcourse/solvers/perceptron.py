"""The perceptron: go through the rows in order, and lean towards each one that is on the wrong side."""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from mlcourse.arrays import Array
from mlcourse.solvers.samples import as_samples


class Update(NamedTuple):
    """The weights after a mistake on `row`, in pass number `epoch`. The start has row None and epoch 0."""

    w: Array
    b: float
    row: int | None
    epoch: int


def perceptron_steps(X: ArrayLike, y: ArrayLike) -> Iterator[Update]:
    """Yield the zero start, then each update w ← w + yᵢxᵢ, b ← b + yᵢ, made when yᵢ(w·xᵢ + b) ≤ 0.

    y is in {−1, +1}. It ends after a pass with no mistake, which never comes unless the data is separable.
    """
    X, y = as_samples(X, y)
    if not np.all(np.abs(y) == 1):
        raise ValueError("The perceptron's labels must be −1 and +1. For labels 0 and 1, pass 2 * y - 1.")
    samples = list(zip(X, y.tolist(), strict=True))
    w, b = np.zeros(X.shape[1]), 0.0
    yield Update(w, b, None, 0)
    for epoch in count(1):
        clean = True
        for row, (x, label) in enumerate(samples):
            if label * (w.dot(x) + b) <= 0:
                w, b, clean = w + label * x, b + label, False
                yield Update(w, b, row, epoch)
        if clean:
            return
