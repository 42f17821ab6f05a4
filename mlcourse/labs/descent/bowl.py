"""The least-squares bowl of 200 penguins, and how far above its bottom a walk stands."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from matplotlib.axes import Axes

from mlcourse import losses, plots
from mlcourse.arrays import Array
from mlcourse.labs.penguins import flippers_and_masses
from mlcourse.labs.spec import number
from mlcourse.objective import Objective
from mlcourse.solvers import normal_equations

PENGUINS = 200
EXCESS = "Excess loss, J − min J"


@dataclass(frozen=True)
class Bowl:
    J: Objective
    best: Array
    hessian: Array

    def excess(self, thetas: Array) -> Array:
        """J(θ) − min J, for (w, b) along the last axis. For least squares it is ½ dᵀHd, with d = θ − best."""
        d = thetas - self.best
        return (d @ self.hessian * d) @ [0.5, 0.5]

    def draw_map(self, ax: Axes, levels: Array) -> None:
        x1, x2, points = plots.grid(ax, 70)
        plots.contour_map(ax, x1, x2, self.excess(points).reshape(x1.shape), levels)
        ax.set(xlabel="Slope w", ylabel="Bias b")


@cache
def penguin_bowl(*, standardised: bool) -> Bowl:
    """Mass against flipper length: standardised for a round bowl, or in cm beyond 19 for a tilted oval."""
    flipper, mass = flippers_and_masses(PENGUINS)
    x = (flipper - flipper.mean()) / flipper.std() if standardised else flipper - 19
    X, X1 = x[:, None], np.c_[x, np.ones(PENGUINS)]
    return Bowl(Objective(losses.squared, X, mass), normal_equations(X, mass), X1.T @ X1 / PENGUINS)


def two_figures(excess: float) -> str:
    """An excess loss for a readout. It may be huge, or all but zero."""
    if excess < 1e-6:
        return "under 0.000001"
    return number(excess, max(0, 1 - int(np.floor(np.log10(excess)))))
