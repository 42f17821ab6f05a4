"""Checks on what a user hands an estimator, with errors that say what to do."""

from collections.abc import Collection
from numbers import Integral, Real
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from mlcourse.arrays import Array


def training_data(model: BaseEstimator, X: Any, y: Any, *, reset: bool = True) -> tuple[Array, Array]:
    """X as finite floats of shape (m, n), and y as (m,)."""
    X, y = validate_data(model, X, y, reset=reset, dtype=np.float64)
    return X, y


def prediction_data(model: BaseEstimator, X: Any) -> Array:
    """X as finite floats, with the columns that the model was fitted on."""
    check_is_fitted(model)
    return validate_data(model, X, reset=False, dtype=np.float64)


def class_codes(y: Array) -> tuple[Array, Array]:
    """The sorted classes, and each sample's index among them."""
    check_classification_targets(y)
    classes, codes = np.unique(y, return_inverse=True)
    if len(classes) < 2:
        raise ValueError(
            f"y holds only one class, {classes.tolist()[0]!r}, so there is nothing to tell apart. "
            "Give samples of at least two classes; if you split the data, pass stratify=y."
        )
    return classes, codes


def require_number(
    name: str, value: Any, low: float, high: float = np.inf, *, bounds: str = "[)", whole: bool = False
) -> None:
    """Raise unless value lies between low and high; `bounds` says which ends count, as in "(]"."""
    if isinstance(value, Integral if whole else Real) and not isinstance(value, bool):
        number = float(value)
        if low < number < high or (number, bounds[0]) == (low, "[") or (number, bounds[1]) == (high, "]"):
            return
    wanted = f"{'at least' if bounds[0] == '[' else 'greater than'} {low:g}"
    if high < np.inf:
        wanted += f" and {'at most' if bounds[1] == ']' else 'less than'} {high:g}"
    raise ValueError(f"{name} must be a {'whole ' if whole else ''}number {wanted}, not {value!r}.")


def require_choice(name: str, value: Any, choices: Collection[Any]) -> None:
    if value not in list(choices):
        raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}.")


def regression_data(
    model: BaseEstimator, X: Any, y: Any, *, reset: bool = True, multi_output: bool = False
) -> tuple[Array, Array]:
    """X and y as finite floats."""
    X, y = validate_data(model, X, y, reset=reset, dtype=np.float64, multi_output=multi_output)
    return X, y.astype(float)


def require_squarable(X: Array) -> None:
    """Raise if the inner products of the rows could overflow."""
    if max(X.max(), -X.min()) > 1e100:
        raise ValueError("The data holds values beyond 1e100, whose products overflow. Use larger units.")


def random_generator(random_state: Any) -> np.random.Generator:
    try:
        return np.random.default_rng(random_state)
    except (TypeError, ValueError):
        raise ValueError(
            f"random_state must be None or a whole number from 0, not {random_state!r}."
        ) from None
