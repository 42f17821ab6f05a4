"""Moving parts that several labs draw. Each is made once and then only has its data changed."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from contourpy import contour_generator
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from numpy.typing import ArrayLike

from mlcourse import plots
from mlcourse.arrays import Array

NO_PATH = Path(np.empty((0, 2)))


def curve(ax: Axes, **style: Any) -> Line2D:
    """An empty line for `set_data` to move."""
    return plots.line(ax, [], [], {"color": plots.INK, "animated": True} | style)


def marks(ax: Axes, marker: str = "o", **style: Any) -> Line2D:
    """Empty markers, above the samples, for `set_data` to move."""
    return curve(ax, **({"marker": marker, "linestyle": "none", "markersize": 11, "zorder": 5} | style))


def halos(ax: Axes, **style: Any) -> Line2D:
    """Rings that single out samples, such as support vectors."""
    return marks(ax, "o", **({"markersize": 15, "mfc": "none", "mew": 1.5} | style))


def set_segments(line: Line2D, starts: ArrayLike, ends: ArrayLike) -> None:
    """Make one line show a separate stroke from each row of `starts` to that row of `ends`."""
    gaps = np.full(np.shape(starts), np.nan)
    line.set_data(*np.stack([starts, ends, gaps], axis=1).reshape(-1, 2).T)


def legend(figure: Figure) -> None:
    """One key to every labelled artist, below the panels, where nothing that moves can cover it."""
    entries: dict[str, Any] = {}
    for ax in figure.axes:
        handles, labels = ax.get_legend_handles_labels()
        entries.update(zip(labels, handles, strict=True))
    columns = len(entries) if len(entries) <= 5 else (len(entries) + 1) // 2
    figure.legend(
        list(entries.values()), list(entries), loc="outside lower center", ncols=columns, borderpad=0.15
    )


class TwoClasses:
    """Samples of a negative class (labelled −1 or 0) and a positive one."""

    def __init__(self, ax: Axes, names: Sequence[str] = ("Class −1", "Class +1"), **style: Any) -> None:
        self.negative, self.positive = (
            plots.dots(ax, [], [], look, label=name, animated=True, **style)
            for look, name in enumerate(names)
        )

    def set(self, X: Array, y: Array) -> None:
        self.negative.set_data(*X[y <= 0].T)
        self.positive.set_data(*X[y > 0].T)


class Regions:
    """Tints by the sign of a score, its zero curve and, with `margins`, its ±1 curves.

    Set the limits of the Axes first. Drawing outlines costs far less than drawing an image of the scores.
    """

    def __init__(self, ax: Axes, *, margins: bool = False, label: str = "Boundary") -> None:
        self._ax = ax
        self.tints = [PathPatch(NO_PATH, fc=tint, lw=0, zorder=0.5, animated=True) for tint in plots.TINTS]
        for tint in self.tints:
            ax.add_artist(tint)
        self.boundary = curve(ax, label=label)
        self.margins = curve(ax, linewidth=1.2, linestyle="--", label="Kerb") if margins else None

    def set(self, scores: Array | None) -> None:
        """Scores on an even mesh over the view, a row for each x₂, as `plots.grid` lays it. None clears."""
        scores = np.full((2, 2), np.nan) if scores is None else scores
        x1 = np.linspace(*self._ax.get_xlim(), scores.shape[1])
        x2 = np.linspace(*self._ax.get_ylim(), scores.shape[0])
        contours = contour_generator(
            x1, x2, scores, line_type="ChunkCombinedNan", fill_type="ChunkCombinedCode"
        )
        for tint, band in zip(self.tints, [(-np.inf, 0), (0, np.inf)], strict=True):
            outline: Any = contours.filled(*band)
            (points,), (codes,) = outline
            tint.set_path(NO_PATH if points is None else Path(points, codes))
        self.boundary.set_data(*_level_curves(contours, [0]).T)
        if self.margins is not None:
            self.margins.set_data(*_level_curves(contours, [-1, 1]).T)

    def set_line(self, w: ArrayLike, b: float) -> None:
        """The same for the score w·x + b, which a coarse mesh gives exactly."""
        x1, _, points = plots.grid(self._ax, 3)
        self.set((points @ np.ravel(w) + b).reshape(x1.shape))


def _level_curves(contours: Any, levels: list[float]) -> Array:
    gap = np.full((1, 2), np.nan)
    found = [points for level in levels if (points := contours.lines(level)[0][0]) is not None]
    return np.vstack([gap, *(part for points in found for part in (points, gap))])
