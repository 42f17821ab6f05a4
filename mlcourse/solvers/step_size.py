"""A learning rate that is safe for the data at hand."""

import numpy as np

from mlcourse.arrays import Array


def stable_rate(X: Array, curvature: float, batch_size: int | None, momentum: float) -> float:
    """A rate at which descent is stable, for a loss whose second derivative is at most `curvature`.

    With the exact gradient (`batch_size` None) it is 1/λmax of the Hessian, half the rate that diverges.
    A sampled gradient also has to survive the longest row, whose push momentum multiplies by
    1/(1 − momentum). Counting that push ten times leaves the loss about 1% above its least value.
    """
    steepest = _largest_eigenvalue(X)
    if batch_size is not None:
        longest = np.einsum("ij,ij->i", X, X).max() + 1
        steepest += 10 * longest / batch_size / (1 - momentum)
    return float(1 / (curvature * steepest))


def _largest_eigenvalue(X: Array) -> float:
    """Of AᵀA/m, where A is X with a column of ones."""
    m, n = X.shape
    if n < m and n <= 500:
        sums = np.ones(m) @ X
        return np.linalg.eigvalsh(np.block([[X.T @ X, sums[:, None]], [sums, m]]))[-1] / m
    # Power iteration needs no n × n matrix. It errs low, but by far less than the factor of 2 in hand.
    v = np.random.default_rng(0).normal(size=n + 1)
    for _ in range(30):
        scores = (X @ v[:-1] + v[-1]) / np.abs(v).max()
        v = np.append(scores @ X, scores.sum())
    v /= np.abs(v).max()
    return np.mean((X @ v[:-1] + v[-1]) ** 2) / (v @ v)
