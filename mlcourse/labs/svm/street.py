"""The street between w·x + b = −1 and w·x + b = +1: how to find it and how to draw it."""

from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Polygon

from mlcourse.arrays import Array
from mlcourse.labs import artists
from mlcourse.models.svm import SVC

ASPHALT = "#E8E8E8"
ON_THE_KERB = 1e-6  # How far y·f may be from 1 by rounding alone.


class Street(NamedTuple):
    w: Array
    b: float

    @property
    def width(self) -> float:
        return float(2 / np.linalg.norm(self.w))

    def margins(self, X: Array, y: Array) -> Array:
        """The functional margins y·f(x)."""
        return y * (X @ self.w + self.b)

    def moved_to(self, X: Array, level: Array | float) -> Array:
        """The nearest point to each row of X at which the score is `level`."""
        return X + np.outer(level - X @ self.w - self.b, self.w / (self.w @ self.w))


def best_street(X: Array, y: Array, C: float) -> Street:
    model = SVC(kernel="linear", C=C).fit(X, y)
    return Street(model.coef_[0], float(model.intercept_[0]))


class StreetArtist:
    """A grey band, its centre line and its dashed kerbs. Set the limits of the Axes first."""

    def __init__(self, ax: Axes) -> None:
        self._middle, self._reach = np.mean(ax.viewLim.get_points(), axis=0), np.hypot(*ax.viewLim.size)
        self.band = Polygon(np.zeros((4, 2)), fc=ASPHALT, lw=0, zorder=0.5, animated=True)
        ax.add_artist(self.band)
        self.centre = artists.curve(ax)
        self.kerbs = artists.curve(ax, linewidth=1.2, linestyle="--")

    def set(self, street: Street | None) -> None:
        for artist in (self.band, self.centre, self.kerbs):
            artist.set_visible(street is not None)
        if street is None:
            return
        along = self._reach * street.width / 2 * street.w[::-1] * [1, -1]
        low, centre, high = street.moved_to(np.tile(self._middle, (3, 1)), np.array([-1, 0, 1]))
        self.band.set_xy([low - along, low + along, high + along, high - along])
        self.centre.set_data(*np.transpose([centre - along, centre + along]))
        artists.set_segments(self.kerbs, [low - along, high - along], [low + along, high + along])
