"""Squaring gives one wrong point a loud voice, loudest at the edge of the data."""

from dataclasses import dataclass

import numpy as np
from matplotlib.figure import Figure

from mlcourse import plots
from mlcourse.arrays import Array
from mlcourse.labs import artists
from mlcourse.labs.gestures import Gesture, Points, as_points, edited
from mlcourse.labs.penguins import flippers_and_masses
from mlcourse.labs.spec import Readout, Settings, Slider, Spec, Switch, number
from mlcourse.solvers import normal_equations

EDGES = np.array([16.5, 24.0])
NO_LINE = np.full(2, np.nan)


@dataclass(frozen=True)
class Record:
    """The odd penguin is the last row. A line is (w, b), or NaN where there is none."""

    points: Array
    with_odd: Array
    without_odd: Array
    least_absolute: Array
    shares: Array


def least_squares_line(points: Array) -> Array:
    has_spread = len(points) > 1 and np.ptp(points[:, 0]) > 0.01
    return normal_equations(points[:, :1], points[:, 1]) if has_spread else NO_LINE


def least_absolute_line(points: Array) -> Array:
    """Some best line passes through two of the points, so try every pair."""
    x, y = points.T
    i, j = np.nonzero(x[:, None] - x > 0.01)
    if len(i) == 0:
        return NO_LINE
    w = (y[i] - y[j]) / (x[i] - x[j])
    b = y[i] - w * x[i]
    best = np.abs(np.outer(w, x) + b[:, None] - y).sum(axis=1).argmin()
    return np.array([w[best], b[best]])


def compute(others: Points, flipper: float, mass: float, absolute: bool) -> Record:
    points = np.array([*others, (flipper, mass)])
    w, b = line = least_squares_line(points)
    squares = (w * points[:, 0] + b - points[:, 1]) ** 2
    shares = 100 * squares / squares.sum() if squares.sum() > 1e-9 else np.zeros(len(points))
    robust = least_absolute_line(points) if absolute else NO_LINE
    return Record(points, line, least_squares_line(points[:-1]), robust, shares)


class View:
    def __init__(self, figure: Figure, absolute: bool) -> None:
        data, blame = figure.subplots(1, 2, width_ratios=[3, 2])
        data.set(xlim=EDGES, ylim=(0, 9), xlabel="Flipper length (cm)", ylabel="Body mass (kg)")
        data.set_title("One odd penguin pulls the line")
        self.others = plots.dots(data, [], [], animated=True)
        self.odd = artists.marks(data, "D", color=plots.ORANGE, label="Odd penguin")
        self.with_odd = artists.curve(data, label="Least squares")
        self.without_odd = artists.curve(data, color=plots.GREY, ls="--", label="Without the odd one")
        self.least_absolute = artists.curve(
            data, color=plots.GREEN, ls=":", lw=3, label="Least absolute error" if absolute else None
        )
        blame.set(xlim=EDGES, ylim=(0, 100), xlabel="Flipper length (cm)", ylabel="Share of J (%)")
        blame.set_title("Whose error is it?")
        self.shares = artists.curve(blame, color=plots.BLUE, lw=4, solid_capstyle="butt")
        self.odd_share = artists.curve(blame, color=plots.ORANGE, lw=7, solid_capstyle="butt")
        artists.legend(figure)

    def draw(self, record: Record) -> None:
        self.others.set_data(*record.points[:-1].T)
        self.odd.set_data(*record.points[-1:].T)
        for name in ("with_odd", "without_odd", "least_absolute"):
            w, b = getattr(record, name)
            getattr(self, name).set_data(EDGES, w * EDGES + b)
        tops = np.c_[record.points[:, 0], record.shares]
        artists.set_segments(self.shares, tops[:-1] * [1, 0], tops[:-1])
        artists.set_segments(self.odd_share, tops[-1:] * [1, 0], tops[-1:])


def readout(record: Record) -> Readout:
    w, honest_w = record.with_odd[0], record.without_odd[0]
    if np.isnan(w):
        return Readout(
            {"Slope": "none"},
            "With only one flipper length to go on, every slope fits equally well: X̃ᵀX̃ has no inverse. "
            "Click to add a penguin of another length.",
        )
    numbers = {
        "Slope": f"{number(w)} kg per cm",
        "Without the odd one": "none" if np.isnan(honest_w) else f"{number(honest_w)} kg per cm",
        f"Odd one's share of J (1 of {len(record.points)})": f"{record.shares[-1]:.0f}%",
    }
    flipper, mass = record.points[-1]
    if np.isnan(honest_w):
        message = "The others all have one flipper length, so the odd penguin alone decides the slope."
    elif abs(record.without_odd @ [flipper, 1] - mass) < 0.7:
        message = "The odd penguin agrees with the rest, so it has little to pull against."
    elif abs(flipper - record.points[:-1, 0].mean()) < 0.5 * record.points[:-1, 0].std():
        message = "Near the middle it has little leverage: it shifts the whole line more than it tilts it."
    else:
        message = "Its error is large, squaring makes it huge, and far from the middle it has a long lever."
    if not np.isnan(record.least_absolute[0]):
        message += (
            f" Unsquared, a miss pulls no harder for being large: slope {number(record.least_absolute[0])}."
        )
    return Readout(numbers, message)


def pointer(settings: Settings, gesture: Gesture) -> Settings:
    if gesture.panel != 0:
        return {}
    others = settings["others"]
    if gesture.grabbed([*others, (settings["flipper"], settings["mass"])]) == len(others):
        return {"flipper": gesture.now[0], "mass": gesture.now[1]}
    return {"others": edited(others, gesture)}


SPEC = Spec(
    name="outlier",
    instruction="Drag any penguin. Click a gap to add one, or click a round one to remove it.",
    alt="Left: penguins' masses against flipper length, with the least-squares line fitted with and without "
    "one odd penguin. Right: a bar for each penguin's share of the loss.",
    controls={
        "flipper": Slider("Odd flipper (cm)", 23.0, 16.5, 24.0, 0.1),
        "mass": Slider("Odd mass (kg)", 0.6, 0.0, 9.0, 0.1),
        "absolute": Switch("Also fit by least absolute error", False),
    },
    state={"others": as_points(*flippers_and_masses(14))},
    presets={
        "No typo": {"mass": 5.7},
        "Typo in the middle": {"flipper": 19.6, "mass": 0.4},
        "Typo at the edge": {},
        "A calmer loss": {"absolute": True},
    },
    scene=["absolute"],
    compute=compute,
    view=View,
    readout=readout,
    pointer=pointer,
)
