"""Gradient descent arrives if the step suits the bowl, and a scaled feature makes the bowl round."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from matplotlib.figure import Figure

from mlcourse import losses, plots
from mlcourse.arrays import Array
from mlcourse.labs import artists
from mlcourse.labs.penguins import flippers_and_masses
from mlcourse.labs.spec import Choice, Ladder, Readout, Spec, Steps, number
from mlcourse.objective import Objective
from mlcourse.solvers import descent_steps, normal_equations, run

STEPS = 40
STANDARDISED, RAW = "Standardised", "Raw centimetres"
RATES = [0.001, 0.002, 0.004, 0.006, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 1, 1.3, 1.6, 1.8, 2, 2.1, 2.5]


@cache
def problem(feature: str) -> tuple[Objective, Array]:
    flipper, mass = flippers_and_masses(30)
    x = (flipper - flipper.mean()) / flipper.std() if feature == STANDARDISED else flipper
    return Objective(losses.squared, x[:, None], mass), normal_equations(x[:, None], mass)


@dataclass(frozen=True)
class Record:
    feature: str
    learning_rate: float
    path: Array  # (w, b) at each step up to the one shown
    losses: Array
    all_losses: Array
    lowest_loss: float
    last_step: int


def compute(feature: str, learning_rate: float, step: int) -> Record:
    J, best = problem(feature)
    descent = run(descent_steps(J.gradient, [0, 0], learning_rate), STEPS, measure=J.value)
    path, shown = np.array(descent.states[: step + 1]), descent.values[: step + 1]
    return Record(feature, learning_rate, path, shown, descent.values, J.value(best), descent.steps)


class View:
    def __init__(self, figure: Figure, feature: str) -> None:
        J, best = problem(feature)
        bowl, data, progress = figure.subplots(1, 3, width_ratios=[5, 4, 4])
        limits = {STANDARDISED: ((-4.8, 6.2), (-1.3, 9.7)), RAW: ((-0.3, 0.9), (-8, 3))}[feature]
        bowl.set(xlim=limits[0], ylim=limits[1], xlabel="Slope w", ylabel="Bias b", title="The walk")
        plots.surface(bowl, J.value, levels=J.value(best) + np.linspace(0.4, 5.5, 8) ** 2)
        bowl.plot(*best, "*", color=plots.GREEN, markersize=20, label="Lowest J")
        self.path = artists.curve(bowl, color=plots.ORANGE, marker="o", ms=4, lw=1.5, label="Steps so far")
        self.point = artists.marks(bowl, markersize=8, label="Now")

        self.edges = np.array([-2.4, 2.4] if feature == STANDARDISED else [16.5, 23.5])
        data.set(xlim=self.edges, ylim=(-0.3, 8), ylabel="Body mass (kg)", title="The line")
        data.set_xlabel("Flipper, standardised" if feature == STANDARDISED else "Flipper (cm)")
        plots.dots(data, J.X[:, 0], J.y, markersize=6, label="Penguin")
        self.line = artists.curve(data)

        progress.set(xlim=(0, STEPS), ylim=(0.03, 300), yscale="log", xlabel="Step", ylabel="Loss J")
        progress.set_title("The loss")
        progress.set_yticks([0.1, 1, 10, 100], ["0.1", "1", "10", "100"])
        progress.minorticks_off()
        progress.axhline(J.value(best), color=plots.GREEN, linestyle="--", linewidth=1.5)
        self.losses = artists.curve(progress, color=plots.ORANGE)
        artists.legend(figure)

    def draw(self, record: Record) -> None:
        w, b = record.path[-1]
        self.path.set_data(*record.path.T)
        self.point.set_data([w], [b])
        self.line.set_data(self.edges, w * self.edges + b)
        self.losses.set_data(np.arange(len(record.losses)), record.losses)


def readout(record: Record) -> Readout:
    first, last = record.all_losses[[0, -1]]
    arrived = np.flatnonzero(record.all_losses < 1.01 * record.lowest_loss)
    if last > 1.001 * first:
        message = "Diverging: each step leaps over the bottom and lands higher than it began. Lower η."
    elif last > 0.999 * first:
        message = "On the knife edge: each step lands exactly opposite, no higher and no lower, for ever."
    elif len(arrived):
        message = f"This run comes within 1% of the lowest loss at step {arrived[0]}."
        if record.feature == STANDARDISED and record.learning_rate > 1:
            message += " Every step overshoots the bottom, but each lands closer than the last."
    elif record.feature == RAW:
        message = (
            "The bowl is a long trench. A step small enough for its steep walls barely moves along its "
            "floor, so the loss looks settled while the line is still wrong."
        )
    else:
        message = f"Every step goes downhill, but {STEPS} of this size are not enough to arrive."
    w, b = record.path[-1]
    numbers = {"w": number(w), "b": number(b), "Loss J": number(record.losses[-1], 3)}
    return Readout(numbers | {"Lowest possible J": number(record.lowest_loss, 3)}, message)


SPEC = Spec(
    name="first_descent",
    instruction="Choose a learning rate, then press play or drag the step slider to watch the walk.",
    alt="Three panels: the path of gradient descent on the contours of the loss, the line that it has "
    "reached among the penguins, and the loss at each step.",
    controls={
        "learning_rate": Ladder("Learning rate η", 0.2, RATES),
        "feature": Choice("Flipper length", STANDARDISED, [STANDARDISED, RAW]),
        "step": Steps("Step", STEPS, STEPS),
    },
    presets={
        "Too timid": {"learning_rate": 0.02},
        "Overshooting": {"learning_rate": 1.6},
        "Diverging": {"learning_rate": 2.1, "step": 3},
        "Unscaled": {"learning_rate": 0.004, "feature": RAW},
    },
    scene=["feature"],
    compute=compute,
    view=View,
    readout=readout,
)
