"""What a long fit needs: a progress bar, a warning if it ends unfinished, and a clean stop on interrupt."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any, TypeVar, cast

from sklearn.exceptions import ConvergenceWarning
from tqdm import tqdm

Fit = TypeVar("Fit", bound=Callable[..., Any])


@contextmanager
def progress(verbose: bool, unit: str, total: int | None = None) -> Iterator[Callable[[int, Any], object]]:
    """A callback for `run` that counts its steps on a bar, if `verbose`. Several runs may share one."""
    if not verbose:
        yield lambda step, state: None
        return
    with tqdm(total=total, unit=unit) as bar:
        yield lambda step, state: bar.update(step > 0)


def warn_unconverged(message: str) -> None:
    """Warn from inside an `all_or_nothing` fit, pointing at the line that called it."""
    warnings.warn(message, ConvergenceWarning, stacklevel=4)


def all_or_nothing(fit: Fit) -> Fit:
    """Make a fit that fails or is interrupted leave the model as it was: unfitted, or with its last fit.

    The fit must replace the model's attributes, not change them in place.
    """

    @wraps(fit)
    def guarded(model: Any, *args: Any, **kwargs: Any) -> Any:
        before = dict(vars(model))
        try:
            return fit(model, *args, **kwargs)
        except BaseException:
            model.__dict__ = before
            raise

    return cast(Fit, guarded)
