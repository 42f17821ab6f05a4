"""Either a line passes between the two convex hulls, or some point lies in both."""

from dataclasses import dataclass

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Polygon

from mlcourse import plots
from mlcourse.arrays import Array
from mlcourse.labs import artists
from mlcourse.labs.gestures import Gesture, Points, as_points, edited
from mlcourse.labs.separability.geometry import bridge, hull
from mlcourse.labs.spec import Choice, Readout, Settings, Slider, Spec, number
from mlcourse.solvers.separability import separability

CORNER = np.array([5.5, 3.2])  # Of the view, which is centred on the origin.
LABELS = {"Class −1": -1, "Class +1": 1}
ANGLES = np.linspace(-180, 180, 181)
NOTHING = np.empty((0, 2))


@dataclass(frozen=True)
class Record:
    X: Array
    y: Array
    hulls: list[Array]  # The negative class's corners, then the positive one's.
    gaps: Array  # Rows of (direction of w in degrees, gap between the classes along it).
    bridge: Array  # Its two ends, if the hulls are apart.
    normal: Array | None = None
    weights: Array | None = None
    common: Array | None = None


def slid(points: Points, shift: float) -> Array:
    rows = np.reshape(points, (-1, 3))
    return rows + np.outer(rows[:, 2] > 0, [shift, 0, 0])


def in_view(points: Points, shift: float) -> Array:
    """Class +1 slides sideways, and a point that reaches the edge stops there."""
    return np.clip(slid(points, shift), [*-CORNER, -1], [*CORNER, 1])


def gaps_along(angles: Array, negative: Array, positive: Array) -> Array:
    w = np.array([np.cos(np.radians(angles)), np.sin(np.radians(angles))])
    return np.c_[angles, (positive @ w).min(axis=0) - (negative @ w).max(axis=0)]


def compute(points: Points, shift: float, adding: str) -> Record:
    rows = in_view(points, shift)
    X, y = rows[:, :2], rows[:, 2]
    hulls = [hull(X[y < 0]), hull(X[y > 0])]
    if len(set(y)) < 2:
        return Record(X, y, hulls, NOTHING, NOTHING)
    proof = separability(X, y)
    if proof.w is None:
        return Record(X, y, hulls, gaps_along(ANGLES, *hulls), NOTHING, None, proof.weights, proof.point)
    ends = bridge(*hulls)
    # A bridge as short as a rounding error points nowhere in particular.
    normal = ends[1] - ends[0] if np.hypot(*(ends[1] - ends[0])) > 1e-9 else proof.w
    angles = np.sort(np.r_[ANGLES, np.degrees(np.arctan2(normal[1], normal[0]))])
    return Record(X, y, hulls, gaps_along(angles, *hulls), ends, normal)


class View:
    def __init__(self, figure: Figure) -> None:
        self.plane, turns = figure.subplots(1, 2, width_ratios=[2, 1])
        plane, (right, top) = self.plane, CORNER + 0.15
        plane.set(xlim=(-right, right), ylim=(-top, top), aspect="equal", xlabel="x₁", ylabel="x₂")
        plane.set_title("A line between the hulls, or a point in both")
        self.samples = artists.TwoClasses(plane, markersize=10)
        colours = plots.BLUE, plots.ORANGE
        self.hulls = [Polygon(NOTHING, fc=(c, 0.16), ec=(c, 0.6), lw=1.5, animated=True) for c in colours]
        for polygon in self.hulls:
            plane.add_artist(polygon)
        self.boundary = artists.curve(plane, label="Separator")
        self.bridge = artists.curve(plane, color=plots.GREEN, lw=3.5, label="Bridge")
        self.spokes = [artists.curve(plane, color=colour, lw=2.5, ls=(0, (2, 1))) for colour in colours]
        self.common = artists.marks(plane, "*", ms=18, mfc=plots.GOLD, zorder=2.5, label="In both hulls")
        self.used = artists.halos(plane, markersize=17)

        turns.set(xlim=(-180, 180), ylim=(-10, 5), xticks=[-180, -90, 0, 90, 180], yticks=[-10, -5, 0, 5])
        turns.set(xlabel="Angle of w (degrees)", ylabel="Gap along w", title="Every direction of w")
        turns.axhspan(0, 5, color=plots.GREEN, alpha=0.12, lw=0)
        turns.axhline(0, color=plots.GREY, linewidth=1)
        turns.text(-170, 3.6, "a line fits", color=plots.GREEN, size=12)
        self.gaps = artists.curve(turns)
        self.widest = artists.curve(turns, color=plots.GREEN, lw=3.5, solid_capstyle="butt")
        artists.legend(figure)
        self.common.set_markersize(34)  # Larger than in the key, to show from behind a sample.

    def draw(self, record: Record) -> None:
        self.samples.set(record.X, record.y)
        for polygon, corners in zip(self.hulls, record.hulls, strict=True):
            polygon.set_xy(corners)
        self.bridge.set_data(*record.bridge.T)
        self.gaps.set_data(*record.gaps.T)
        line = widest = NOTHING
        if record.normal is not None:
            line = plots.line_across(self.plane, record.normal, -record.normal @ record.bridge.mean(axis=0))
            widest = record.gaps[record.gaps[:, 1].argmax()] * np.array([[1, 0], [1, 1]])
        self.boundary.set_data(*line.T)
        self.widest.set_data(*widest.T)

        common = NOTHING if record.common is None else record.common[None]
        used = np.zeros(len(record.y), dtype=bool) if record.weights is None else record.weights > 1e-9
        self.common.set_data(*common.T)
        self.used.set_data(*record.X[used].T)
        for spokes, label in zip(self.spokes, (-1, 1), strict=True):
            ends = record.X[used & (record.y == label)]
            artists.set_segments(spokes, ends, np.repeat(common, len(ends), axis=0))


def readout(record: Record) -> Readout:
    if record.normal is not None:
        length = float(np.hypot(*(record.bridge[1] - record.bridge[0])))
        return Readout(
            {"Separable": "yes", "Shortest bridge": number(length), "Margin": number(length / 2)},
            "The hulls are apart. The line that cuts their shortest bridge in half, at right angles, is the "
            "proof: every point is on its own side.",
        )
    if record.weights is None or record.common is None:
        missing = " and ".join(name.lower() for name, label in LABELS.items() if label not in record.y)
        return Readout(
            {"Separable": "no question to ask"},
            f"Separating takes two classes. Click to add a point of {missing}, or press Reset.",
        )
    shares = [record.weights[(record.weights > 1e-9) & (record.y == label)] for label in (-1, 1)]
    numbers = {"Separable": "no"} | {
        f"Shares in {name.lower()}": " + ".join(map(number, share))
        for name, share in zip(LABELS, shares, strict=True)
    }
    if len(shares[0]) == len(shares[1]) == 1:
        message = "One place carries both labels. Neither a line nor any curve can separate that."
    else:
        message = (
            "The star is a weighted average of the ringed points of class −1, and also of those of class +1. "
            "A separating line would have to put it on both sides at once."
        )
    return Readout(numbers, message)


def pointer(settings: Settings, gesture: Gesture) -> Settings:
    if gesture.panel != 0:
        return {}
    shown = as_points(in_view(settings["points"], settings["shift"]))
    changed = edited(shown, gesture, LABELS[settings["adding"]])
    return {"points": as_points(slid(changed, -settings["shift"]))}


def labelled(negative: Points, positive: Points) -> Points:
    return (*((*point, -1) for point in negative), *((*point, 1) for point in positive))


LEFT = ((-4.6, 0.2), (-3.6, 2.3), (-3.4, -1.9), (-2.9, 0.5), (-1.5, 1.7), (-2.2, -0.6), (-0.6, -1.6))
RIGHT = ((0.8, 0.6), (1.7, 2.4), (2.2, 0.2), (2.1, -2.2), (3.0, 1.2), (3.9, -1.0), (4.0, 1.9))

SPEC = Spec(
    name="hulls",
    instruction="Drag a point until no line fits. Click a gap to add a point, or click a point to remove it.",
    alt="Left: two classes inside their convex hulls, with either a separating line or a star that lies in "
    "both hulls. Right: the gap between the classes for every direction of w, positive where a line fits.",
    controls={
        "shift": Slider("Slide class +1", 0.0, -4.0, 1.5, 0.1),
        "adding": Choice("A click adds", "Class +1", list(LABELS)),
    },
    state={"points": labelled(LEFT, RIGHT)},
    presets={
        "Barely apart": {"shift": -1.8},
        "One stray": {"points": labelled(LEFT, (*RIGHT, (-2.0, 0.6)))},
        "XOR": {"points": labelled(((-2, -2), (2, 2)), ((-2, 2), (2, -2)))},
        "Twins": {"points": labelled((*LEFT, RIGHT[0]), RIGHT)},
    },
    compute=compute,
    view=View,
    readout=readout,
    pointer=pointer,
)
