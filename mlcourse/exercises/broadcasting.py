"""Catching (m, 1) against (m,) in the act, since a sum or a mean hides it from the result."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from mlcourse.exercises.running import call


def makes_a_table(function: Callable[..., Any], arguments: Sequence[Any]) -> bool:
    """Whether the function combines a column with a flat array of that length, entry by entry."""
    seen: list[tuple[int, ...]] = []

    class Watched(np.ndarray):
        def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
            if context and context[0] is not np.matmul:
                shapes = {np.shape(operand) for operand in context[1][: context[0].nin]}
                seen.extend(s for s in shapes if len(s) == 1 and s[0] > 1 and (s[0], 1) in shapes)
            return array[()] if return_scalar else array.view(Watched)

    call(function, [a.view(Watched) if isinstance(a, np.ndarray) else a for a in arguments], ())
    return bool(seen)
