"""One direction gives the widest street, and only the points that touch its kerbs decide which."""

from dataclasses import dataclass

import numpy as np
from matplotlib.figure import Figure

from mlcourse import plots
from mlcourse.arrays import Array
from mlcourse.labs import artists
from mlcourse.labs.gestures import Gesture, Points, edited
from mlcourse.labs.spec import Choice, Readout, Settings, Slider, Spec, number
from mlcourse.labs.svm.street import ON_THE_KERB, Street, StreetArtist, best_street
from mlcourse.solvers.separability import separability

CLASSES = {"Class −1": -1, "Class +1": 1}
TURNS = np.arange(-90, 91)
SNAPS_PER_UNIT = 20  # So that a point can be put exactly on another, and never a rounding error away.
SUPPORTS: Points = ((3.0, 2.5, 1), (6.0, 4.5, 1), (6.0, 2.0, -1))
POSITIVES = ((1.0, 2.5), (1.5, 4.0), (2.5, 3.6), (0.8, 5.2), (3.0, 5.3), (4.0, 4.4), (5.0, 5.4))
NEGATIVES = ((5.2, 0.6), (6.6, 1.0), (7.5, 2.0), (8.0, 0.6), (9.0, 1.6), (8.8, 3.0), (9.5, 2.5))
POINTS: Points = (*SUPPORTS, *((*x, 1) for x in POSITIVES), *((*x, -1) for x in NEGATIVES))


@dataclass(frozen=True)
class Record:
    X: Array
    y: Array
    turn: int
    singled_out: Array  # The rows that touch a kerb or, where the classes overlap, that prove it.
    widest: Street | None = None
    shown: Street | None = None
    widths: Array | None = None  # At each of TURNS. Negative where no street runs that way.
    common_point: Array | None = None


def compute(points: Points, turn: int, adding: str) -> Record:
    rows = np.reshape(points, (-1, 3)).astype(float)
    X, y, nobody = rows[:, :2], rows[:, 2], np.zeros(len(rows), dtype=bool)
    if len(set(y)) < 2:
        return Record(X, y, turn, nobody)
    proof = separability(X, y)
    if proof.weights is not None:
        return Record(X, y, turn, proof.weights > 1e-9, common_point=proof.point)

    widest = best_street(X, y, np.inf)
    angles = np.arctan2(widest.w[1], widest.w[0]) + np.radians(TURNS)
    normals = np.c_[np.cos(angles), np.sin(angles)]
    low, high = (X[y < 0] @ normals.T).max(axis=0), (X[y > 0] @ normals.T).min(axis=0)
    widths, k = high - low, turn - TURNS[0]
    if widths[k] < 1e-9:
        return Record(X, y, turn, nobody, widest, None, widths)
    shown = Street(2 * normals[k] / widths[k], -(low[k] + high[k]) / widths[k])
    return Record(X, y, turn, shown.margins(X, y) < 1 + ON_THE_KERB, widest, shown, widths)


class View:
    def __init__(self, figure: Figure) -> None:
        plane, widths = figure.subplots(1, 2, width_ratios=[8, 5])
        plane.set(xlim=(0, 10), ylim=(0, 6), aspect="equal", xlabel="$x_1$", ylabel="$x_2$")
        plane.set_title("The street must stay empty")
        self.samples = artists.TwoClasses(plane, list(CLASSES), markersize=9)
        self.street = StreetArtist(plane)
        self.normal = plane.arrow(
            0, 0, 0, 1, width=0.06, head_width=0.25, color=plots.PURPLE, length_includes_head=True
        )
        self.normal.set(animated=True, zorder=4, label="w")
        self.rings = artists.halos(plane, markersize=16, label="Touches a kerb")
        self.widest = artists.curve(plane, color=plots.GREEN, ls=":", lw=2.5, zorder=1.5, label="Widest")
        self.hulls = [artists.curve(plane, color=colour, lw=1.5) for colour in (plots.BLUE, plots.ORANGE)]
        self.common_point = artists.marks(plane, "x", markersize=14, mew=2)

        widths.set(xlim=(-90, 90), ylim=(-3, 108), xticks=range(-90, 91, 45), title="Every direction")
        widths.set(xlabel="Turn from the widest (°)", ylabel="Width (% of the widest)")
        self.widths = artists.curve(widths, color=plots.GREY)
        self.peak = artists.marks(widths, "*", color=plots.GREEN, markersize=22)
        self.now = artists.marks(widths, markersize=8)
        self._plane = plane
        artists.legend(figure)

    def draw(self, record: Record) -> None:
        self.samples.set(record.X, record.y)
        self.street.set(record.shown)
        self.normal.set_visible(record.shown is not None)
        if record.shown is not None:
            x1, x2 = record.shown.moved_to(record.X[record.singled_out], 0).mean(axis=0)
            self.normal.set_data(x=x1, y=x2, dx=record.shown.w[0], dy=record.shown.w[1])
        for artist in (self.rings, self.widest, self.peak, self.now):
            artist.set_visible(record.widest is not None)
        for artist in (*self.hulls, self.common_point):
            artist.set_visible(record.common_point is not None)
        self.widths.set_data([], [])
        if record.common_point is not None:
            self.widths.set_data(TURNS, 0 * TURNS)
            self.common_point.set_data(*record.common_point[:, None])
            for hull, label in zip(self.hulls, CLASSES.values(), strict=True):
                corners = record.X[record.singled_out & (record.y == label)]
                hull.set_data(*np.r_[corners, corners[:1]].T)
        if record.widest is not None and record.widths is not None:
            shares = 100 * np.maximum(record.widths, 0) / record.widest.width
            self.rings.set_data(*record.X[record.singled_out].T)
            self.widest.set_data(*plots.line_across(self._plane, *record.widest).T)
            self.widest.set_visible(record.turn != 0)
            self.widths.set_data(TURNS, shares)
            self.peak.set_data([0], [100])
            self.now.set_data([record.turn], [shares[record.turn - TURNS[0]]])


def readout(record: Record) -> Readout:
    if record.widest is None:
        return Readout({"Width": "no street"}, _why_no_street(record))
    widest = {"Widest possible": _length(record.widest.width)}
    if record.shown is None:
        message = "No line that runs this way separates the classes. Turn back towards the dotted line."
        return Readout({"Width": "no street"} | widest, message)
    touching, total = record.singled_out.sum(), len(record.y)
    if record.turn != 0:
        message = (
            f"Turned by {abs(record.turn)}°, the line still separates the classes, but with less room. "
            "Its w must be longer, for the score to climb from −1 to +1 across a narrower street."
        )
    elif touching == total:
        message = "Every point touches a kerb, so every point is a support vector."
    else:
        message = (
            f"The support vectors are the {touching} ringed points of the {total}. Remove any other, or move "
            "it about behind its own kerb, and the street stays exactly where it is."
        )
    (w1, w2), b = record.shown
    numbers = {"w": f"({number(w1)}, {number(w2)})", "b": number(b), "‖w‖": number(np.hypot(w1, w2))}
    return Readout(numbers | {"Width 2/‖w‖": _length(record.shown.width)} | widest, message)


def _length(width: float) -> str:
    return number(width, 2 if width >= 0.1 else 4)


def _why_no_street(record: Record) -> str:
    if record.common_point is None:
        missing = " and ".join(name for name, label in CLASSES.items() if label not in record.y)
        return f"A street needs points on both sides, or nothing limits its width. Click to add {missing}."
    if record.singled_out.sum() == 2:
        return "Two points with opposite labels share one place, at the cross. No line can pass between them."
    return (
        "The cross lies in the convex hulls of both classes, so no line separates them. No w and b "
        "meet all the constraints: the hard margin has no answer."
    )


def pointer(settings: Settings, gesture: Gesture) -> Settings:
    if gesture.panel == 1:
        return {"turn": round(gesture.now[0])}
    points = edited(settings["points"], gesture, CLASSES[settings["adding"]])
    return {"points": tuple(tuple(round(v * SNAPS_PER_UNIT) / SNAPS_PER_UNIT for v in row) for row in points)}


SPEC = Spec(
    name="widest_street",
    instruction="Drag any point. Click a gap to add one, or click a point to remove it.",
    alt="Left: two classes of points and the widest empty street between them, with rings round the points "
    "that touch its kerbs. Right: the street's width as its direction turns, with a single peak.",
    controls={
        "turn": Slider("Turn the street (°)", 0, -90, 90, 1),
        "adding": Choice("A click adds", "Class +1", list(CLASSES)),
    },
    state={"points": POINTS},
    presets={
        "Two points": {"points": ((2.0, 4.0, 1), (4.0, 2.0, -1))},
        "Support vectors only": {"points": SUPPORTS},
        "Turned": {"turn": -20},
        "No street": {"points": (*POINTS, (7.2, 1.4, 1))},
    },
    compute=compute,
    view=View,
    readout=readout,
    pointer=pointer,
)
