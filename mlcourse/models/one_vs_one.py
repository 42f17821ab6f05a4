"""One machine for each pair of classes, with their results laid out as scikit-learn lays them out."""

from itertools import combinations

import numpy as np

from mlcourse.arrays import Array

MAX_CLASSES = 200


def pairs(k: int) -> list[tuple[int, int]]:
    """The (positive, negative) class of each machine. Only with two classes is the later one positive."""
    if k > MAX_CLASSES:
        raise ValueError(
            f"y holds {k:,} classes, past the limit of {MAX_CLASSES}, as each pair needs a machine. "
            "If y is a quantity, use a regression model; otherwise merge the rare classes."
        )
    return [(1, 0)] if k == 2 else list(combinations(range(k), 2))


def slot(own: Array, other: Array) -> Array:
    """The row of `dual_coef_` in which a point of class `own` keeps its β against class `other`."""
    return other - (other > own)


def votes(scores: Array, k: int) -> Array:
    """(m, pairs) scores as (m, k) votes. The summed scores, squashed to under ⅓ of a vote, break ties."""
    positive, negative = np.eye(k)[np.transpose(pairs(k))]
    total = scores @ (positive - negative)
    return (scores >= 0) @ positive + (scores < 0) @ negative + total / (3 * (np.abs(total) + 1))
