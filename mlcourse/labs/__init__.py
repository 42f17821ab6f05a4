"""The labs. `labs.line_fit()` builds one, and `labs.line_fit("Best line")` opens it on a preset."""

from collections.abc import Callable
from importlib import import_module

from mlcourse.labs.binder.lab import Lab

LABS: dict[str, Callable[..., Lab]] = {}


def _lab(topic: str, name: str) -> Callable[..., Lab]:
    def build(preset: str | None = None) -> Lab:
        # Imported on first use, so that a notebook loads the data of its own labs alone.
        return Lab(import_module(f"{__name__}.{topic}.{name}").SPEC, preset)

    build.__name__ = build.__qualname__ = name
    build.__doc__ = f"Build the {name} lab, in its opening state or on a named preset."
    LABS[name] = build
    return build


# Chapter 1
line_fit = _lab("regression", "line_fit")
outlier = _lab("regression", "outlier")
first_descent = _lab("regression", "first_descent")
overfitting = _lab("regression", "overfitting")

# Chapter 2

# Chapter 3

# Chapter 4

# Chapter 5

# Chapter 6

__all__ = ["LABS", *LABS]
