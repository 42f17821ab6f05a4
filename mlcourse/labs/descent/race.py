"""Batch descent wins if you count steps. Count the samples that were looked at, and it comes last."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from matplotlib.figure import Figure

from mlcourse import plots
from mlcourse.arrays import Array
from mlcourse.labs import artists
from mlcourse.labs.descent.bowl import EXCESS, PENGUINS, penguin_bowl, two_figures
from mlcourse.labs.spec import Choice, Ladder, Readout, Spec, Steps
from mlcourse.solvers import batches, descent_steps, run

TICKS, SAMPLES_A_TICK = 60, 10
STEPS, SAMPLES = "Steps", "Samples seen"
START = (-0.9, 0.9)
LOWEST = 1e-4  # A smaller excess is drawn at this height.
LOOKS = {"Batch": (plots.BLUE, "o"), "Mini-batch": (plots.GREEN, "s"), "Stochastic": (plots.ORANGE, "^")}


@dataclass(frozen=True)
class Runner:
    """Each array has an entry for the start and for every step completed so far."""

    path: Array
    excess: Array
    clock: Array
    blew_up: bool


@dataclass(frozen=True)
class Record:
    clock: str
    now: int
    runners: dict[str, Runner]
    past_the_limit: bool  # Of 2/λmax, for exact gradients.
    last_step: int = TICKS


@lru_cache(maxsize=32)
def walk(batch_size: int, learning_rate: float, steps: int) -> tuple[Array, Array]:
    """The path and its excess loss, cut short if it blows up."""
    bowl = penguin_bowl(standardised=False)
    gradient = bowl.J.sampled_gradient(batches(PENGUINS, batch_size))
    # Measuring the whole path afterwards costs far less than measuring at each step.
    path = np.array(run(descent_steps(gradient, START, learning_rate), steps).states)
    path = path[np.logical_and.accumulate(np.abs(path).max(axis=1) < 1e6)]
    return path, bowl.excess(path)


def compute(clock: str, learning_rate: float, batch_size: int, step: int) -> Record:
    tick = 1 if clock == STEPS else SAMPLES_A_TICK
    runners = {}
    for name, size in zip(LOOKS, [PENGUINS, batch_size, 1], strict=True):
        cost = 1 if clock == STEPS else size
        path, excess = walk(size, learning_rate, TICKS * tick // cost)
        due = step * tick // cost + 1
        runners[name] = Runner(path[:due], excess[:due], cost * np.arange(len(path))[:due], len(path) < due)
    steepest = np.linalg.eigvalsh(penguin_bowl(standardised=False).hessian).max()
    return Record(clock, step * tick, runners, learning_rate > 2 / steepest)


class View:
    def __init__(self, figure: Figure, clock: str) -> None:
        bowl = penguin_bowl(standardised=False)
        ground, progress = figure.subplots(1, 2)
        ground.set(xlim=(-1.3, 2.3), ylim=(0.6, 4.5), title="Three walks on one bowl")
        bowl.draw_map(ground, np.linspace(0.3, 4.2, 9) ** 2)
        bottom = artists.marks(ground, "*", markersize=13, mfc="white", zorder=6, label="Lowest J")
        bottom.set_data(*bowl.best[:, None])
        end = TICKS if clock == STEPS else TICKS * SAMPLES_A_TICK
        progress.set(xlim=(0, 1.03 * end), xlabel=clock, title="Lower is better")
        progress.set(yscale="log", ylim=(LOWEST / 2, 100), ylabel=EXCESS)
        progress.minorticks_off()
        progress.set_yticks([LOWEST, 0.01, 1, 100], ["≤ 0.0001", "0.01", "1", "100"])
        if clock == SAMPLES:
            progress.set(xticks=[0, 200, 400, 600], xlabel=f"Samples seen ({PENGUINS} make an epoch)")
        self.paths, self.curves, self.heads, self.tips = {}, {}, {}, {}
        for depth, (name, (colour, marker)) in enumerate(LOOKS.items()):
            line = {"color": colour, "lw": 2.4 - 0.6 * depth, "zorder": 4 - depth / 2}
            beads = {"marker": marker, "ms": 5} if name == "Batch" else {}
            head = {"color": colour, "mec": "white", "ms": 11}
            self.paths[name] = artists.curve(ground, **line, **beads)
            self.curves[name] = artists.curve(progress, drawstyle="steps-post", **line)
            self.heads[name] = artists.marks(ground, marker, label=name, **head)
            self.tips[name] = artists.marks(progress, marker, **head)
        artists.legend(figure)

    def draw(self, record: Record) -> None:
        for name, runner in record.runners.items():
            heights = np.maximum(runner.excess, LOWEST)
            self.paths[name].set_data(*runner.path.T)
            self.heads[name].set_data(*runner.path[-1:].T)
            self.curves[name].set_data(np.r_[runner.clock, record.now], np.r_[heights, heights[-1]])
            self.tips[name].set_data([record.now], heights[-1:])


def readout(record: Record) -> Readout:
    runners = record.runners
    excess = {name: np.inf if runner.blew_up else runner.excess[-1] for name, runner in runners.items()}
    numbers = {
        f"{name} excess": two_figures(value) if value < np.inf else "blew up"
        for name, value in excess.items()
    }
    leader = min(excess, key=excess.__getitem__)
    thrown = [name for name, runner in runners.items() if runner.excess.max() > 3 * runner.excess[0]]
    if record.now == 0:
        message = "All three start from the same line, with the same learning rate. Press play."
    elif thrown and record.past_the_limit:
        message = "Even the exact gradient overshoots by more each time. This η is too large for the bowl."
    elif thrown:
        message = (
            f"{' and '.join(thrown).capitalize()} descent got thrown far above the start. A few penguins can "
            "make a steeper bowl than all 200 do, so small batches need a smaller η."
        )
    elif record.clock == STEPS:
        message = (
            f"{leader} descent is lowest at step {record.now}. But steps are not equal work: batch descent "
            f"has looked at {PENGUINS * record.now:,} penguins, and stochastic descent at {record.now}."
        )
    else:
        batch, mini, single = (len(runner.path) - 1 for runner in runners.values())
        message = (
            f"{leader} descent is lowest after {record.now} samples. Steps bought with that same work: "
            f"batch {batch}, mini-batch {mini}, stochastic {single}."
        )
    return Readout(numbers, message)


SPEC = Spec(
    name="race",
    instruction="Press play to run the race. Then change what the clock counts, and run it again.",
    alt="Left: the paths of batch, mini-batch and stochastic descent on the contours of one loss. "
    "Right: each one's excess loss against steps or against samples seen.",
    controls={
        "clock": Choice("The clock counts", SAMPLES, [SAMPLES, STEPS]),
        "learning_rate": Ladder("Learning rate η", 0.1, [0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.45, 0.6]),
        "batch_size": Ladder("Mini-batch size B", 10, [2, 5, 10, 20, 50, 100]),
        "step": Steps("Clock ticks", 20, TICKS),
    },
    presets={
        "Equal steps": {"clock": STEPS, "step": TICKS},
        "Before batch moves": {"step": 19},
        "Three epochs": {"step": TICKS},
        "Bold steps": {"clock": STEPS, "learning_rate": 0.45, "step": 30},
    },
    scene=["clock"],
    compute=compute,
    view=View,
    readout=readout,
)
