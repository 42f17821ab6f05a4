"""The score is a ramp: w points up it, ‖w‖ is its slope, and the boundary is where it crosses zero."""

from dataclasses import dataclass

import numpy as np
from matplotlib.figure import Figure

from mlcourse import plots
from mlcourse.arrays import Array
from mlcourse.labs import artists
from mlcourse.labs.gestures import Gesture
from mlcourse.labs.separability.arrows import set_arrow
from mlcourse.labs.spec import Ladder, Readout, Settings, Slider, Spec, number

NEGATIVE = [(-4.4, 1.9), (-3.9, -0.6), (-3.3, 3.2), (-2.6, 0.2), (-3.0, -2.4), (-1.7, -1.0), (-1.2, -3.0)]
POSITIVE = [(0.6, 2.9), (1.0, -2.7), (2.0, -1.2), (2.6, 0.7), (2.9, -3.0), (3.3, 2.3), (4.6, -1.7)]
X, Y = np.array(NEGATIVE + POSITIVE), np.repeat([-1, 1], 7)
REACH = np.array([-6.5, 6.5])  # Of the side view, in units of distance.


@dataclass(frozen=True)
class Record:
    """Each score and distance is that of the samples, then the origin, then the probe."""

    w: Array
    b: float
    factor: float
    probe: Array
    scores: Array
    distances: Array  # NaN if w = 0, for then there is no line to measure from.
    wrong: Array

    @property
    def length(self) -> float:
        return float(np.hypot(*self.w))


def compute(w1: float, w2: float, b: float, factor: float, probe: tuple[float, float]) -> Record:
    # A browser's slider can stop a rounding error away from zero.
    w, b = factor * np.round([w1, w2], 9), factor * round(b, 9)
    scores = np.round(np.vstack([X, (0, 0), probe]) @ w + b, 9)
    wrong = np.where(scores[:-2] > 0, 1, -1) != Y
    return Record(w, b, factor, np.array(probe), scores, scores / (np.hypot(*w) or np.nan), wrong)


class View:
    def __init__(self, figure: Figure) -> None:
        above, side = figure.subplots(1, 2)
        above.set(xlim=(-5.6, 5.6), ylim=(-4.2, 4.2), aspect="equal", xlabel="x₁", ylabel="x₂")
        above.set_title("From above: the boundary")
        self.samples = artists.TwoClasses(above)
        self.regions = artists.Regions(above, label="_boundary")
        self.wrong = artists.halos(above, markersize=13, mew=1.2)
        self.normal = artists.curve(above, color=plots.GREEN, lw=3, zorder=4, label="Normal w")
        self.drop = artists.curve(above, color=plots.PURPLE, lw=3)

        side.set(xlim=REACH, ylim=(-16, 16), xlabel="Signed distance from the boundary", ylabel="Score f(x)")
        side.set_title("From the side: a ramp of slope ‖w‖")
        self.side_regions = artists.Regions(side, label="_boundary")
        side.axhline(0, color=plots.GREY, linewidth=1, zorder=1, animated=True)
        self.ramp = artists.curve(side, color=plots.GREEN)
        self.side_samples = artists.TwoClasses(side)
        self.side_drop = artists.curve(side, color=plots.PURPLE, lw=3)
        self.heights = artists.curve(side, lw=1.2, ls=":")
        self.origins, self.probes = (
            [artists.marks(ax, marker, mfc=face, mew=1.5, label=name) for ax in (above, side)]
            for marker, face, name in [("P", "white", "Origin"), ("D", plots.PURPLE, "Probe")]
        )
        artists.legend(figure)

    def draw(self, record: Record) -> None:
        w, ramp = record.w, np.c_[record.distances, record.scores]
        self.samples.set(X, Y)
        self.wrong.set_data(*X[record.wrong].T)
        if record.length:
            self.regions.set_line(w, record.b)
            self.side_regions.set_line([1, 0], 0)
        else:
            for regions in (self.regions, self.side_regions):
                regions.set_line(w, 1 if record.b > 0 else -1)
        set_arrow(self.normal, (0, 0), w, head=0.5)
        foot = record.probe - record.distances[-1] * w / (record.length or 1)
        self.drop.set_data(*np.c_[record.probe, foot])
        self.origins[0].set_data([0], [0])
        self.probes[0].set_data(*record.probe[:, None])

        self.ramp.set_data(REACH, record.length * REACH if record.length else [record.b] * 2)
        self.side_samples.set(ramp[:-2], Y)
        self.side_drop.set_data([0, record.distances[-1]], [0, 0])
        artists.set_segments(self.heights, ramp[-2:] * [1, 0], ramp[-2:])
        self.origins[1].set_data(*ramp[-2:-1].T)
        self.probes[1].set_data(*ramp[-1:].T)


def readout(record: Record) -> Readout:
    numbers = {"‖w‖": number(record.length), "Probe's score": number(record.scores[-1])}
    accuracy = {"Accuracy": f"{1 - record.wrong.mean():.0%}"}
    if record.length == 0:
        return Readout(
            numbers | {"Its signed distance": "none"} | accuracy,
            f"With w = 0 the ramp is flat and there is no line. Every point scores b = {number(record.b)}, "
            f"so every point is called class {'+1' if record.b > 0 else '−1'}.",
        )
    message = (
        f"The origin scores b = {number(record.b)}, and its distance from the line is "
        f"|b| / ‖w‖ = {number(abs(record.distances[-2]))}. "
    )
    if record.factor < 0:
        message += "A negative factor keeps the line and swaps its two sides."
    elif record.factor != 1:
        message += "The factor changes every score in proportion, but no distance and no decision."
    elif record.wrong.any():
        message += "Mistakes are ringed. Can you move the line so that it makes none?"
    else:
        message += "This line classifies every point correctly."
    return Readout(numbers | {"Its signed distance": number(record.distances[-1])} | accuracy, message)


def pointer(settings: Settings, gesture: Gesture) -> Settings:
    if gesture.panel != 0:
        return {}
    factor = settings["factor"]
    if gesture.grabbed([settings["probe"], (factor * settings["w1"], factor * settings["w2"])]) == 1:
        return {"w1": gesture.now[0] / factor, "w2": gesture.now[1] / factor}
    return {"probe": gesture.now}


SPEC = Spec(
    name="hyperplane",
    instruction="Drag the probe or the arrow's tip, and compare the probe's score with its distance.",
    alt="Left: two classes of points, a straight boundary, its normal, and a probe joined to the boundary by "
    "a perpendicular. Right: every point's score against its signed distance, all on one straight ramp.",
    controls={
        "w1": Slider("Weight w₁", 1.2, -2.0, 2.0, 0.1),
        "w2": Slider("Weight w₂", 1.6, -2.0, 2.0, 0.1),
        "b": Slider("Bias b", 2.0, -4.0, 4.0, 0.1),
        "factor": Ladder("Multiply all three by", 1, [-2, -1, -0.5, 0.5, 1, 2]),
    },
    state={"probe": (-1.0, 3.25)},
    presets={
        "Doubled": {"factor": 2},
        "Flipped": {"factor": -1},
        "No mistakes": {"w1": 2.0, "w2": 0.0, "b": 0.8},
        "No weights": {"w1": 0.0, "w2": 0.0},
    },
    compute=compute,
    view=View,
    readout=readout,
    pointer=pointer,
)
