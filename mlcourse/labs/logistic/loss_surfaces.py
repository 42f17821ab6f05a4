"""Where the model is sure and wrong, squared error is a plateau and log loss is a steep slope."""

from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np
from matplotlib.figure import Figure

from mlcourse import losses, plots
from mlcourse.arrays import Array
from mlcourse.labs import artists
from mlcourse.labs.gestures import Gesture
from mlcourse.labs.logistic.sexes import SEXES, masses_and_sexes
from mlcourse.labs.spec import Readout, Settings, Slider, Spec, Steps, number
from mlcourse.objective import Objective
from mlcourse.solvers import descent_steps, run

STEPS = 130
REACH = 10.0
GRID = np.linspace(-2.5, 2.5, 150)
LOG, SQUARED = "Log loss", "Squared error"
# At p = ½ the slope of the squared error is a quarter of the log loss's, so these make a fair race.
RATES = {LOG: 2.0, SQUARED: 8.0}
COLOURS = {LOG: plots.INK, SQUARED: plots.PURPLE}
NEAR = 1.05  # Within this factor of its lowest value, a loss has arrived.


class SquaredSigmoid:
    """½(p − y)², with p = σ(f)."""

    def value(self, y: Array, f: Array) -> Array:
        return (losses.sigmoid(f) - y) ** 2 / 2

    def slope(self, y: Array, f: Array) -> Array:
        p = losses.sigmoid(f)
        return (p - y) * p * (1 - p)


@cache
def problem(name: str) -> tuple[Objective, Array]:
    """The objective and its lowest point."""
    mass, male = masses_and_sexes("Adelie", 20)
    z = (mass - mass.mean()) / mass.std()
    J = Objective(losses.logistic if name == LOG else SquaredSigmoid(), z[:, None], male)
    return J, run(descent_steps(J.gradient, [0, 0], RATES[name]), 600, record=False).state


@dataclass(frozen=True)
class Walk:
    path: Array  # (w, b) at each step up to the one shown
    arrival: int | None  # The first step of the whole run that is NEAR the lowest loss.
    first_slope: float
    accuracy: float


@dataclass(frozen=True)
class Record:
    walks: dict[str, Walk]
    last_step: int = STEPS


@lru_cache(maxsize=8)
def descent(name: str, w: float, b: float) -> tuple[Array, int | None]:
    J, best = problem(name)
    path = np.array(run(descent_steps(J.gradient, [w, b], RATES[name]), STEPS).states)
    arrived = np.flatnonzero(heights(J, path) < NEAR * J.value(best))
    return path, int(arrived[0]) if len(arrived) else None


def heights(J: Objective, thetas: Array) -> Array:
    """J at every row of `thetas` at once."""
    return J.loss.value(J.y, thetas[:, :1] * J.X.T + thetas[:, 1:]).mean(axis=1)


def compute(w: float, b: float, step: int) -> Record:
    walks = {}
    for name in RATES:
        J, _ = problem(name)
        path, arrival = descent(name, w, b)
        shown = path[: step + 1]
        accuracy = np.mean((np.polyval(shown[-1], J.X[:, 0]) > 0) == J.y)
        walks[name] = Walk(shown, arrival, float(np.linalg.norm(J.gradient([w, b]))), float(accuracy))
    return Record(walks)


class View:
    def __init__(self, figure: Figure) -> None:
        *maps, data = figure.subplots(1, 3)
        self.paths, self.starts, self.curves = {}, {}, {}
        for ax, (name, colour) in zip(maps, COLOURS.items(), strict=True):
            J, best = problem(name)
            limits = (-REACH - 0.8, REACH + 0.8)
            ax.set(xlim=limits, ylim=limits, xlabel="Weight w", ylabel="Bias b", title=name)
            ax.set(xticks=[-10, 0, 10], yticks=[-10, 0, 10])
            w, b, thetas = plots.grid(ax, 90)
            height = heights(J, thetas).reshape(w.shape)
            # Evenly spaced, so that wide gaps mean flat ground.
            plots.contour_map(ax, w, b, height, np.linspace(height.min(), height.max(), 14)[1:-1])
            ax.plot(*best, "*", color=plots.GREEN, markersize=20, label="Lowest J")
            self.starts[name] = artists.marks(ax, "s", mfc="white", mew=2, zorder=1.5, ms=13)
            self.paths[name] = artists.curve(ax, color=colour, marker="o", ms=4, lw=1.5)

        data.set(xlim=GRID[[0, -1]], ylim=(-0.08, 1.08), xlabel="Mass, standardised", title="The two models")
        data.set(ylabel="Probability of male", yticks=[0, 0.5, 1])
        for look, sex in enumerate(SEXES):
            plots.dots(data, J.X[J.y == look, 0], J.y[J.y == look], look, markersize=7, label=sex)
        for (name, colour), dashes in zip(COLOURS.items(), ["-", "--"], strict=True):
            self.curves[name] = artists.curve(data, color=colour, ls=dashes, lw=2.8, label=name)
        artists.legend(figure)

    def draw(self, record: Record) -> None:
        for name, walk in record.walks.items():
            self.starts[name].set_data(*walk.path[:1].T)
            self.paths[name].set_data(*walk.path.T)
            self.curves[name].set_data(GRID, losses.sigmoid(np.polyval(walk.path[-1], GRID)))


def readout(record: Record) -> Readout:
    log, squared = record.walks[LOG], record.walks[SQUARED]
    first, second = (
        f"more than {STEPS}" if walk.arrival is None else str(walk.arrival) for walk in (log, squared)
    )
    message = (
        f"Steps to come within {NEAR - 1:.0%} of the lowest J: log loss {first}, squared error {second}."
    )
    if squared.arrival is None and squared.first_slope < log.first_slope / 10:
        message += " Squared error starts on a plateau: where the sigmoid is flat, mistakes hardly pull."
    numbers = {
        "Steepness at the start": f"{number(log.first_slope, 4)} and {number(squared.first_slope, 4)}",
        "Accuracy now": f"{log.accuracy:.0%} and {squared.accuracy:.0%}",
    }
    return Readout(numbers, message)


def pointer(settings: Settings, gesture: Gesture) -> Settings:
    return {"w": gesture.now[0], "b": gesture.now[1]} if gesture.panel < 2 else {}


SPEC = Spec(
    name="loss_surfaces",
    instruction="Click either map to move the square where both descents start. Then press play.",
    alt="Contour maps of log loss and of squared error over weight and bias, each with a path of gradient "
    "descent from one start, and the two sigmoids that they have reached among forty penguins.",
    controls={
        "w": Slider("Starting weight w", -9.0, -REACH, REACH, 0.1),
        "b": Slider("Starting bias b", 3.0, -REACH, REACH, 0.1),
        "step": Steps("Step", STEPS, STEPS, milliseconds=80),
    },
    presets={
        "Undecided": {"w": 0.0, "b": 0.0},
        "Sure and backwards": {},
        "Everyone is male": {"w": 0.0, "b": 9.0},
    },
    compute=compute,
    view=View,
    readout=readout,
    pointer=pointer,
)
