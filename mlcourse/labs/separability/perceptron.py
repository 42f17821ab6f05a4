"""Each mistake pulls the line. A narrow gap takes long, and until it ends it looks just like no gap."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from matplotlib.figure import Figure

from mlcourse import datasets, plots
from mlcourse.arrays import Array
from mlcourse.labs import artists
from mlcourse.labs.separability.arrows import set_arrow
from mlcourse.labs.spec import Choice, Ladder, Readout, Spec, Steps, number
from mlcourse.solvers import perceptron_steps, run
from mlcourse.solvers.perceptron import Update

UPDATES = 100
BANDS, XOR = "Two bands", "XOR"
ACROSS = np.array([np.cos(np.radians(35)), np.sin(np.radians(35))])


def bands(gap: float) -> tuple[Array, Array]:
    """Two classes either side of a line through the origin. If `gap` is negative, they overlap."""
    rng, y = np.random.default_rng(34), np.resize([1, -1], 20)
    along, depth = rng.uniform(-2, 2, 20), rng.uniform(0.15, 1.2, 20)
    # One point faces the space between two of the other class, so no tilted line has more room.
    along[-3:], depth[-3:] = [-1.2, 0.3, 1.5], 0
    return np.outer(y * (depth + gap / 2), ACROSS) + np.outer(along, [-ACROSS[1], ACROSS[0]]), y


@dataclass(frozen=True)
class History:
    X: Array
    y: Array
    updates: list[Update]
    thetas: Array  # (w₁, w₂, b) after each update
    wrong: Array  # How many points then have y·f ≤ 0.


@lru_cache(maxsize=16)
def history(data: str, gap: float) -> History:
    X, y = bands(gap) if data == BANDS else datasets.xor(4, noise=0)
    updates = run(perceptron_steps(X, y), UPDATES).states
    thetas = np.array([[*update.w, update.b] for update in updates])
    return History(X, y, updates, thetas, (y * (thetas[:, :2] @ X.T + thetas[:, 2:]) <= 0).sum(axis=1))


@dataclass(frozen=True)
class Record:
    data: str
    gap: float
    history: History
    step: int
    last_step: int


def compute(data: str, gap: float, step: int) -> Record:
    past = history(data, gap)
    return Record(data, gap, past, min(step, len(past.updates) - 1), len(past.updates) - 1)


def _root(x: Array) -> Array:
    return np.sign(x) * np.sqrt(np.abs(x))


def _square(x: Array) -> Array:
    return x * np.abs(x)


class View:
    def __init__(self, figure: Figure, data: str) -> None:
        self.plane, weights, progress = figure.subplots(1, 3)
        edge, (low, high), most = (2.6, (-1.5, 11), 20) if data == BANDS else (2, (-2, 2), 4)
        self.plane.set(xlim=(-edge, edge), ylim=(-edge, edge), aspect="equal", xlabel="x₁", ylabel="x₂")
        self.plane.set_title("The line")
        self.samples = artists.TwoClasses(self.plane, markersize=8 if data == BANDS else 11)
        self.regions = artists.Regions(self.plane, label="Now")
        self.before = artists.curve(self.plane, color=plots.GREY, ls="--", lw=1.8, label="Before")
        self.culprit = artists.halos(self.plane, color=plots.GREEN, markersize=18, mew=2.5)
        self.pull_here = artists.curve(self.plane, color=plots.GREEN, lw=2.5, zorder=2.5)

        up = -1 if data == BANDS else 1
        weights.set(xlim=(low, high), ylim=(low + up, high + up), aspect="equal", title="The weights")
        weights.set(xlabel="w₁", ylabel="w₂")
        weights.locator_params(nbins=4, integer=True)
        self.head = (high - low) / 26
        self.path = artists.curve(weights, color="#B4BFCB", lw=1)
        self.normal = artists.curve(weights)
        self.old_normal = artists.curve(weights, color=plots.GREY, ls="--", lw=1.8)
        self.pull = artists.curve(weights, color=plots.GREEN, lw=2.5, label="The mistake's pull, y x")

        progress.set_xscale("function", functions=(_root, _square))  # Room for the first few updates.
        progress.set(xlim=(-0.1, 1.1 * UPDATES), xticks=[0, 4, 16, 50, UPDATES], box_aspect=1)
        progress.set(ylim=(-0.04 * most, 1.04 * most), yticks=np.linspace(0, most, 5))
        progress.set(xlabel="Updates", ylabel="Points with y f(x) ≤ 0", title="Still wrong")
        self.wrong = artists.curve(progress, color=plots.PURPLE, lw=1.5)
        self.now = artists.marks(progress, markersize=7)
        artists.legend(figure)

    def draw(self, record: Record) -> None:
        past, step = record.history, record.step
        now, before = past.updates[step], past.updates[max(step - 1, 0)]
        self.samples.set(past.X, past.y)
        self.regions.set_line(now.w, now.b if now.w.any() else now.b or -1)
        self.before.set_data(*plots.line_across(self.plane, before.w, before.b).T)
        self.culprit.set_data(*past.X[[] if now.row is None else [now.row]].T)
        set_arrow(self.pull_here, (0, 0), now.w - before.w, head=0.3)
        self.path.set_data(*past.thetas[: step + 1, :2].T)
        set_arrow(self.normal, (0, 0), now.w, self.head)
        self.old_normal.set_data(*np.c_[(0, 0), before.w])
        set_arrow(self.pull, before.w, now.w, self.head)
        self.wrong.set_data(np.arange(step + 1), past.wrong[: step + 1])
        self.now.set_data([step], [past.wrong[step]])


def readout(record: Record) -> Readout:
    past, step = record.history, record.step
    now, is_separable = past.updates[step], record.data == BANDS and record.gap > 0
    bound = ((past.X**2).sum(axis=1).max() + 1) / (record.gap / 2) ** 2
    numbers = {
        "Pass": str(now.epoch),
        "Still wrong": f"{past.wrong[step]} of {len(past.y)}",
        "Margin ρ": f"{record.gap / 2:g}" if is_separable else "none",
        "Bound (R/ρ)²": f"{int(bound):,} updates" if is_separable else "none",
    }
    if now.row is None:
        message = "We start at w = 0 and b = 0. There is no line yet, and a score of 0 counts as a mistake."
    elif past.wrong[step] == 0:
        message = f"Finished after {step} updates: every point is on its own side, so nothing changes again."
    elif record.data == XOR and step >= 4:
        message = (
            "The four pulls add up to zero, so w and b are exactly what they were four updates ago. "
            "The loop never ends. (The gap slider moves only the bands.)"
        )
    elif step == UPDATES and is_separable:
        message = f"Unfinished after {UPDATES} updates. Yet a line exists, so the perceptron is sure to stop."
    elif step == UPDATES:
        message = f"Unfinished after {UPDATES} updates, and it will never finish: the classes overlap."
    else:
        old, new = past.thetas[step - 1 : step + 1] @ [*past.X[now.row], 1] * past.y[now.row]
        change = "added to" if past.y[now.row] > 0 else "subtracted from"
        message = f"The ringed point was {change} w. Its y f(x) rose from {number(old)} to {number(new)}"
        message += "." if new > 0 else ", which is not yet enough."
        if past.wrong[step] > past.wrong[step - 1]:
            message += " More points are wrong than before: the rule looks at only one."
    return Readout(numbers, message)


SPEC = Spec(
    name="perceptron",
    instruction="Step through the updates, or press play. Then narrow the gap between the classes.",
    alt="Three panels: two classes with the perceptron's line before and after an update, the weight vector "
    "as a sum of such updates, and the number of points that are wrong after each one.",
    controls={
        "gap": Ladder("Gap between bands", 0.4, [-0.4, -0.1, -0.02, 0.02, 0.05, 0.1, 0.2, 0.4, 0.6, 1]),
        "data": Choice("Data", BANDS, [BANDS, XOR]),
        "step": Steps("Update", 4, UPDATES, milliseconds=400),
    },
    presets={
        "Wide gap": {"gap": 1, "step": UPDATES},
        "Hairline gap": {"gap": 0.02, "step": UPDATES},
        "Hairline overlap": {"gap": -0.02, "step": UPDATES},
        "XOR": {"data": XOR, "step": 30},
    },
    scene=["data"],
    compute=compute,
    view=View,
    readout=readout,
)
