"""The support vector classifier."""

import warnings
from collections.abc import Callable
from functools import partial
from itertools import combinations
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.exceptions import ConvergenceWarning

from mlcourse import kernels
from mlcourse.arrays import Array
from mlcourse.models.validation import (
    class_codes,
    prediction_data,
    require_choice,
    require_number,
    training_data,
)
from mlcourse.solvers.driver import run
from mlcourse.solvers.smo import smo_steps

Kernel = Callable[[Array, Array], Array]


class SVC(ClassifierMixin, BaseEstimator):
    """Minimise ½‖w‖² + C Σᵢ max(0, 1 − yᵢ f(xᵢ)), with f(x) = Σᵢ αᵢyᵢ K(xᵢ, x) + b."""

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
    ) -> None:
        self.C, self.kernel, self.gamma, self.degree, self.coef0 = C, kernel, gamma, degree, coef0
        self.tol, self.solver = tol, solver

    def fit(self, X: Any, y: Any) -> Self:
        require_number("C", self.C, 0, bounds="(]")
        require_choice("solver", self.solver, ["auto", "smo"])
        X, y = training_data(self, X, y)
        self.classes_, codes = class_codes(y)
        gamma: Any = 1 / (X.shape[1] * X.var() or 1) if self.gamma == "scale" else self.gamma
        named: dict[str, Kernel] = {
            "linear": kernels.linear,
            "poly": partial(kernels.polynomial, degree=self.degree, gamma=gamma, coef0=self.coef0),
            "rbf": partial(kernels.rbf, gamma=gamma),
        }
        self._kernel = self.kernel if callable(self.kernel) else named[self.kernel]
        k = len(self.classes_)
        pairs = [(1, 0)] if k == 2 else list(combinations(range(k), 2))
        beta, states = np.zeros((len(pairs), len(X))), []
        for p, (positive, negative) in enumerate(pairs):
            rows = np.flatnonzero((codes == positive) | (codes == negative))
            signs = np.where(codes[rows] == positive, 1.0, -1.0)
            tol = min(self.tol, 1e-7) if self.solver == "auto" else self.tol
            result = run(smo_steps(self._kernel(X[rows], X[rows]), signs, self.C, tol), 100_000, record=False)
            if result.state.violation > self.tol:
                if np.isinf(self.C):
                    raise ValueError("This kernel did not separate the classes. Use a finite C.")
                warnings.warn(
                    "SVC has not converged. Standardise X or lower C.", ConvergenceWarning, stacklevel=2
                )
            beta[p, rows] = result.state.beta
            states.append(result.state)
        support = np.flatnonzero(beta.any(axis=0))
        self.support_ = support[np.argsort(codes[support], kind="stable")]
        self.support_vectors_, self._beta = X[self.support_], beta[:, self.support_]
        self.n_support_ = np.bincount(codes[support], minlength=k)
        self.dual_coef_ = np.zeros((k - 1, len(support)))
        for p, pair in enumerate(pairs):
            for own, other in (pair, pair[::-1]):
                mine = codes[self.support_] == own
                self.dual_coef_[other - (other > own), mine] = self._beta[p, mine]
        self.intercept_ = np.array([state.b for state in states])
        self.duality_gap_ = np.array([max(state.primal - state.dual, 0.0) for state in states])
        self.margin_ = np.array([2 / s.squared_norm**0.5 if s.squared_norm > 0 else np.inf for s in states])
        if self.kernel == "linear":
            self.coef_ = self._beta @ self.support_vectors_
        return self

    def decision_function(self, X: Any) -> Array:
        X = prediction_data(self, X)
        scores = self._kernel(X, self.support_vectors_) @ self._beta.T + self.intercept_
        if len(self.classes_) == 2:
            return scores[:, 0]
        first, second = np.eye(len(self.classes_))[np.array(np.triu_indices(len(self.classes_), 1))]
        total = scores @ (first - second)
        return (scores >= 0) @ first + (scores < 0) @ second + total / (3 * (np.abs(total) + 1))

    def predict(self, X: Any) -> Array:
        scores = self.decision_function(X)
        return self.classes_[(scores > 0).astype(int) if scores.ndim == 1 else scores.argmax(axis=1)]
