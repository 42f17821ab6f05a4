"""The steepest direction limits the learning rate, and the gentlest then decides how long the walk takes."""

from dataclasses import dataclass

import numpy as np
from matplotlib.figure import Figure

from mlcourse import plots
from mlcourse.arrays import Array
from mlcourse.labs import artists
from mlcourse.labs.spec import Ladder, Readout, Spec, Steps, number
from mlcourse.solvers import descent_steps, run

STEPS, BUDGET = 80, 400  # The walk is followed past the end of the picture, to see when it arrives.
START = np.array([-4.0, 1.5])  # Along the valley, where the curvature is 1, and across it.
NEAR = 0.01 * np.hypot(*START)
RATES = [0.005, 0.01, 0.019, 0.02, 0.03, 0.038, 0.04, 0.05, 0.07, 0.09, 0.095, 0.1, 0.105, 0.12, 0.15]
RATES += [0.18, 0.2, 0.3, 0.4, 0.5, 0.7, 1, 1.5, 2, 2.1]
# Circles, each ended by a gap. Squeezed by √λmax they are the contours, which can then move with a slider.
ANGLES = np.append(np.linspace(0, 2 * np.pi, 73), np.nan)
RINGS = np.vstack([radius * np.c_[np.cos(ANGLES), np.sin(ANGLES)] for radius in np.arange(1, 12, 1.5)])


@dataclass(frozen=True)
class Record:
    learning_rate: float
    steepness: float
    momentum: float
    path: Array  # (along, across) at each step up to the one shown
    arrival: int | None  # The step from which the rest of the run stays near the bottom.
    passes_the_bottom: bool  # Visibly, along the valley.
    last_step: int

    @property
    def limit(self) -> float:
        return 2 * (1 + self.momentum) / self.steepness


def compute(learning_rate: float, steepness: float, momentum: float, step: int) -> Record:
    curvatures = np.array([1, steepness])
    steps = descent_steps(lambda d: curvatures * d, START, learning_rate, momentum=momentum)
    descent = run(steps, BUDGET, measure=lambda d: np.hypot(*d))
    last_far = int(np.flatnonzero(descent.values > NEAR)[-1])
    arrival = last_far + 1 if last_far < descent.steps else None
    path = np.array(descent.states[: STEPS + 1])
    passes = bool(path[:, 0].max() > NEAR)
    return Record(learning_rate, steepness, momentum, path[: step + 1], arrival, passes, len(path) - 1)


class View:
    def __init__(self, figure: Figure) -> None:
        panels = figure.subplot_mosaic([["map", "across"], ["map", "along"]], width_ratios=[5, 4])
        ground, across, along = panels["map"], panels["across"], panels["along"]
        ground.set(xlim=(-4.7, 2.3), ylim=(-2.35, 2.35), aspect="equal", title="The walk")
        ground.set(xlabel="Along the valley (λmin = 1)", ylabel="Across the valley (λmax)")
        self.contours = artists.curve(ground, color="#A9B3BF", linewidth=0.9, zorder=1)
        self.path = artists.curve(ground, color=plots.ORANGE, marker="o", ms=4, lw=1.4, label="Steps so far")
        bottom = artists.marks(ground, "*", color=plots.GREEN, markersize=18, label="Lowest J")
        bottom.set_data([0], [0])
        self.point = artists.marks(ground, markersize=8, label="Now")

        across.set(ylim=(-2.35, 2.35), ylabel="Across", title="Each direction on its own")
        along.set(xlim=(-1, STEPS), ylim=(-4.7, 2.3), xlabel="Step", ylabel="Along", yticks=[-4, -2, 0, 2])
        across.sharex(along)
        across.tick_params(labelbottom=False)
        for ax in (across, along):
            ax.axhline(0, color=plots.GREEN, linestyle="--", linewidth=1.5)
        self.across = artists.curve(across, color=plots.ORANGE, linewidth=1.4)
        self.along = artists.curve(along, color=plots.ORANGE)
        artists.legend(figure)

    def draw(self, record: Record) -> None:
        along, across = record.path.T
        self.contours.set_data(RINGS[:, 0], RINGS[:, 1] / np.sqrt(record.steepness))
        self.path.set_data(along, across)
        self.point.set_data(along[-1:], across[-1:])
        self.along.set_data(np.arange(len(along)), along)
        self.across.set_data(np.arange(len(across)), across)


def readout(record: Record) -> Readout:
    eta, beta = record.learning_rate, record.momentum
    numbers = {"Limit 2(1 + β)/λmax" if beta else "Limit 2/λmax": number(record.limit, 3)}
    if not beta:
        numbers["Factor across"] = number(1 - eta * record.steepness, 3)
        numbers["Factor along"] = number(1 - eta, 3)
    numbers["Steps to arrive"] = str(record.arrival or f"over {BUDGET}")
    if np.isclose(eta, record.limit):
        numbers["Steps to arrive"] = "never"
        message = "Exactly on the limit: the walk bounces from wall to wall for ever, and never settles."
    elif eta > record.limit:
        numbers["Steps to arrive"] = "never"
        message = "Past the limit: the swings across the valley grow without end, whatever happens along it."
    elif beta and record.passes_the_bottom:
        message = "With this η and this much momentum, the walk shoots past the bottom and has to swing back."
    elif beta:
        message = (
            "The pushes along the valley point the same way, so momentum adds them up and gathers speed."
        )
    elif record.steepness == 1:
        message = "A round bowl: both directions shrink by the same factor, so the path aims at the bottom."
    elif eta * (record.steepness + 1) > 2:
        message = "Close to the limit: the bouncing across the valley now outlasts the walk along it."
    elif eta * record.steepness > 1:
        message = (
            "Each step overshoots across the valley, so η cannot even be doubled. Yet along the valley a "
            f"step covers only {100 * eta:.3g}% of the way that is left."
        )
    else:
        message = (
            f"No overshooting, but along the valley a step covers only {100 * eta:.3g}% of what is left."
        )
    return Readout(numbers, message)


SPEC = Spec(
    name="valley",
    instruction="Find the learning rate that arrives soonest. Then make the walls steeper and try again.",
    alt="Left: gradient descent zigzags down a long, narrow valley. Right: its position across the valley "
    "and its position along the valley, at each step.",
    controls={
        "learning_rate": Ladder("Learning rate η", 0.09, RATES),
        "steepness": Ladder("Steepness λmax", 20, [1, 2, 4, 10, 20, 50, 100]),
        "momentum": Ladder("Momentum β", 0, [0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95]),
        "step": Steps("Step", STEPS, STEPS),
    },
    presets={
        "Past the limit": {"learning_rate": 0.105, "step": 8},
        "Narrower valley": {"steepness": 100, "learning_rate": 0.019},
        "Round bowl": {"steepness": 1, "learning_rate": 0.7},
        "With momentum": {"momentum": 0.5},
    },
    compute=compute,
    view=View,
    readout=readout,
)
