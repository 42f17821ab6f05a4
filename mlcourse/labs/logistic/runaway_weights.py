"""On separable classes the weights grow for ever, until a penalty gives them somewhere to stop."""

from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Polygon

from mlcourse import losses, plots
from mlcourse.arrays import Array
from mlcourse.labs import artists
from mlcourse.labs.penguins import piles
from mlcourse.labs.spec import Ladder, Readout, Spec, Steps, number
from mlcourse.objective import Objective
from mlcourse.solvers import descent_steps, newton_steps, run

STEPS = 400
RATE = 4.0
SURE = np.log(9)  # The score at which p = 0.9.
QUESTIONS = ("Male?", "Gentoo?")
LOOKS = (1, 2)  # Of each question's positive class.


@cache
def problem() -> tuple[Array, Array]:
    """The chapter's training penguins: standardised bill depth and mass, and labels for each question."""
    train, _ = piles()
    X = train[["bill_depth_mm", "body_mass_g"]].to_numpy()
    Y = 1.0 * np.c_[train["sex"] == "male", train["species"] == "Gentoo"]
    return (X - X.mean(axis=0)) / X.std(axis=0), Y


@dataclass(frozen=True)
class Record:
    """The last axis of every array runs over the two questions."""

    C: float
    theta: Array
    lengths: Array  # ‖w‖ at each step up to the one shown
    final_lengths: Array
    best_lengths: Array  # ‖w‖ at the optimum, or infinity where there is none
    mistakes: Array
    last_step: int = STEPS


@lru_cache(maxsize=16)
def descent(C: float) -> tuple[Array, Array]:
    X, Y = problem()
    alpha = 1 / (len(X) * C)
    J = Objective(losses.logistic, X, Y, alpha)
    path = np.array(run(descent_steps(J.gradient, np.zeros((3, 2)), RATE), STEPS).states)
    best_lengths = np.full(2, np.inf)
    # Gentoos are separable, so without a penalty they have no optimum.
    for k in (0, 1) if alpha > 0 else (0,):
        best = run(newton_steps(Objective(losses.logistic, X, Y[:, k], alpha), path[-1, :, k]), 50).state
        best_lengths[k] = np.linalg.norm(best[:-1])
    return path, best_lengths


def compute(C: float, step: int) -> Record:
    X, Y = problem()
    path, best_lengths = descent(C)
    lengths, theta = np.linalg.norm(path[:, :-1], axis=1), path[min(step, STEPS)]
    mistakes = ((X @ theta[:-1] + theta[-1] > 0) != Y).sum(axis=0)
    return Record(C, theta, lengths[: step + 1], lengths[-1], best_lengths, mistakes)


class Panel:
    """One question's penguins, its boundary, and the band in which the model is in doubt."""

    def __init__(self, ax: Axes, question: int) -> None:
        X, Y = problem()
        ax.set(
            xlim=(-2.5, 2.5), ylim=(-2.2, 2.9), xlabel="Bill depth, standardised", title=QUESTIONS[question]
        )
        self.band = Polygon(np.zeros((4, 2)), fc="#FAE7B5", lw=0, animated=True, label="0.1 < p < 0.9")
        ax.add_patch(self.band)
        yes = Y[:, question] == 1
        plots.dots(ax, X[~yes, 0], X[~yes, 1], markersize=5.5, animated=True, label="No")
        plots.dots(
            ax,
            X[yes, 0],
            X[yes, 1],
            LOOKS[question],
            markersize=6,
            animated=True,
            label=QUESTIONS[question][:-1],
        )
        self.boundary = artists.curve(ax, linewidth=1.8, zorder=4, label="p = ½")

    def draw(self, theta: Array) -> None:
        w, b = theta[:-1], theta[-1]
        if not w.any():  # The start, where p = ½ everywhere.
            self.band.set_xy(9 * np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]))
            self.boundary.set_data([], [])
            return
        along = 9 * np.array([-w[1], w[0]]) / np.linalg.norm(w)
        low, middle, high = ((score - b) * w / (w @ w) for score in (-SURE, 0, SURE))
        self.band.set_xy([low - along, low + along, high + along, high - along])
        self.boundary.set_data(*np.transpose([middle - along, middle + along]))


class View:
    def __init__(self, figure: Figure) -> None:
        left, middle, growth = figure.subplots(1, 3)
        middle.sharey(left)
        middle.tick_params(labelleft=False)
        left.set_ylabel("Mass, standardised")
        self.panels = [Panel(left, 0), Panel(middle, 1)]
        growth.set(xscale="log", xlim=(1, 1.25 * STEPS), ylim=(0, 9), xlabel="Step", ylabel="Length of w")
        growth.set_title("Do the weights settle?")
        growth.set_xticks([1, 10, 100], ["1", "10", "100"])
        growth.minorticks_off()
        self.lengths, self.optima = [], []
        for look in LOOKS:
            colour, marker = plots.CLASS_LOOKS[look]
            self.lengths.append(artists.curve(growth, color=colour, marker=marker, markevery=[-1], ms=9))
            self.optima.append(artists.curve(growth, color=colour, linestyle="--", linewidth=1.5))
        artists.curve(growth, color=plots.GREY, linestyle="--", linewidth=1.5, label="Optimum")
        artists.legend(figure)

    def draw(self, record: Record) -> None:
        for k, panel in enumerate(self.panels):
            panel.draw(record.theta[:, k])
            self.lengths[k].set_data(np.arange(len(record.lengths)), record.lengths[:, k])
            self.optima[k].set_data([1, 2 * STEPS], [record.best_lengths[k]] * 2)


def readout(record: Record) -> Readout:
    if np.isinf(record.C):
        message = (
            "The sexes overlap, and mistakes grow dearer as w grows, so w settles. Gentoos can be told apart "
            "with no mistakes, so a longer w is always better: there is no optimum to settle at."
        )
    elif np.allclose(record.final_lengths, record.best_lengths, rtol=0.02):
        message = (
            "With a penalty both questions have an optimum, and both runs settle there. "
            "A smaller C means shorter weights and a wider band of doubt."
        )
    else:
        message = (
            "Any finite C gives the Gentoos an optimum. With so weak a penalty it lies far out, "
            f"and {STEPS} steps are not enough to reach it."
        )
    numbers = {}
    for k, question in enumerate(QUESTIONS):
        best = "none" if np.isinf(record.best_lengths[k]) else number(record.best_lengths[k])
        numbers[f"{question} ‖w‖"] = f"{number(record.lengths[-1, k])} (optimum {best})"
    return Readout(numbers | {"Mistakes": "{} and {}".format(*record.mistakes)}, message)


SPEC = Spec(
    name="runaway_weights",
    instruction="Press play and watch the two bands of doubt. Then lower C to bring in the penalty.",
    alt="Two maps of the same penguins by bill depth and mass, one marked by sex and one by Gentoo or not, "
    "each with its boundary and band of doubt. A third panel shows the length of w at each step.",
    controls={
        "C": Ladder("C (∞: no penalty)", np.inf, [0.1, 0.3, 1, 3, 10, 30, 100, np.inf]),
        "step": Steps("Step", STEPS, STEPS, milliseconds=40),
    },
    presets={
        "Already perfect": {"step": 5},
        "Running away": {},
        "Held by a penalty": {"C": 1},
        "Held too tightly": {"C": 0.1},
    },
    compute=compute,
    view=View,
    readout=readout,
)
