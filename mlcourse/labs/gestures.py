"""A click or a drag on a lab's picture, and what it does to a set of points."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

# Rows of (x₁, x₂) or (x₁, x₂, label). Tuples, so that settings cannot change under a lab and can be cached.
Points = tuple[tuple[float, ...], ...]

REACH_IN_PIXELS = 14
MAX_POINTS = 200


@dataclass(frozen=True)
class Gesture:
    """Positions are in the data coordinates of the panel that was pressed, and never leave it."""

    panel: int  # The index into figure.axes.
    start: tuple[float, float]
    now: tuple[float, float]
    is_click: bool
    pixels_per_unit: tuple[float, float]

    def grabbed(self, points: ArrayLike) -> int | None:
        """The row whose first two columns lie under the press, if any does."""
        rows = np.asarray(points, dtype=float)
        if len(rows) == 0:
            return None
        distances = np.hypot(*((rows[:, :2] - self.start) * self.pixels_per_unit).T)
        return int(distances.argmin()) if distances.min() <= REACH_IN_PIXELS else None


def as_points(*columns: ArrayLike) -> Points:
    return tuple(map(tuple, np.column_stack(columns).astype(float).tolist()))


def edited(points: Points, gesture: Gesture, *label: float) -> Points:
    """A drag moves a point, a click on one removes it, and a click elsewhere adds one with `label`."""
    row = gesture.grabbed(points)
    if row is None:
        return (*points, (*gesture.now, *label)) if gesture.is_click and len(points) < MAX_POINTS else points
    moved = () if gesture.is_click else ((*gesture.now, *points[row][2:]),)
    return (*points[:row], *moved, *points[row + 1 :])
