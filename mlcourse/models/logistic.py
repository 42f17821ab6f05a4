"""Logistic regression: the sigmoid for two classes, the softmax for more."""

import warnings
from typing import Any, Self

import numpy as np
from sklearn.exceptions import ConvergenceWarning

from mlcourse import losses
from mlcourse.arrays import Array
from mlcourse.models.linear import LinearClassifier
from mlcourse.models.progress import all_or_nothing, progress
from mlcourse.models.validation import class_codes, require_choice, require_number, training_data
from mlcourse.objective import Objective
from mlcourse.solvers.descent import descent_steps
from mlcourse.solvers.driver import Run, run
from mlcourse.solvers.newton import newton_steps
from mlcourse.solvers.separation import weights_run_away
from mlcourse.solvers.whitening import column_means, principal_axes


class LogisticRegression(LinearClassifier):
    """Minimise ‖w‖²/2 + C·Σ log loss. The bias is not penalised, and the columns need no scaling.

    C=np.inf drops the penalty; the fit then warns if the classes are separable, even in part, because no
    optimum exists. solver="newton" goes on until only rounding is left. solver="descent" takes cheaper
    steps, and many more, until the gradient is under `tol`. `n_iter_` counts the steps, at most `max_iter`,
    and `converged_` says whether they reached an optimum.
    """

    def __init__(
        self,
        *,
        C: float = 1.0,
        solver: str = "newton",
        max_iter: int = 10_000,
        tol: float = 1e-9,
        verbose: bool = False,
    ) -> None:
        self.C = C
        self.solver = solver
        self.max_iter = max_iter
        self.tol = tol
        self.verbose = verbose

    @all_or_nothing
    def fit(self, X: Any, y: Any) -> Self:
        """Find `coef_` (w) and `intercept_` (b)."""
        require_number("C", self.C, 0, bounds="(]")
        require_choice("solver", self.solver, ("newton", "descent"))
        require_number("max_iter", self.max_iter, 1, whole=True)
        require_number("tol", self.tol, 0)
        X, y = training_data(self, X, y)
        self.classes_, codes = class_codes(y)
        binary = len(self.classes_) == 2

        mean = column_means(X)
        axes, alpha = principal_axes(X, mean, 1 / float(self.C) / len(X))
        loss = losses.logistic if binary else losses.multinomial
        objective = Objective(loss, (X - mean) @ axes, self._indicators(codes), alpha)
        result = self._minimise(objective)
        theta = result.state if binary else result.state - result.state.mean(axis=1, keepdims=True)
        w = axes @ theta[:-1]
        b = theta[-1] - mean @ w
        self._store(np.concatenate([w, [b if binary else b - b.mean()]]))
        self.n_iter_ = np.array([result.steps])

        separated = np.isinf(self.C) and _is_separated(objective.X, codes, result)
        self.converged_ = result.reason == "converged" and not separated
        if not self.converged_:
            message = (
                "The classes are separable, wholly or in part, so with C=inf there is no optimum: the "
                "weights would grow for ever, and their size means nothing. Use a finite C, such as C=1."
                if separated
                else f"LogisticRegression did not converge in {result.steps} steps. Raise max_iter or lower C"
                + (", or use solver='newton'." if self.solver == "descent" else ".")
            )
            warnings.warn(message, ConvergenceWarning, stacklevel=3)
        return self

    def predict_proba(self, X: Any) -> Array:
        """The probability of each class, (m, k), in the order of `classes_`."""
        return np.exp(self.predict_log_proba(X))

    def predict_log_proba(self, X: Any) -> Array:
        """The logarithm of `predict_proba`, accurate even where that rounds to 0."""
        return losses.log_softmax(self._class_scores(X))

    def _minimise(self, objective: Objective) -> Run[Array]:
        Z, y = objective.X, objective.y
        start = np.zeros((Z.shape[1] + 1, *y.shape[1:]))
        if self.solver == "newton":
            steps = newton_steps(objective, start)

            def done(theta: Array) -> bool:  # With no penalty, a loss this near 0 will only keep falling.
                return objective.alpha == 0 and objective.value(theta) < 1e-6 / len(Z)
        else:
            # The columns are orthogonal, so each weight can take the step that its own curvature allows.
            bound = np.append((Z**2).mean(axis=0) / 2 + objective.alpha, 1 / 2)
            bound = bound if y.ndim == 1 else bound[:, None]
            steps = descent_steps(lambda theta: objective.gradient(theta) / bound, start, 1.0, momentum=0.9)

            def done(theta: Array) -> bool:
                return np.abs(objective.gradient(theta) / np.sqrt(bound)).max() <= self.tol

        with progress(self.verbose, "step") as tick:
            return run(steps, self.max_iter, done=done, record=False, callback=tick)


def _is_separated(Z: Array, codes: Array, result: Run[Array]) -> bool:
    theta = result.state if result.state.ndim == 2 else np.c_[np.zeros(len(result.state)), result.state]
    scores = Z @ theta[:-1] + theta[-1]
    contested = (losses.softmax(scores) > 1e-4) & (result.reason == "converged")
    return weights_run_away(Z, codes, theta, contested)
