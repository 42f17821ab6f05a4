"""The dual climbs, the primal comes down, and they meet when every sample obeys the KKT conditions."""

from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import pairwise

import numpy as np
from matplotlib.figure import Figure

from mlcourse import datasets, kernels, plots, solvers
from mlcourse.arrays import Array
from mlcourse.labs import artists
from mlcourse.labs.spec import Ladder, Readout, Spec, Steps, number
from mlcourse.solvers.dual import DualState

SPECIES = ("Adélie", "Chinstrap")
MOST_STEPS = 60
TOLERANCE = 1e-5
FARTHEST, HIGHEST = 3, 4  # A larger y·f(x), or value ÷ optimum, is drawn at the edge of its panel.


@cache
def bills() -> tuple[Array, Array]:
    """The standardised bill length and depth of 15 Adélies (−1) and 15 Chinstraps (+1)."""
    birds = datasets.penguins().query("species != 'Gentoo'").groupby("species").sample(15, random_state=6)
    X = birds[["bill_length_mm", "bill_depth_mm"]].to_numpy()
    return (X - X.mean(axis=0)) / X.std(axis=0), np.where(birds["species"] == "Chinstrap", 1.0, -1.0)


@lru_cache(maxsize=16)
def solve(C: float) -> tuple[list[DualState], Array]:
    """Every state of the run, and a row of (primal, dual) for each."""
    X, y = bills()
    states = solvers.run(solvers.smo_steps(kernels.linear(X, X), y, C, TOLERANCE), MOST_STEPS).states
    # Rounding can leave a multiplier a hair from its bound, to be miscounted and then to cost an empty step.
    states = [replace(state, beta=state.beta.round(12)) for state in states]
    states = states[:1] + [now for old, now in pairwise(states) if (now.beta != old.beta).any()]
    return states, np.array([(state.primal, state.dual) for state in states])


@dataclass(frozen=True)
class Record:
    state: DualState
    w: Array
    bounds: Array  # (primal, dual) at each step up to the one shown
    optimum: float
    last_step: int


def compute(C: float, step: int) -> Record:
    states, bounds = solve(C)
    state = states[min(step, len(states) - 1)]
    return Record(state, state.beta @ bills()[0], bounds[: step + 1], bounds[-1, 1], len(states) - 1)


class View:
    def __init__(self, figure: Figure) -> None:
        data, track, squeeze = figure.subplots(1, 3, width_ratios=[11, 8, 8])
        data.set(xlim=(-2.7, 2.7), ylim=(-2.7, 2.7), aspect="equal", title="The street from α")
        data.set(xlabel="Bill length (standardised)", ylabel="Bill depth (standardised)")
        self.regions = artists.Regions(data, margins=True)
        for line in data.lines:  # Chapter 4 has introduced these, and the key must fit on one row.
            line.set_label("_street")
        artists.TwoClasses(data, SPECIES).set(*bills())
        self.support = artists.halos(data, markersize=13, label="α > 0")
        self.pair = artists.halos(data, markersize=20, mew=3, color=plots.GOLD)

        track.set(xlim=(-FARTHEST / 2, FARTHEST + 0.25), ylim=(-0.1, 1.1), title="The KKT track")
        track.set(xlabel="y·f(x)", ylabel="Multiplier α")
        track.set_xticks([-1, 0, 1, 2, FARTHEST], ["≤−1", "0", "1", "2", f"≥{FARTHEST}"])
        track.set_yticks([0, 1], ["0", "C"])
        track.plot([-2, 1, 1, 4], [1, 1, 0, 0], color="#D5DAE0", lw=11, solid_joinstyle="miter")
        self.multipliers = artists.TwoClasses(track, SPECIES)
        self.pair_on_track = artists.halos(track, markersize=17, mew=3, color=plots.GOLD)

        squeeze.set(xlim=(-0.05, 1.05), ylim=(-0.1, HIGHEST + 0.15), title="The gap closes")
        squeeze.set_yticks(range(HIGHEST + 1), [*map(str, range(HIGHEST)), f"≥{HIGHEST}"])
        squeeze.set(xlabel="Steps", ylabel="Value ÷ optimum")
        squeeze.set_xticks([0, 1], ["first", "last"])
        squeeze.axhline(1, color=plots.GREY, linewidth=1, linestyle=":")
        self.gaps = artists.curve(squeeze, color="#D5DAE0", lw=2, solid_capstyle="butt")
        ends = {"markevery": [-1], "markersize": 9}
        self.primal = artists.curve(squeeze, color=plots.PURPLE, marker="v", label="Primal P", **ends)
        self.dual = artists.curve(squeeze, color=plots.GREEN, marker="s", label="Dual D", **ends)
        artists.legend(figure)

    def draw(self, record: Record) -> None:
        (X, y), state = bills(), record.state
        pair = list(state.pair or ())
        if record.w.any():
            self.regions.set_line(record.w, state.b)
        else:
            self.regions.set(None)
        self.support.set_data(*X[state.alpha > 0].T)
        self.pair.set_data(*X[pair].T)

        places = np.c_[np.clip(y * state.scores, -1, FARTHEST), state.alpha / state.C]
        self.multipliers.set(places, y)
        self.pair_on_track.set_data(*places[pair].T)

        progress = np.arange(len(record.bounds)) / record.last_step
        primal, dual = np.minimum(record.bounds.T / record.optimum, HIGHEST)
        self.primal.set_data(progress, primal)
        self.dual.set_data(progress, dual)
        artists.set_segments(self.gaps, np.c_[progress, dual], np.c_[progress, primal])


def readout(record: Record) -> Readout:
    state, step = record.state, len(record.bounds) - 1
    primal, dual = record.bounds[-1]
    idle, capped = int((state.alpha == 0).sum()), int((state.alpha == state.C).sum())
    free = len(state.alpha) - idle - capped
    if step == 0:
        message = "Every α is 0, so w = 0 and there is no street yet. All we know is that the optimum lies "
        message += f"between {number(dual)} and {number(primal)}."
    elif step < record.last_step:
        message = f"This street's P is at most {number(primal - dual, 3)} above the best possible. "
        if primal > record.bounds[-2, 0] + 1e-3:
            message += "P has just gone up: the solver only promises that D will."
        elif primal - dual < 1e-3:
            message += "Only the last decimals are still changing."
        else:
            message += "The gap stays open while any penguin is off the grey track."
    elif free:
        message = "Every penguin is on the grey track and P = D, which proves that no street is better. "
        message += f"The bias b comes from the {free} with 0 < α < C."
    else:
        message = "P = D, so no street is better. No penguin has 0 < α < C to fix the bias, so b is taken "
        message += "from the middle of the interval that keeps them all on the grey track."
    numbers = {"Primal P": number(primal, 3), "Dual D": number(dual, 3), "Gap": number(primal - dual, 3)}
    return Readout(
        numbers | {"With α = 0:": str(idle), "In between:": str(free), "With α = C:": str(capped)}, message
    )


SPEC = Spec(
    name="smo_steps",
    instruction="Press play or drag the step slider. A step changes α for the two penguins in gold rings.",
    alt="Three panels: thirty penguins with the street that the multipliers give; each multiplier against "
    "its penguin's functional margin, over the track that the KKT conditions require; and the primal "
    "and dual values closing on the optimum from above and below.",
    controls={
        "C": Ladder("Price of slack C", 1, [0.01, 0.03, 0.1, 0.3, 1, 3, 10]),
        "step": Steps("Step", MOST_STEPS, MOST_STEPS, milliseconds=500),
    },
    presets={
        "Before the start": {"step": 0},
        "Gap still open": {"step": 3},
        "Proved": {},
        "Cheap slack": {"C": 0.03},
    },
    compute=compute,
    view=View,
    readout=readout,
)
