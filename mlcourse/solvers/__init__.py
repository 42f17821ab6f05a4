"""The algorithms, one to a file. An iterative one is a generator of states, and `run` drives it."""

from mlcourse.solvers.descent import adam_steps, batches, descent_steps
from mlcourse.solvers.driver import run
from mlcourse.solvers.least_squares import normal_equations
from mlcourse.solvers.newton import newton_steps
from mlcourse.solvers.perceptron import perceptron_steps
from mlcourse.solvers.smo import smo_steps
from mlcourse.solvers.subgradient import subgradient_steps

__all__ = [
    "adam_steps",
    "batches",
    "descent_steps",
    "newton_steps",
    "normal_equations",
    "perceptron_steps",
    "run",
    "smo_steps",
    "subgradient_steps",
]
