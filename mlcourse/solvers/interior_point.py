"""The linear SVM by Mehrotra's interior-point method, which minds neither C nor the scale of the columns.

With zᵢ = yᵢ(xᵢ, 1) and θ = (w, b), the optimum has a surplus s and a slack ξ for each point such that

    (w, 0) = Zᵀα,    Zθ + ξ − s = 1,    α·s = 0,    (C − α)·ξ = 0,    α, C − α, s, ξ ≥ 0.

Newton's method solves these with the two zeros replaced by a small number, which shrinks at every step.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import reduce
from itertools import chain

import numpy as np

from mlcourse.arrays import Array
from mlcourse.solvers.dual import EXACT, DualState, snapped
from mlcourse.solvers.whitening import chunks, require_room


@dataclass(frozen=True, eq=False)
class LinearState(DualState):
    """A state with its own w, because on unscaled data the sum Σ βᵢxᵢ loses most of its digits."""

    w: Array = field(kw_only=True)
    mismatch: float = field(kw_only=True)

    @property
    def squared_norm(self) -> float:
        return float(self.w @ self.w)

    @property
    def violation(self) -> float:
        return max(self.mismatch, super().violation)


def interior_point_steps(X: Array, y: Array, C: float, tol: float) -> Iterator[LinearState]:
    """Yield the best state so far after each Newton step. X must be centred and C finite.

    Each array with two rows pairs off with the other: `share` is (α, C − α) / C and `gap` is (s, ξ).
    """
    axes = _principal_axes(X)
    Z = np.ones((len(X), axes.shape[1] + 1), order="F")
    np.matmul(X, axes, out=Z[:, :-1])
    Z *= y[:, None]
    ridge, sizes = np.append(np.full(axes.shape[1], 1 / C), 0), np.maximum(Z.max(axis=0), -Z.min(axis=0))
    theta, share, gap = np.zeros(len(ridge)), np.full((2, len(y)), 0.5), np.ones((2, len(y)))
    best, left = LinearState(y, C, 0 * y, y, w=np.zeros(X.shape[1]), mismatch=np.inf), 1.0
    yield best
    while left > 1e-24 and best.violation > (min(tol, EXACT) if left > 1e-16 else tol):
        d_theta, d_share, d_gap = _mehrotra_step(Z, ridge, theta, share, gap)
        vanishing = d_share < -0.3 * share
        theta, share, gap = theta + d_theta, share + d_share, gap + d_gap
        left = np.vdot(share, gap) / share[0].sum()  # The duality gap, relative to the objective.
        if left < 1e-5:
            exact, a = _crossover(Z, ridge, theta, share, gap, vanishing)
            # Scaled so that EXACT asks for Zᵀα to match (w, 0) in 12 digits.
            mismatch = 1e3 * np.abs((Z.T @ a - ridge * exact) / sizes).max() / (a.sum() or 1)
            w = axes @ exact[:-1]
            state = LinearState(y, C, C * a * y, y - X @ w, w=w, mismatch=mismatch)
            best = state if state.violation < best.violation else best
        yield best


def _principal_axes(X: Array) -> Array:
    """Orthonormal axes, which leave ‖w‖ alone but untangle collinear columns, for the span of the rows."""
    require_room(min(X.shape), "Use fewer features, or GDClassifier(loss='hinge').")
    R = _triangle(X[rows] for rows in chunks(len(X)))
    axes = np.linalg.svd(R, full_matrices=False)[2].T
    return axes[:, np.abs(R @ axes).max(axis=0) > 1e-14 * np.abs(R).max(axis=0) @ np.abs(axes)]


def _newton_solver(Z: Array, weight: Array, ridge: Array) -> Callable[[Array], Array]:
    """A function that solves (Zᵀ·diag(weight)·Z + diag(ridge)) x = v, the one system in a Newton step."""

    def scaled() -> Iterator[Array]:
        return (Z[rows] * np.sqrt(weight[rows, None]) for rows in chunks(len(Z)))

    hessian = np.diag(ridge) + sum(rows.T @ rows for rows in scaled())
    try:
        R = np.linalg.cholesky(hessian).T
    except np.linalg.LinAlgError:
        R = 0 * hessian
    if (R.diagonal() ** 2 < 1e-9 * hessian.diagonal()).any():
        # Squaring Z lost too many digits. The added trace damps steps that only rounding would decide.
        R = _triangle(chain(scaled(), [np.diag(np.sqrt(ridge + 1e-22 * hessian.diagonal()))]))
    inverse = np.linalg.inv(R)
    return lambda v: inverse @ (v @ inverse)


def _triangle(pieces: Iterable[Array]) -> Array:
    """R with RᵀR = AᵀA, where A is the pieces stacked."""
    return reduce(lambda R, rows: np.linalg.qr(np.vstack([R, rows]), mode="r"), pieces)


def _mehrotra_step(Z: Array, ridge: Array, theta: Array, share: Array, gap: Array) -> tuple[Array, ...]:
    """Try a step towards products share·gap of 0, then aim as low as that try suggests is safe."""
    ratio, shortfall = gap / share, 1 - Z @ theta + gap[0] - gap[1]
    weight = 1 / ratio.sum(axis=0)
    solve = _newton_solver(Z, weight, ridge)

    def towards(products: Array | float) -> tuple[float, Array, Array, Array]:
        change = products / share - gap
        pull = shortfall + change[0] - change[1]
        d_theta = solve(Z.T @ (share[0] + weight * pull) - ridge * theta)
        d_share = np.outer([1, -1], weight * (pull - Z @ d_theta))
        d_gap = change - ratio * d_share
        return 0.99 / max(0.99, -(d_share / share).min(), -(d_gap / gap).min()), d_theta, d_share, d_gap

    length, _, d_share, d_gap = towards(0.0)
    now, reached = np.vdot(share, gap), np.vdot(share + length * d_share, gap + length * d_gap)
    length, *step = towards((reached / now) ** 3 * now / share.size - d_share * d_gap)
    return tuple(length * part for part in step)


def _crossover(
    Z: Array, ridge: Array, theta: Array, share: Array, gap: Array, vanishing: Array
) -> tuple[Array, Array]:
    """θ and α/C, with each α that is heading for 0 or C exactly there and the other points on the margin."""
    a, free = np.where(vanishing[0], 0.0, np.where(vanishing[1], 1.0, share[0])), ~vanishing.any(axis=0)
    weight = np.where(free, 100, 1e-6) / (gap / share).sum(axis=0)
    solve, pinned, rows = _newton_solver(Z, weight, ridge), Z.T @ (a * ~free), Z[free]
    pull = 1 - rows @ theta  # Found only once, because the weights would magnify each new rounding of it.
    for _ in range(4):
        d_theta = solve(pinned + rows.T @ (a[free] + weight[free] * pull) - ridge * theta)
        theta, pull = theta + d_theta, pull - rows @ d_theta
        a[free] += weight[free] * pull
    return theta, snapped(a, 0.0, 1.0)
