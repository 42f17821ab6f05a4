"""The point nearest a target among the non-negative combinations of some rows (Lawson and Hanson)."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from mlcourse.arrays import Array
from mlcourse.solvers.driver import run


class Combination(NamedTuple):
    """target = weights @ A[rows] + residual, with every weight positive."""

    rows: Array
    weights: Array
    residual: Array


def cone_steps(A: Array, target: Array, noise: float) -> Iterator[Combination]:
    """Bring in the row that points furthest along the residual, until none does by more than `noise`."""
    rows, weights, residual = np.zeros(0, dtype=int), np.zeros(0), target
    while True:
        yield Combination(rows, weights, residual)
        pull, length = A @ residual, np.linalg.norm(residual)
        pull[rows] = 0
        if pull.max() <= noise * length or length <= noise:
            return
        rows, weights = np.append(rows, pull.argmax()), np.append(weights, 0)
        while True:
            Q, R = np.linalg.qr(A[rows].T)
            if len(rows) > len(R) or abs(R[-1, -1]) <= noise:  # The new row adds nothing but rounding.
                return
            best = np.linalg.solve(R, target @ Q)
            if np.all(best > 0):
                break
            if weights[-1] == 0 and best[-1] <= 0:  # Likewise.
                return
            # Move towards the best weights until one reaches 0, and let that row go.
            falling = np.flatnonzero(best <= 0)
            reach = weights[falling] / (weights[falling] - best[falling])
            weights = weights + reach.min() * (best - weights)
            weights[falling[reach.argmin()]] = 0
            rows, weights = rows[weights > 0], weights[weights > 0]
        weights, residual = best, target
        for _ in range(2):  # The second time removes the rounding of the first, however short the residual.
            residual = residual - Q @ (residual @ Q)


def nearest_in_cone(A: Array, target: Array, noise: float) -> Combination:
    search = run(cone_steps(A, target, noise), 1000 + 100 * A.shape[1], record=False)
    if search.reason != "converged":
        raise ValueError("Rounding kept the test of separability from ending. Drop near-duplicate columns.")
    return search.state
