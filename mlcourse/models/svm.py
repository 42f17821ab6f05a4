"""The support vector classifier."""

import warnings
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.exceptions import ConvergenceWarning

from mlcourse.arrays import Array
from mlcourse.models.feature_space import FeatureSpace
from mlcourse.models.machine import Machine, NotSeparableError, Trainer
from mlcourse.models.one_vs_one import pairs, slot, votes
from mlcourse.models.progress import all_or_nothing, progress
from mlcourse.models.validation import (
    class_codes,
    prediction_data,
    require_choice,
    require_number,
    require_squarable,
    training_data,
)
from mlcourse.solvers.gram import Kernel, slices


class SVC(ClassifierMixin, BaseEstimator):
    """Minimise ½‖w‖² + C Σᵢ max(0, 1 − yᵢ f(xᵢ)), where f(x) = Σᵢ αᵢyᵢ K(xᵢ, x) + b.

    C: the price of slack. `np.inf` is a hard margin, and an error if the kernel cannot separate the classes.
    kernel: "linear", "poly", "rbf", or a function from A (p, n) and B (q, n) to a (p, q) matrix.
    gamma: a number, "scale" for 1 / (n·X.var()), or "auto" for 1 / n. `degree` and `coef0` are for "poly".
    tol: how far the scores may miss the KKT conditions. A miss of under 1e-6 never warns.
    solver: "smo" is the taught one. "auto" takes an interior-point method for a linear or small polynomial
        kernel and block decomposition otherwise, and goes far beyond `tol` where that is cheap.
    max_iter: the most steps for one pair of classes; −1 leaves the budget to the solver.
    verbose: show a progress bar.

    There is one machine for each pair of classes. As in scikit-learn, a fit leaves `support_` (row numbers,
    class by class), `support_vectors_`, `n_support_`, `dual_coef_` (αᵢyᵢ) and, for the linear kernel,
    `coef_`. These have one value a pair: `intercept_`, `n_iter_`, `duality_gap_` (primal minus dual) and
    `margin_` (1/‖w‖, half the street's width, in the kernel's feature space).
    """

    def __init__(
        self,
        *,
        C: float = 1.0,
        kernel: str | Kernel = "rbf",
        gamma: str | float = "scale",
        degree: int = 3,
        coef0: float = 0.0,
        tol: float = 1e-3,
        solver: str = "auto",
        max_iter: int = -1,
        verbose: bool = False,
    ) -> None:
        self.C, self.kernel, self.gamma, self.degree, self.coef0 = C, kernel, gamma, degree, coef0
        self.tol, self.solver, self.max_iter, self.verbose = tol, solver, max_iter, verbose

    @all_or_nothing
    def fit(self, X: Any, y: Any) -> Self:
        self._check_parameters()
        X, y = training_data(self, X, y)
        require_squarable(X)
        self.classes_, codes = class_codes(y)
        k = len(self.classes_)
        machines, beta = [], np.zeros((k - 1, len(X)))
        # Overflow ends as an error or a warning that says what to do.
        with np.errstate(all="ignore"), progress(self.verbose, "step") as callback:
            self._space = FeatureSpace(self.kernel, self._gamma(X), int(self.degree), float(self.coef0))
            self._space.warn_if_invalid(X)
            written_out = self._space.is_small(*X.shape) and (
                self.solver == "auto" or self.kernel == "linear"
            )
            tol = min(max(self.tol, 1e-12), 1)  # Less is lost in rounding, and α = 0 misses by only 2.
            trainer = Trainer(float(self.C), tol, self.solver, self.max_iter, callback)
            for pair in pairs(k):
                rows = np.flatnonzero((codes == pair[0]) | (codes == pair[1]))
                machines.append(self._fit_pair(trainer, written_out, X[rows], codes[rows], pair))
                beta[slot(codes[rows], sum(pair) - codes[rows]), rows] = machines[-1].state.beta
            self._store(machines, beta, X, codes)
        error = np.max([machine.error for machine in machines])
        if not error <= max(self.tol, 1e-6):
            warnings.warn(
                f"SVC has not converged: its scores may be out by {error:.1g}, and tol is {self.tol:g}. "
                "Standardise X, lower C (the classes may be barely separable), or raise tol or max_iter"
                + (", or use solver='auto'." if self.solver == "smo" else "."),
                ConvergenceWarning,
                stacklevel=3,
            )
        return self

    def decision_function(self, X: Any) -> Array:
        """f(x), of shape (m,) and positive for the later class; with k > 2 classes, (m, k) votes."""
        X = prediction_data(self, X)
        require_squarable(X)
        k = len(self.classes_)
        parts = (X[rows] for rows in slices(len(X), min(2048, 4_000_000 // k**2)))  # To bound the memory.
        with np.errstate(all="ignore"):
            scores = (self._pair_scores(part) + self.intercept_ for part in parts)
            return np.concatenate([part[:, 0] if k == 2 else votes(part, k) for part in scores])

    def predict(self, X: Any) -> Array:
        scores = self.decision_function(X)
        return self.classes_[(scores > 0).astype(int) if scores.ndim == 1 else scores.argmax(axis=1)]

    @property
    def coef_(self) -> Array:
        """w, a row for each pair of classes."""
        if not hasattr(self, "_space") or self._space.kernel != "linear":
            raise AttributeError(
                "coef_ exists only after a fit with kernel='linear'. Otherwise see dual_coef_."
            )
        return self._weights

    def _check_parameters(self) -> None:
        require_number("C", self.C, 0, bounds="(]")
        require_number("tol", self.tol, 0, bounds="()")
        require_number("degree", self.degree, 1, 100, bounds="[]", whole=True)
        require_number("coef0", self.coef0, -np.inf, bounds="()")
        require_number("max_iter", self.max_iter, -1, whole=True)
        require_choice("solver", self.solver, ["auto", "smo"])
        if not callable(self.kernel):
            require_choice("kernel, unless it is a function,", self.kernel, ["linear", "poly", "rbf"])
        if str(self.gamma) not in ("scale", "auto"):
            require_number("gamma, unless it is 'scale' or 'auto',", self.gamma, 0, bounds="()")

    def _gamma(self, X: Array) -> float:
        if self.gamma == "scale":  # Measured from one entry, a constant X has a variance of exactly 0.
            return float(1 / (X.shape[1] * (X - X[0, 0]).var() or 1))
        return 1 / X.shape[1] if self.gamma == "auto" else float(self.gamma)

    def _fit_pair(
        self, trainer: Trainer, written_out: bool, X: Array, codes: Array, pair: tuple[int, int]
    ) -> Machine:
        signs = np.where(codes == pair[0], 1.0, -1.0)
        try:
            if written_out:
                return trainer.on_features(self._space.features(X), signs)
            return trainer.on_kernel(self._space.gram(X, X), signs)
        except NotSeparableError:
            first, second = self.classes_[sorted(pair)].tolist()
            raise ValueError(
                f"C=inf asks for a hard margin, but classes {first!r} and {second!r} are not separable with "
                "this kernel, or only by less than rounding error. Use a finite C, such as 1, or a more "
                "flexible kernel on standardised X. No kernel separates equal rows with different labels."
            ) from None

    def _store(self, machines: list[Machine], beta: Array, X: Array, codes: Array) -> None:
        support = np.flatnonzero(beta.any(axis=0))
        self.support_ = support[np.argsort(codes[support], kind="stable")]
        self.support_vectors_, self.dual_coef_ = X[self.support_], beta[:, self.support_]
        self.n_support_ = np.bincount(codes[support], minlength=len(self.classes_))
        self.intercept_ = np.array([machine.b for machine in machines])
        self.n_iter_ = np.array([machine.steps for machine in machines])
        self.duality_gap_ = np.array(
            [max(machine.state.primal - machine.state.dual, 0) for machine in machines], float
        )
        self.margin_ = 1 / np.sqrt([max(machine.state.squared_norm, 0) for machine in machines])
        self._weights = np.array([machine.w for machine in machines if machine.w is not None])

    def _pair_scores(self, X: Array) -> Array:
        """(m, pairs) scores without their biases."""
        if len(self._weights):
            return self._space.features(X) @ self._weights.T
        K = self._space.gram(X, self.support_vectors_)
        by_class = np.split(np.arange(len(self.support_)), np.cumsum(self.n_support_)[:-1])
        sums = np.array([K.part(slice(None), own) @ self.dual_coef_.T[own] for own in by_class])
        first, second = np.transpose(pairs(len(self.classes_)))
        return (sums[first, :, slot(first, second)] + sums[second, :, slot(second, first)]).T
