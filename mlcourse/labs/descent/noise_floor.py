"""Sampled gradients never settle at a fixed rate. Decay settles them, unless it freezes them first."""

from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import islice

import numpy as np
from matplotlib.figure import Figure

from mlcourse import plots
from mlcourse.arrays import Array
from mlcourse.labs import artists
from mlcourse.labs.descent.bowl import EXCESS, PENGUINS, penguin_bowl, two_figures
from mlcourse.labs.spec import Ladder, Readout, Spec, Steps
from mlcourse.solvers import descent_steps

STEPS, WALKERS = 300, 40
OFFSET = np.array([-0.7, -0.25])  # Of the start from the bottom.
TIMES = np.arange(STEPS + 1)


@dataclass(frozen=True)
class Record:
    decay: float
    rate: float
    paths: Array  # (steps so far + 1, walkers, 2)
    excess: Array  # The mean over the walkers, at each step so far.
    floor: Array  # ηₜs²/4B, at every step.
    unwalked: float  # The excess that exact gradients would have left by now,
    unwalked_without_decay: float  # and the same at a fixed rate.
    last_step: int = STEPS


@cache
def gradient_variance() -> float:
    """s², the mean squared length of one penguin's gradient at the bottom."""
    bowl = penguin_bowl(standardised=True)
    return float(np.mean([np.sum(bowl.J.gradient(bowl.best, slice(i, i + 1)) ** 2) for i in range(PENGUINS)]))


def draws(batch_size: int) -> Array:
    """The rows that each walker samples at each step, with replacement."""
    return np.random.default_rng(0).integers(PENGUINS, size=(STEPS, WALKERS, batch_size))


@lru_cache(maxsize=8)
def swarm(batch_size: int, learning_rate: float, decay: float) -> Array:
    """Every walker's path. They descend as one array, a row each, so forty cost little more than one."""
    bowl = penguin_bowl(standardised=True)
    rows, average = draws(batch_size), np.full(batch_size, 1 / batch_size)
    batches = zip(bowl.J.X[:, 0][rows], bowl.J.y[rows], strict=True)

    def gradients(thetas: Array) -> Array:
        x, y = next(batches)
        errors = thetas[:, :1] * x + thetas[:, 1:] - y
        return np.array([(errors * x) @ average, errors @ average]).T

    starts = np.tile(bowl.best + OFFSET, (WALKERS, 1))
    return np.array(list(islice(descent_steps(gradients, starts, learning_rate, decay=decay), STEPS + 1)))


def compute(batch_size: int, learning_rate: float, decay: float, step: int) -> Record:
    paths = swarm(batch_size, learning_rate, decay)[: step + 1]
    excess = penguin_bowl(standardised=True).excess(paths).mean(axis=1)
    rates = learning_rate / (1 + decay * TIMES)
    floor = rates * gradient_variance() / (4 * batch_size)
    # The bowl is round, with curvature 1, so an exact step multiplies the distance left by 1 − ηₜ.
    left = excess[0] * np.array([np.prod(1 - rates[:step]), (1 - learning_rate) ** step]) ** 2
    return Record(decay, rates[step], paths, excess, floor, *left)


class View:
    def __init__(self, figure: Figure) -> None:
        bowl = penguin_bowl(standardised=True)
        ground, progress = figure.subplots(1, 2)
        w, b = bowl.best
        ground.set(xlim=(w - 0.8, w + 0.4), ylim=(b - 0.5, b + 0.4), aspect="equal")
        ground.set_title(f"{WALKERS} runs, each with its own luck")
        bowl.draw_map(ground, np.linspace(0.1, 0.9, 9) ** 2 / 2)
        bottom = artists.marks(ground, "*", markersize=13, mfc="white", zorder=6, label="Lowest J")
        bottom.set_data([w], [b])
        self.trail = artists.curve(ground, color=plots.BLUE, linewidth=0.8, alpha=0.6, label="One run's path")
        self.walkers = artists.marks(ground, color=plots.ORANGE, ms=6, mec="white", mew=0.5, label="Runs")

        progress.set(xlim=(0, STEPS), xlabel="Step t", title="Their average excess loss")
        progress.set(yscale="log", ylim=(1e-5, 1), ylabel=EXCESS)
        progress.set_yticks([0.0001, 0.01, 1], ["0.0001", "0.01", "1"])
        progress.minorticks_off()
        self.floor = artists.curve(progress, linestyle="--", linewidth=1.5, label="Predicted floor, ηs²/4B")
        self.excess = artists.curve(progress, color=plots.ORANGE)
        artists.legend(figure)

    def draw(self, record: Record) -> None:
        self.trail.set_data(*record.paths[:, 0].T)
        self.walkers.set_data(*record.paths[-1].T)
        self.floor.set_data(TIMES, record.floor)
        self.excess.set_data(TIMES[: len(record.excess)], record.excess)


def readout(record: Record) -> Readout:
    excess, floor = record.excess[-1], record.floor[len(record.excess) - 1]
    if record.unwalked > excess / 2 and record.unwalked_without_decay < record.unwalked / 100:
        message = (
            "The rate has shrunk too soon. The runs have slowed down short of the bottom, where a fixed rate "
            "would have carried them much further by now."
        )
    elif record.unwalked > excess / 2:
        message = "Still on the way down. Most of the excess is distance not yet covered, and not noise."
    elif record.decay:
        message = (
            "Most of the excess is now noise. As the rate shrinks the floor sinks, and the cloud tightens."
        )
    else:
        message = (
            "Most of the excess is now noise, and more steps will not remove it. The bowl pulls the runs in, "
            "and their samples kick them out again."
        )
    numbers = {"Rate now": two_figures(record.rate), "Average excess": two_figures(excess)}
    return Readout(numbers | {"Predicted floor": two_figures(floor)}, message)


SPEC = Spec(
    name="noise_floor",
    instruction="Shrink the cloud onto the star, with a larger batch, a smaller learning rate or some decay.",
    alt="Left: forty runs of stochastic descent form a cloud around the bottom of a bowl. Right: their "
    "average excess loss falls, and then levels off at a predicted floor.",
    controls={
        "batch_size": Ladder("Batch size B", 1, [1, 2, 4, 8, 16, 32]),
        "learning_rate": Ladder("First rate η₀", 0.1, [0.01, 0.02, 0.05, 0.1, 0.2]),
        "decay": Ladder("Decay", 0, [0, 0.003, 0.01, 0.03, 0.1, 0.3, 1]),
        "step": Steps("Step", STEPS, STEPS, milliseconds=60),
    },
    presets={
        "Larger batches": {"batch_size": 16},
        "Smaller steps": {"learning_rate": 0.02},
        "Gentle decay": {"decay": 0.03},
        "Frozen": {"decay": 1},
    },
    compute=compute,
    view=View,
    readout=readout,
)
