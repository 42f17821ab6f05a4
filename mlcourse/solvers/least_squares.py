"""Least squares and ridge: the normal equations as taught, and a solve that is safe on any columns."""

import numpy as np
from numpy.typing import ArrayLike

from mlcourse.arrays import Array
from mlcourse.solvers.samples import as_samples
from mlcourse.solvers.whitening import chunks, column_means, condition_number, require_room, whitening


def normal_equations(X: ArrayLike, y: ArrayLike, alpha: float = 0.0) -> Array:
    """Solve (AᵀA + alpha·D) θ = Aᵀy, where A is X with a column of ones and θ is the weights, then the bias.

    D is the identity but for a 0 at the bias, so θ minimises ‖Xw + b − y‖² + alpha·‖w‖², as `Ridge` does.
    """
    X, y = as_samples(X, y)
    if not 0 <= alpha < np.inf:
        raise ValueError(f"alpha must be a number at least 0, not {alpha!r}.")
    m, n = X.shape
    require_room(n, "Use LinearRegression or Ridge.")
    A = np.c_[X, np.ones(m)]
    gram = A.T @ A + alpha * np.diag(np.r_[np.ones(n), 0])
    # np.linalg.solve objects only to an exact zero, and rounding usually hides it.
    if condition_number(gram) > 1e15:
        raise ValueError(
            "XᵀX is singular, or too nearly so to solve: a column is constant or a combination of others, or "
            "there are too few rows. Drop the redundant columns, raise alpha, or use LinearRegression."
        )
    return np.linalg.solve(gram, A.T @ y)


def stable_least_squares(X: Array, y: Array, alpha: float, fit_intercept: bool) -> tuple[Array, Array]:
    """The w (n, k) and b (k,) that minimise ‖Xw + b − y‖² + alpha·‖w‖² for y (m, k); of several, the least w.

    Centring takes the bias out of the problem, and whitening gives (XᵀX + alpha·I)⁻¹ as T Tᵀ. Rounding
    spoils that solution, so its residual is fitted in turn, until that stops helping.
    """
    mean, T, condition = whitening(X, alpha, centre=fit_intercept)
    b = column_means(y) if fit_intercept else np.zeros(y.shape[1])
    # Floats longer than 64 bits, on machines that have them, win three more digits but are slow.
    careful = condition == np.inf or X.size < 10_000
    precision = np.longdouble if careful else float
    mean, b = mean.astype(precision), b.astype(precision)
    w, last = np.zeros((X.shape[1], y.shape[1]), precision), np.inf
    for _ in range(20 if careful else 1 if condition < 1e3 else 2):
        moment, shift = -alpha * w, np.zeros_like(b)
        for rows in chunks(len(X)):
            centred = X[rows] - mean
            residual = y[rows] - b - centred.dot(w)
            moment += centred.T.dot(residual)
            shift += fit_intercept * residual.sum(axis=0) / len(X)
        step = T.T @ moment
        w, b = w + T @ step, b + shift
        change = np.abs(step).max(initial=0)
        if change >= last / 2:
            break
        last = change
    return w.astype(float), (b - mean @ w).astype(float)
