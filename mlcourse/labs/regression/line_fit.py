"""A line through the data is one point on the loss surface."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from matplotlib.figure import Figure

from mlcourse import losses, plots
from mlcourse.arrays import Array
from mlcourse.labs import artists
from mlcourse.labs.gestures import Gesture
from mlcourse.labs.penguins import flippers_and_masses
from mlcourse.labs.spec import Readout, Settings, Slider, Spec, number
from mlcourse.objective import Objective
from mlcourse.solvers import normal_equations

HANDLES = np.array([-2.5, 2.5])
EDGES = np.array([-3.2, 3.2])


@cache
def problem() -> tuple[Objective, Array]:
    flipper, mass = flippers_and_masses(30)
    X = flipper[:, None] - 20
    return Objective(losses.squared, X, mass), normal_equations(X, mass)


@dataclass(frozen=True)
class Record:
    w: float
    b: float
    predictions: Array
    loss: float
    lowest_loss: float
    gradient: Array


def compute(w: float, b: float) -> Record:
    J, best = problem()
    return Record(w, b, w * J.X[:, 0] + b, J.value([w, b]), J.value(best), J.gradient([w, b]))


class View:
    def __init__(self, figure: Figure) -> None:
        J, best = problem()
        data, bowl = figure.subplots(1, 2)
        data.set(xlim=EDGES, ylim=(2, 7), xlabel="x = flipper length − 20 (cm)", ylabel="Body mass (kg)")
        data.set_title("A line through the data…")
        self.penguins = plots.dots(data, J.X[:, 0], J.y, label="Penguin", animated=True)
        self.errors = artists.curve(data, color=plots.ORANGE, linewidth=1.5, label="Error")
        self.line = artists.curve(data, label="Your line")
        self.handles = artists.marks(data, "s", mfc="white", mew=2)

        bowl.set(xlim=(-0.3, 1.2), ylim=(3, 5.5), xlabel="Slope w (kg per cm)", ylabel="Bias b (kg)")
        bowl.set_title("…is a point on the map of J")
        plots.surface(bowl, J.value, levels=J.value(best) + np.linspace(0.1, 1.3, 9) ** 2)
        bowl.plot(*best, "*", color=plots.GREEN, markersize=18, label="Lowest J")
        self.point = artists.marks(bowl, label="Your (w, b)")
        artists.legend(figure)

    def draw(self, record: Record) -> None:
        J, _ = problem()
        artists.set_segments(self.errors, np.c_[J.X, J.y], np.c_[J.X, record.predictions])
        self.line.set_data(EDGES, record.w * EDGES + record.b)
        self.handles.set_data(HANDLES, record.w * HANDLES + record.b)
        self.point.set_data([record.w], [record.b])


def readout(record: Record) -> Readout:
    dw, db = record.gradient
    if record.loss < 1.01 * record.lowest_loss:
        message = "You are at the bottom of the bowl, to within 1% of J. Even the best line has errors."
    elif abs(db) < 0.03:
        message = (
            "The errors above and below all but cancel, so raising or lowering the line hardly helps. "
            f"Its tilt is still wrong: {'lower' if dw > 0 else 'raise'} w."
        )
    else:
        message = (
            f"On average the line is {number(abs(db))} kg too {'high' if db > 0 else 'low'}. "
            f"Downhill from here: {'lower' if db > 0 else 'raise'} b and {'lower' if dw > 0 else 'raise'} w."
        )
    numbers = {"Loss J": number(record.loss, 3), "Lowest possible J": number(record.lowest_loss, 3)}
    return Readout(numbers | {"Mean error": f"{number(db)} kg"}, message)


def pointer(settings: Settings, gesture: Gesture) -> Settings:
    if gesture.panel == 1:
        return {"w": gesture.now[0], "b": gesture.now[1]}
    heights = settings["w"] * HANDLES + settings["b"]
    handle = gesture.grabbed(np.c_[HANDLES, heights])
    if handle is None:
        return {"b": gesture.now[1] - settings["w"] * gesture.now[0]}
    heights[handle] = gesture.now[1]
    return {"w": float(np.diff(heights)[0] / np.ptp(HANDLES)), "b": float(heights.mean())}


SPEC = Spec(
    name="line_fit",
    instruction="Drag the square handles, or the dot on the map, to make the loss J as small as you can.",
    alt="Left: thirty penguins' masses against flipper length, a line, and its errors. "
    "Right: oval contours of the loss over slope and bias, with this line as one dot.",
    controls={"w": Slider("Slope w", 0.1, -0.3, 1.2, 0.01), "b": Slider("Bias b", 4.9, 3.0, 5.5, 0.01)},
    presets={
        "Flat at the mean": {"w": 0.0, "b": 4.1},
        "Too steep": {"w": 0.9, "b": 4.25},
        "Best line": {"w": 0.5, "b": 4.18},
    },
    compute=compute,
    view=View,
    readout=readout,
    pointer=pointer,
)
