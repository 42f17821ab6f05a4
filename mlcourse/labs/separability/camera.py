"""A three-dimensional scene on flat Axes. Matplotlib's own 3-D Axes are too slow to turn by hand."""

import numpy as np

from mlcourse.arrays import Array


def camera(turn: float, tilt: float) -> Array:
    """Rows: the screen's right, the screen's up, and the way to the eye. At tilt 90° the eye is above."""
    (cos_turn, cos_tilt), (sin_turn, sin_tilt) = (f(np.radians([turn, tilt])) for f in (np.cos, np.sin))
    right = np.array([cos_turn, sin_turn, 0])
    eye = np.array([sin_turn * cos_tilt, -cos_turn * cos_tilt, sin_tilt])
    return np.array([right, np.cross(eye, right), eye])


def web(radius: float) -> Array:
    """Circles and diameters that cover a disc, as one line of points (x₁, x₂) broken by rows of NaN."""
    circle = np.exp(2j * np.pi * np.linspace(0, 1, 49))
    strokes = [r * circle for r in np.linspace(0, radius, 5)[1:]]
    strokes += [np.linspace(-radius, radius, 21) * direction for direction in circle[:24:4]]
    points = np.concatenate([np.r_[stroke, complex(np.nan, np.nan)] for stroke in strokes])
    return np.c_[points.real, points.imag]
