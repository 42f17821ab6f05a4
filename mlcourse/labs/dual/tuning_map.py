"""Training accuracy always favours the wildest boundary. Cross-validation finds a ridge of good ones."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from sklearn.model_selection import StratifiedKFold

from mlcourse import datasets, plots
from mlcourse.arrays import Array
from mlcourse.labs import artists
from mlcourse.labs.dual.curved_street import CurvedStreet
from mlcourse.labs.gestures import Gesture
from mlcourse.labs.spec import Choice, Ladder, Readout, Settings, Spec
from mlcourse.models.svm import SVC

PRICES = [0.1, 1, 10, 100, 1000, 10000]
GAMMAS = [0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30]
VALIDATION, TRAINING = "Cross-validation", "Training accuracy"
X, Y = datasets.moons(100, noise=0.42, seed=2)
X_NEW, Y_NEW = datasets.moons(1000, noise=0.42, seed=100)
FOLDS = list(StratifiedKFold(5, shuffle=True, random_state=0).split(X, Y))
CLOSE = 3  # Points of accuracy. About one standard error, with 100 samples.


@cache
def scores() -> dict[str, Array]:
    """Percentages, with a row for each C and a column for each γ. With 100 samples they are counts too."""
    maps = {name: np.zeros((len(PRICES), len(GAMMAS)), dtype=int) for name in (VALIDATION, TRAINING)}
    for row, column in np.ndindex(len(PRICES), len(GAMMAS)):
        model = SVC(C=PRICES[row], gamma=GAMMAS[column])
        maps[TRAINING][row, column] = np.sum(model.fit(X, Y).predict(X) == Y)
        for seen, unseen in FOLDS:
            predicted = model.fit(X[seen], Y[seen]).predict(X[unseen])
            maps[VALIDATION][row, column] += np.sum(predicted == Y[unseen])
    return maps


@dataclass(frozen=True)
class Record:
    cell: tuple[int, int]  # (row, column)
    model: SVC
    training: int
    validation: int
    fresh: float


def compute(C: float, gamma: float, shown: str) -> Record:
    cell, model = (PRICES.index(C), GAMMAS.index(gamma)), SVC(C=C, gamma=gamma).fit(X, Y)
    fresh = 100 * float(np.mean(model.predict(X_NEW) == Y_NEW))
    return Record(cell, model, int(scores()[TRAINING][cell]), int(scores()[VALIDATION][cell]), fresh)


class View:
    def __init__(self, figure: Figure, shown: str) -> None:
        grid, data = figure.subplots(1, 2)
        table = scores()[shown]
        grid.imshow(table, origin="lower", aspect="auto", cmap="Greens", vmin=74, vmax=table.max() + 2)
        for (row, column), score in np.ndenumerate(table):
            colour = "white" if score > 74 + 0.62 * (table.max() + 2 - 74) else plots.INK
            grid.text(column, row, str(score), color=colour, size=12, ha="center", va="center_baseline")
        grid.set_xticks(range(len(GAMMAS)), [f"{gamma:g}" for gamma in GAMMAS])
        grid.set_yticks(range(len(PRICES)), [f"{C:,g}" for C in PRICES])
        grid.set(xlabel="γ (larger: narrower bumps)", ylabel="Price of slack C", title=f"{shown} (%)")
        self.chosen = Rectangle((0, 0), 1, 1, fill=False, ec=plots.GOLD, lw=4, clip_on=False, animated=True)
        grid.add_artist(self.chosen)
        self.street = CurvedStreet(data, 3.3, 2.4, "The chosen cell's boundary", margins=False)
        artists.legend(figure)

    def draw(self, record: Record) -> None:
        row, column = record.cell
        self.chosen.set_xy((column - 0.5, row - 0.5))
        self.street.set(X, Y, record.model)


def readout(record: Record) -> Readout:
    best = int(scores()[VALIDATION].max())
    if record.validation == best:
        message = "No cell cross-validates better. Picking the best of many can flatter it, so the accuracy "
        message += "to quote is the one on new points."
    elif record.validation >= best - CLOSE:
        message = f"Within {CLOSE} samples of the best cell, which is too close to call. Along the ridge, "
        message += "a larger C makes up for a smaller γ."
    elif record.training > best:
        message = f"Overfitting: it gets {record.training} right when it has seen them, but only "
        message += f"{record.validation} when they are held out. Lower γ."
    else:
        message = (
            f"Underfitting: too stiff to follow the moons closely, it gets only {record.training} right "
        )
        message += "even when it has seen them. Raise γ."
    numbers = {
        "Training": f"{record.training}%",
        "Cross-validation": f"{record.validation}%",
        f"{len(Y_NEW):,} new points": f"{record.fresh:.0f}%",
        "Support vectors": f"{len(record.model.support_)} of {len(Y)}",
    }
    return Readout(numbers, message)


def pointer(settings: Settings, gesture: Gesture) -> Settings:
    if gesture.panel != 0:
        return {}
    column, row = np.clip(np.rint(gesture.now), 0, [len(GAMMAS) - 1, len(PRICES) - 1]).astype(int)
    return {"C": PRICES[row], "gamma": GAMMAS[column]}


SPEC = Spec(
    name="tuning_map",
    instruction="Click a cell of the map, or drag across it, to see the boundary for that C and γ.",
    alt="Left: a grid of accuracies for an RBF SVM, by C and gamma, in which cross-validation is best along "
    "a diagonal ridge. Right: the chosen cell's boundary among two noisy half moons.",
    controls={
        "C": Ladder("Price of slack C", 100, PRICES),
        "gamma": Ladder("RBF's γ", 0.1, GAMMAS),
        "shown": Choice("The map shows", VALIDATION, [VALIDATION, TRAINING]),
    },
    presets={
        "Too stiff": {"C": 1, "gamma": 0.01},
        "On the ridge": {},
        "Memorising": {"C": 1000, "gamma": 10},
        "The flattering map": {"C": 1000, "gamma": 10, "shown": TRAINING},
    },
    scene=["shown"],
    compute=compute,
    view=View,
    readout=readout,
    pointer=pointer,
)
