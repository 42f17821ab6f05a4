"""Training error only ever falls with the degree. Validation error tells the truth, and a penalty helps."""

from dataclasses import dataclass

import numpy as np
from matplotlib.figure import Figure

from mlcourse import datasets, plots
from mlcourse.arrays import Array
from mlcourse.features import polynomial_features
from mlcourse.labs import artists
from mlcourse.labs.spec import Ladder, Readout, Slider, Spec, number
from mlcourse.solvers import normal_equations

DEGREES = np.arange(1, 12)
NOISE = 0.25
CEILING = 1.0
GRID = np.linspace(-1, 1, 240)
X_VALID, Y_VALID = datasets.wave(200, noise=NOISE, seed=100)
VALID_POWERS = polynomial_features(X_VALID, DEGREES[-1])
GRID_POWERS = polynomial_features(GRID[:, None], DEGREES[-1])


@dataclass(frozen=True)
class Record:
    x: Array
    y: Array
    degree: int
    alpha: float
    weights: Array
    fitted_curve: Array
    training_errors: Array  # The root mean square error at each degree.
    validation_errors: Array


def compute(degree: int, alpha: float, samples: int) -> Record:
    X, y = datasets.wave(samples, noise=NOISE, seed=0)
    powers = polynomial_features(X, DEGREES[-1])
    W, b = np.zeros((len(DEGREES), len(DEGREES))), np.zeros(len(DEGREES))  # A column for each degree.
    for d in DEGREES:
        theta = normal_equations(powers[:, :d], y, alpha)
        W[:d, d - 1], b[d - 1] = theta[:-1], theta[-1]
    training, validation = (
        np.sqrt(((features @ W + b - targets[:, None]) ** 2).mean(axis=0))
        for features, targets in [(powers, y), (VALID_POWERS, Y_VALID)]
    )
    w = W[:, degree - 1]
    return Record(X[:, 0], y, degree, alpha, w, GRID_POWERS @ w + b[degree - 1], training, validation)


class View:
    def __init__(self, figure: Figure) -> None:
        data, errors = figure.subplots(1, 2)
        data.set(xlim=(-1, 1), ylim=(-2, 2), xlabel="x", ylabel="y", title="The fitted curve")
        data.set_xticks([-1, -0.5, 0, 0.5, 1])
        data.plot(GRID, np.sin(np.pi * GRID), color=plots.GREY, linestyle="--", linewidth=1.5, label="Truth")
        self.fit = artists.curve(data, label="Fit")
        self.samples = plots.dots(data, [], [], animated=True)

        errors.set(xlim=(0.5, 11.5), ylim=(-0.03, CEILING + 0.04), xlabel="Degree", xticks=DEGREES)
        errors.set(ylabel="Root mean square error", title="Its error at every degree")
        errors.set_yticks([0, 0.25, 0.5, 0.75, CEILING], ["0", "0.25", "0.5", "0.75", "≥ 1"])
        self.chosen = artists.curve(errors, color="#E4E4E4", linewidth=18, zorder=1)
        self.training = artists.curve(errors, color=plots.BLUE, marker="o", label="Training")
        self.validation = artists.curve(errors, color=plots.ORANGE, marker="^", label="Validation")
        artists.legend(figure)

    def draw(self, record: Record) -> None:
        self.fit.set_data(GRID, record.fitted_curve)
        self.samples.set_data(record.x, record.y)
        self.chosen.set_data([record.degree] * 2, [-1, 2])
        self.training.set_data(DEGREES, record.training_errors)
        self.validation.set_data(DEGREES, np.minimum(record.validation_errors, CEILING))


def readout(record: Record) -> Readout:
    training, validation = (e[record.degree - 1] for e in (record.training_errors, record.validation_errors))
    if validation < 1.3 * NOISE:
        message = f"A good fit: validation error is near the noise, {NOISE}, which only luck can beat."
    elif training > 1.1 * NOISE:
        cause = "degree is too low" if record.degree < 3 else "penalty is too strong"
        message = f"Underfitting: both errors are high. The {cause} for the curve to follow the wave."
    elif validation < 1.6 * NOISE:
        message = f"A fair fit. The curve follows the wave, but validation error is above the noise, {NOISE}."
    else:
        message = "Overfitting: the curve bends to catch the noise in its own points, and so misses new ones."
    numbers = {"Training error": number(training), "Validation error": number(validation)}
    return Readout(numbers | {"Largest weight": number(np.abs(record.weights).max(), 1)}, message)


SPEC = Spec(
    name="overfitting",
    instruction="Tame the wild curve: lower the degree, raise the penalty, or add more data.",
    alt="Left: noisy samples of a wave and a polynomial fitted to them. "
    "Right: training and validation error against the degree of the polynomial.",
    controls={
        "degree": Slider("Degree", 9, 1, 11, 1),
        "alpha": Ladder(
            "Penalty alpha", 0, [0, 0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10]
        ),
        "samples": Slider("Training samples", 12, 12, 100, 4),
    },
    presets={
        "Too stiff": {"degree": 1},
        "About right": {"degree": 3},
        "Through every point": {"degree": 11},
        "Tamed by ridge": {"degree": 11, "alpha": 0.1},
    },
    compute=compute,
    view=View,
    readout=readout,
)
