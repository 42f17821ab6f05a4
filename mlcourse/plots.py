"""One look for every picture. Arrays and an Axes go in, artists come out."""

from collections.abc import Callable, Sequence
from typing import Any

import matplotlib as mpl
import numpy as np
from cycler import cycler
from matplotlib.axes import Axes
from matplotlib.cbook import normalize_kwargs
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.contour import QuadContourSet
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike

from mlcourse.arrays import Array

__all__ = [
    "BLUE",
    "GOLD",
    "GREEN",
    "GREY",
    "INK",
    "ORANGE",
    "PURPLE",
    "classes",
    "hyperplane",
    "regions",
    "surface",
    "use_style",
]

# Okabe and Ito's colours, which stay apart under the common kinds of colour blindness.
BLUE, ORANGE, GREEN, PURPLE, GOLD = "#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00"
INK, GREY = "#222222", "#808080"
CLASS_LOOKS = [(BLUE, "o"), (ORANGE, "^"), (GREEN, "s"), (PURPLE, "D"), (GOLD, "v")]
TINTS = ["#DCECF6", "#FBE6D6"]  # Behind the negative class and the positive one.
HEIGHTS = LinearSegmentedColormap.from_list("heights", ["#FFFFFF", "#B4BFCB"])

STYLE: dict[Any, Any] = {
    "figure.figsize": (8.8, 3.8),
    "figure.dpi": 100,
    "figure.facecolor": "white",
    "figure.constrained_layout.use": True,
    "figure.constrained_layout.wspace": 0.05,
    "figure.constrained_layout.w_pad": 0.07,
    "font.size": 13,
    "axes.titlesize": 14,
    "axes.facecolor": "white",
    "axes.edgecolor": GREY,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.prop_cycle": cycler(color=[BLUE, ORANGE, GREEN, PURPLE, GOLD]),
    "xtick.labelsize": 12,
    "ytick.labelsize": 12,
    "lines.linewidth": 2.2,
    "lines.markersize": 7,
    "contour.negative_linestyle": "solid",
    "legend.fontsize": 12,
    "legend.frameon": False,
    "legend.handletextpad": 0.5,
    "legend.columnspacing": 1.4,
}


def use_style() -> None:
    """Give the figures that follow the course's look."""
    mpl.rcParams.update(STYLE)


def line(ax: Axes, x: ArrayLike, y: ArrayLike, style: dict[str, Any]) -> Line2D:
    """`ax.plot`, where "ls" in a style overrides an earlier "linestyle" instead of clashing with it."""
    merged: dict[str, Any] = {}
    for name, value in style.items():
        merged |= normalize_kwargs({name: value}, Line2D)
    return ax.plot(x, y, **merged)[0]


def dots(ax: Axes, x: ArrayLike, y: ArrayLike, look: int = 0, **style: Any) -> Line2D:
    """Samples in the colour and marker of class number `look`."""
    colour, marker = CLASS_LOOKS[look]
    plain = {"color": colour, "marker": marker, "markersize": 8, "mec": "white", "mew": 0.6, "zorder": 3}
    return line(ax, x, y, plain | {"linestyle": "none"} | style)


def classes(
    ax: Axes, X: ArrayLike, y: ArrayLike, names: Sequence[str] | None = None, **style: Any
) -> list[Line2D]:
    """Scatter X (m, 2), with a colour and a marker for each label. `names` follows the sorted labels."""
    X, y = np.asarray(X), np.asarray(y)
    labels = np.unique(y)
    if len(labels) > len(CLASS_LOOKS):
        raise ValueError(f"y has {len(labels)} classes, and the palette {len(CLASS_LOOKS)}. Plot fewer.")
    legend = [str(label) for label in labels] if names is None else names
    return [
        dots(ax, X[y == label, 0], X[y == label, 1], look, label=name, **style)
        for look, (label, name) in enumerate(zip(labels, legend, strict=True))
    ]


def hyperplane(ax: Axes, w: ArrayLike, b: float, **style: Any) -> Line2D:
    """The line w·x + b = 0, right across the present view, which it leaves as it is."""
    ax.set(xlim=ax.get_xlim(), ylim=ax.get_ylim())
    x1, x2 = line_across(ax, w, b).T
    return line(ax, x1, x2, {"color": INK} | style)


def regions(ax: Axes, score: Callable[[Array], Array], *, margins: bool = False) -> QuadContourSet:
    """Tint the present view by the sign of `score`, which maps points (m, 2) to (m,), and draw where it is 0.

    With `margins`, also dash the curves where it is ±1.
    """
    x1, x2, points = grid(ax, 200)
    f = np.reshape(score(points), x1.shape)
    ax.contourf(x1, x2, f, levels=[-np.inf, 0, np.inf], colors=TINTS, zorder=0)
    if margins:
        ax.contour(x1, x2, f, levels=[-1, 1], colors=INK, linewidths=1.2, linestyles="dashed")
    return ax.contour(x1, x2, f, levels=[0], colors=INK, linewidths=2.2)


def surface(
    ax: Axes, height: Callable[[Array], float], levels: int | Sequence[float] | Array = 12
) -> QuadContourSet:
    """A contour map of `height`, a function of one point (2,), over the present view. Low ground is white."""
    x1, x2, points = grid(ax, 70)
    return contour_map(ax, x1, x2, np.reshape([height(point) for point in points], x1.shape), levels)


def contour_map(
    ax: Axes, x1: Array, x2: Array, heights: Array, levels: int | Sequence[float] | Array
) -> QuadContourSet:
    """The picture that `surface` draws, from heights that are already known."""
    lines = ax.contour(x1, x2, heights, levels=levels, colors="#8894A2", linewidths=0.7, zorder=1)
    shades = HEIGHTS(np.linspace(0, 1, len(list(lines.levels)) + 1))
    ax.contourf(x1, x2, heights, levels=[-np.inf, *lines.levels, np.inf], colors=shades, zorder=0)
    return lines


def grid(ax: Axes, size: int) -> tuple[Array, Array, Array]:
    """A size × size mesh over the present view, and its points as rows."""
    x1, x2 = np.meshgrid(np.linspace(*ax.get_xlim(), size), np.linspace(*ax.get_ylim(), size))
    return x1, x2, np.c_[x1.ravel(), x2.ravel()]


def line_across(ax: Axes, w: ArrayLike, b: float) -> Array:
    """Two points of w·x + b = 0 at opposite edges of the view; none if w = 0, which is no line."""
    w1, w2 = np.ravel(w)
    x1, x2 = np.array(ax.get_xlim()), np.array(ax.get_ylim())
    if w1 == w2 == 0:
        return np.empty((0, 2))
    if abs(w2) * np.ptp(x2) >= abs(w1) * np.ptp(x1):
        return np.c_[x1, -(w1 * x1 + b) / w2]
    return np.c_[-(w2 * x2 + b) / w1, x2]
