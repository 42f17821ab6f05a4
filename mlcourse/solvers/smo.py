"""Sequential minimal optimisation: the SVM's dual, two multipliers at a time."""

from collections.abc import Iterator

import numpy as np

from mlcourse.arrays import Array
from mlcourse.solvers.dual import DualState, as_signs, box


def smo_steps(K: Array, y: Array, C: float, tol: float = 1e-3) -> Iterator[DualState]:
    """Yield α = 0, then the state after each update of a pair, until the KKT conditions hold to within tol.

    K is the (m, m) Gram matrix and y is in {−1, +1}. A state has `alpha`, `pair`, `b`, `scores`, `violation`,
    `primal` and `dual`. With βᵢ = αᵢyᵢ, a step raises βᵢ and lowers βⱼ equally, so Σ β stays 0.
    """
    y = as_signs(y)
    low, high = box(y, C)
    diagonal = K.diagonal()
    beta, wanted, pair = np.zeros(len(y)), y, None
    while True:
        yield DualState(y, C, beta, wanted, pair)
        # Of the points whose β can rise, i wants the largest bias. Its partner must be able to fall.
        i = int(np.where(beta < high, wanted, -np.inf).argmax())
        slope = np.where(beta > low, np.maximum(wanted[i] - wanted, 0), 0)
        if slope.max() <= tol:
            return
        # Along each pair the dual is a parabola. Take the partner whose parabola peaks highest.
        curvature = np.maximum(diagonal[i] + diagonal - 2 * K[i], 1e-12)
        j = int((slope**2 / curvature).argmax())
        step = min(slope[j] / curvature[j], high[i] - beta[i], beta[j] - low[j])
        beta, pair = beta.copy(), (i, j)
        beta[i], beta[j] = min(beta[i] + step, high[i]), max(beta[j] - step, low[j])
        wanted = wanted - step * (K[i] - K[j])
