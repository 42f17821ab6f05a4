"""Least squares and ridge: the normal equations as taught, and a solve that is safe on any columns."""

import numpy as np
from numpy.typing import ArrayLike

from mlcourse.arrays import Array
from mlcourse.solvers.samples import as_samples
from mlcourse.solvers.whitening import chunks, column_means, is_well_conditioned, require_room, whitening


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
    if not is_well_conditioned(gram, np.zeros(n + 1), limit=1e15):
        raise ValueError(
            "XᵀX is singular, or too nearly so to solve: a column is constant or a combination of others, or "
            "there are too few rows. Drop the redundant columns, raise alpha, or use LinearRegression."
        )
    return np.linalg.solve(gram, A.T @ y)


def stable_least_squares(X: Array, y: Array, alpha: float, fit_intercept: bool) -> tuple[Array, Array]:
    """The w (n, k) and b (k,) that minimise ‖Xw + b − y‖² + alpha·‖w‖² for y (m, k); of several, the least w.

    Centring removes the bias from the problem. The normal equations then serve if they are well conditioned.
    """
    m, n = X.shape
    x_mean, y_mean = (column_means(A) if fit_intercept else np.zeros(A.shape[1]) for A in (X, y))
    if n < m:
        require_room(n, "Use fewer features, or GDRegressor.")
        gram, moment = alpha * np.eye(n), np.zeros((n, y.shape[1]))
        with np.errstate(over="ignore", invalid="ignore"):  # Overflow counts as ill conditioned.
            for rows in chunks(m):
                centred = X[rows] - x_mean
                gram += centred.T @ centred
                moment += centred.T @ (y[rows] - y_mean)
        if is_well_conditioned(gram / m, x_mean, limit=1e3) and np.isfinite(moment).all():
            size = np.sqrt(np.diag(gram))[:, None]
            w = np.linalg.solve(gram / size / size.T, moment / size) / size
            return w, y_mean - x_mean @ w
    return _refine(X, y, alpha, x_mean, fit_intercept)


def _refine(X: Array, y: Array, alpha: float, mean: Array, fit_intercept: bool) -> tuple[Array, Array]:
    """Solve with (XᵀX + alpha·I)⁻¹ = T Tᵀ, then fit the residual likewise until that stops helping."""
    T = whitening(X, mean, alpha)
    # Where the machine has floats longer than 64 bits, residuals kept in them win about three more digits.
    mean = mean.astype(np.longdouble)
    w, b = np.zeros((X.shape[1], y.shape[1]), np.longdouble), np.zeros(y.shape[1], np.longdouble)
    last = np.inf
    for _ in range(20):
        moment, shift = -alpha * w, np.zeros_like(b)
        for rows in chunks(len(X)):
            centred = X[rows] - mean
            residual = y[rows] - b - np.dot(centred, w)
            moment += np.dot(centred.T, residual)
            shift += residual.sum(axis=0) / len(X)
        step = T.T @ moment
        w += T @ step
        b += fit_intercept * shift
        change = np.abs(step).max(initial=0) + fit_intercept * np.abs(shift).max()
        if change >= last / 2:
            break
        last = change
    return w.astype(float), (b - mean @ w).astype(float)
