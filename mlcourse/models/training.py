"""The training loop that GDRegressor and GDClassifier share: epochs, history and early stopping."""

import warnings
from collections.abc import Iterator
from copy import deepcopy
from itertools import islice, repeat
from math import ceil
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.exceptions import ConvergenceWarning

from mlcourse.arrays import Array
from mlcourse.losses import logistic, squared
from mlcourse.models.progress import all_or_nothing, progress
from mlcourse.models.validation import random_generator, require_choice, require_number, require_squarable
from mlcourse.objective import Objective
from mlcourse.solvers.descent import batches, descent_steps
from mlcourse.solvers.driver import BLOW_UP, run
from mlcourse.solvers.step_size import stable_rate


class GradientDescent(BaseEstimator):
    """A subclass supplies `_objective`, which checks the data and codes the labels, and `_store`."""

    def __init__(
        self,
        *,
        batch_size: int | None = None,
        sampling: str = "shuffle",
        learning_rate: float | str = "auto",
        decay: float = 0.0,
        momentum: float = 0.0,
        alpha: float = 0.0,
        epochs: int = 100,
        patience: int | None = None,
        tol: float = 1e-9,
        random_state: Any = None,
        verbose: bool = False,
    ) -> None:
        self.batch_size = batch_size
        self.sampling = sampling
        self.learning_rate = learning_rate
        self.decay = decay
        self.momentum = momentum
        self.alpha = alpha
        self.epochs = epochs
        self.patience = patience
        self.tol = tol
        self.random_state = random_state
        self.verbose = verbose

    @all_or_nothing
    def fit(self, X: Any, y: Any, validation_data: tuple[Any, Any] | None = None) -> Self:
        """Train from zero weights. `validation_data`, a pair (X, y), is scored after each epoch."""
        self._check_parameters()
        training = self._objective(X, y, first=True)
        watched = None
        if validation_data is not None:
            if not isinstance(validation_data, tuple | list) or len(validation_data) != 2:
                raise ValueError("validation_data must be a pair: validation_data=(X_valid, y_valid).")
            watched = self._objective(*validation_data, first=False)
            watched.alpha = 0.0
        self._begin(training)
        self._train(training, watched, self.epochs, self.patience)
        if self.history_["loss"][-1] > 3 * self._untrained_loss:
            warnings.warn(
                f"The loss rose from {self._untrained_loss:.3g} to {self.history_['loss'][-1]:.3g}, so the "
                f"descent did not converge. {self._advice()}",
                ConvergenceWarning,
                stacklevel=3,
            )
        return self

    def _partial_fit(self, X: Any, y: Any) -> Self:
        self._check_parameters()
        first = not hasattr(self, "coef_")
        training = self._objective(X, y, first=first)
        if first:
            self._begin(training)
        self._train(training, None, 1, None)
        return self

    def _check_parameters(self) -> None:
        for name in ("batch_size", "patience"):
            if getattr(self, name) is not None:
                require_number(f"{name}, if not None,", getattr(self, name), 1, whole=True)
        if self.learning_rate != "auto":
            require_number("learning_rate, if not 'auto',", self.learning_rate, 0, bounds="()")
        for name in ("decay", "alpha", "tol"):
            require_number(name, getattr(self, name), 0)
        require_number("momentum", self.momentum, 0, 1)
        require_number("epochs", self.epochs, 1, whole=True)
        require_choice("sampling", self.sampling, ("shuffle", "replacement"))

    def _begin(self, training: Objective) -> None:
        self._theta = self._velocity = np.zeros((training.X.shape[1] + 1, *training.y.shape[1:]))
        self._rng = random_generator(self.random_state)
        self._untrained_loss, self._auto_rate = 0.0, 0.0
        self.n_updates_ = 0
        self.history_ = {
            "loss": np.zeros(0),
            "validation_loss": np.zeros(0),
            "samples_seen": np.zeros(0, int),
        }

    def _is_exact(self, m: int) -> bool:
        """Whether every batch is the whole data set."""
        return self.batch_size is None or (self.sampling == "shuffle" and self.batch_size >= m)

    def _rate(self, training: Objective) -> float:
        if self.learning_rate != "auto":
            return float(self.learning_rate)
        if not self._auto_rate:
            X, m = training.X, len(training.X)
            require_squarable(X)
            size = self.batch_size or m
            # An epoch's last batch is its smallest. A lone row can only be a sample of a stream.
            smallest = None if self._is_exact(m) and m > 1 else m % size or size
            rate = stable_rate(X, 1 / 4 if training.loss is logistic else 1, smallest, self.momentum)
            self._auto_rate = 1 / (1 / rate + self.alpha)
        return self._auto_rate

    def _epochs(self, training: Objective) -> Iterator[tuple[Array, Array]]:
        """θ and the velocity: where training last stopped, and then after each epoch."""
        m = len(training.X)
        size = self.batch_size or m
        self._rng, velocity = deepcopy(self._rng), self._velocity.copy()
        rows = batches(m, size, sampling=self.sampling, seed=self._rng)
        gradient = training.sampled_gradient(repeat(slice(None)) if self._is_exact(m) else rows)
        steps = descent_steps(
            gradient,
            self._theta,
            self.learning_rate_,
            decay=self.decay,
            momentum=self.momentum,
            resume=(self.n_updates_, velocity),
        )
        return ((theta, velocity.copy()) for theta in islice(steps, 0, None, ceil(m / size)))

    def _train(
        self, training: Objective, watched: Objective | None, epochs: int, patience: int | None
    ) -> None:
        m = len(training.X)
        self.learning_rate_ = self._rate(training)
        at_zero = training.loss.value(training.y, np.zeros_like(training.y)).sum() / m
        self._untrained_loss = max(self._untrained_loss, at_zero)
        losses: list[float] = []
        validation: list[float] = []
        judged = losses if watched is None else validation
        best_epoch, best = 0, (self._theta, self._velocity)

        def done(state: tuple[Array, Array]) -> bool:
            nonlocal best_epoch, best
            theta = state[0]
            losses.append(training.value(theta))
            if watched is not None:
                validation.append(watched.value(theta))
            if patience is None or best_epoch == 0 or judged[-1] < judged[best_epoch - 1]:
                best_epoch, best = len(judged), state
            if not losses[-1] <= BLOW_UP * self._untrained_loss:
                return True
            if patience is not None and len(judged) - best_epoch >= patience:
                return True
            stalled = len(losses) == 1 == epochs or (
                len(losses) > 1 and abs(losses[-1] - losses[-2]) <= self.tol * self._untrained_loss
            )
            return stalled and _is_flat(training, theta, self.tol)

        with progress(self.verbose and epochs > 1, "epoch", epochs) as tick:
            result = run(
                islice(self._epochs(training), 1, None), epochs - 1, done=done, record=False, callback=tick
            )
        # Plain batch descent on a parabola either never rises or never comes back.
        plain = training.loss is squared and self._is_exact(m) and epochs > 1 and not self.momentum
        limit = 1 + 1e-9 if plain else 100 if training.loss is squared else BLOW_UP
        if not losses[-1] <= limit * self._untrained_loss:
            raise ValueError(
                f"Gradient descent diverged: the loss went from {self._untrained_loss:.3g} to "
                f"{losses[-1]:.3g} by epoch {len(losses)}. {self._advice()}"
            )
        self._theta, self._velocity = best
        self._store(self._theta)
        self.converged_ = result.reason == "converged"
        self.n_updates_ += len(losses) * ceil(m / (self.batch_size or m))
        seen = self.history_["samples_seen"].max(initial=0) + m * np.arange(1, len(losses) + 1)
        new = {"loss": losses, "validation_loss": validation, "samples_seen": seen}
        self.history_ = {name: np.append(old, new[name]) for name, old in self.history_.items()}

    def _advice(self) -> str:
        fix = "set a smaller learning_rate" if self.learning_rate == "auto" else "use learning_rate='auto'"
        return f"The learning rate, {self.learning_rate_:.3g}, is too large for this data: standardise X, or {fix}."


def _is_flat(objective: Objective, theta: Array, tol: float) -> bool:
    """Whether the gradient is under `tol` in standard units, where a slow crawl cannot pass for the bottom."""
    X, y = objective.X, objective.y
    gradient = objective.gradient(theta).reshape(len(theta), -1)
    centred = gradient[:-1] - np.outer(X.mean(axis=0), gradient[-1])
    spread = X.std(axis=0)
    varies = np.ptp(X, axis=0) > 0
    limit = tol * (y.std() or np.abs(y).max())
    return bool(
        np.all(np.abs(centred[varies].T) < limit * spread[varies]) and np.abs(gradient[-1]).max() < limit
    )
