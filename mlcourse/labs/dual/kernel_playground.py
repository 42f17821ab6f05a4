"""However the boundary curves among the samples, it is a straight street in the kernel's feature space."""

import warnings
from dataclasses import dataclass, replace
from math import dist

import numpy as np
from matplotlib.figure import Figure
from sklearn.exceptions import ConvergenceWarning

from mlcourse import datasets, kernels, plots
from mlcourse.arrays import Array
from mlcourse.features import polynomial_features
from mlcourse.labs import artists
from mlcourse.labs.dual.curved_street import CurvedStreet
from mlcourse.labs.gestures import Gesture, Points, as_points, edited
from mlcourse.labs.spec import Choice, Ladder, Readout, Settings, Spec
from mlcourse.models.svm import SVC
from mlcourse.solvers.separability import separability

LINEAR, RBF = "Linear", "RBF"
DEGREES = {LINEAR: 1, "Polynomial, degree 2": 2, "Polynomial, degree 3": 3, "Polynomial, degree 4": 4}
LABELS = {"Class −1 (circle)": -1, "Class +1 (triangle)": 1}
FARTHEST = 3  # A larger |f(x)| is drawn at the edge of its panel.
SNAP = 0.08  # A point dropped this near another lands exactly on it.
RINGS = as_points(*datasets.rings(40, noise=0.18))


@dataclass(frozen=True)
class Record:
    X: Array
    y: Array
    kernel: str
    model: SVC | None = None  # None without both classes, or if w = 0
    shadow: Array | None = None  # A row for each sample: its score, and its place along the street
    is_isolated: bool = False  # Hardly any two samples are similar.
    is_settled: bool = True


def along_the_street(K: Array, beta: Array, X: Array) -> Array:
    """Each φ(xᵢ)'s coordinate, scaled to ±1, in the direction at right angles to w that spreads them most."""
    across = K @ beta
    rest = K - np.outer(across, across) / (beta @ across)  # Inner products, less their parts along w.
    rest -= rest.mean(axis=0)
    spreads, directions = np.linalg.eigh(rest - rest.mean(axis=1, keepdims=True))
    if spreads[-1] < 1e-9 * K.max():
        return np.zeros(len(K))
    place = directions[:, -1] / np.abs(directions[:, -1]).max()
    return place if place @ X @ [0.5, 1] >= 0 else -place  # Either sign would do; this one seldom flips.


def compute(points: Points, kernel: str, gamma: float, C: float, adding: str) -> Record:
    X, y = np.reshape(points, (-1, 3))[:, :2], np.reshape(points, (-1, 3))[:, 2]
    if len(set(y)) < 2:
        return Record(X, y, kernel)
    if kernel == RBF:
        model, K = SVC(C=C, gamma=gamma), kernels.rbf(X, X, gamma)
    else:  # Degree 1 is the linear kernel plus a constant, which the bias makes redundant.
        shape: dict = {"degree": DEGREES[kernel], "gamma": 1.0, "coef0": 1.0}
        model, K = SVC(C=C, kernel="poly", **shape), kernels.polynomial(X, X, **shape)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", ConvergenceWarning)
        model.fit(X, y)
    scores = model.decision_function(X)
    if np.ptp(scores) < 1e-5:
        return Record(X, y, kernel)
    beta = np.zeros(len(y))
    beta[model.support_] = model.dual_coef_[0]
    is_isolated = kernel == RBF and np.median((K - np.eye(len(y))).max(axis=1)) < 0.1
    is_settled = not any(issubclass(warning.category, ConvergenceWarning) for warning in caught)
    shadow = np.c_[scores, along_the_street(K, beta, X)]
    return Record(X, y, kernel, model, shadow, bool(is_isolated), is_settled)


def clashes(record: Record) -> Array:
    """The places that carry both labels."""
    positives, negatives = ({*map(tuple, record.X[record.y == label])} for label in (1, -1))
    return np.reshape(sorted(positives & negatives), (-1, 2))


class View:
    def __init__(self, figure: Figure) -> None:
        data, lifted = figure.subplots(1, 2, width_ratios=[8, 7])
        self.street = CurvedStreet(data, 3.5, 2.5, "What we see", margins=True)
        self.clashes = artists.halos(data, markersize=22, mew=3, color=plots.GOLD)
        lifted.set(xlim=(-FARTHEST - 0.25, FARTHEST + 0.25), ylim=(-1.15, 1.15), yticks=[])
        lifted.set(xlabel="Across the street: the score f(x)", ylabel="Along the street")
        lifted.set_title("What the SVM sees in feature space")
        lifted.set_xticks([-FARTHEST, -1, 0, 1, FARTHEST], [f"≤−{FARTHEST}", "−1", "0", "1", f"≥{FARTHEST}"])
        for side, tint in zip([-1, 1], plots.TINTS, strict=True):
            lifted.axvspan(0, side * 2 * FARTHEST, color=tint, linewidth=0)
            lifted.axvline(side, color=plots.INK, linewidth=1.2, linestyle="--")
        lifted.axvline(0, color=plots.INK)
        self.shadows = artists.TwoClasses(lifted, markersize=7)
        self.support = artists.halos(lifted, markersize=11, mew=1)
        artists.legend(figure)

    def draw(self, record: Record) -> None:
        self.street.set(record.X, record.y, record.model)
        self.clashes.set_data(*clashes(record).T)
        if record.model is None or record.shadow is None:
            self.shadows.set(np.empty((0, 2)), np.empty(0))
            self.support.set_data([], [])
        else:
            shadow = np.clip(record.shadow, -FARTHEST, FARTHEST)
            self.shadows.set(shadow, record.y)
            self.support.set_data(*shadow[record.model.support_].T)


def features(kernel: str) -> str:
    """How many features the kernel stands for, not counting the constant."""
    return "infinitely many" if kernel == RBF else str((DEGREES[kernel] + 1) * (DEGREES[kernel] + 2) // 2 - 1)


def why_errors(record: Record, errors: int) -> str:
    """Whether the price or the kernel is to blame. RBF separates any distinct points."""
    if record.kernel != RBF:
        lifted = polynomial_features(record.X, DEGREES[record.kernel])
        if not separability(lifted, record.y).separable:
            return "No street in this feature space separates the classes, whatever C is."
    return f"This kernel could separate the classes, but at this C it is cheaper to get {errors} wrong."


def lesson(record: Record, errors: int) -> str:
    if not record.is_settled:
        return "The solver ran out of digits before it could prove this answer. Try a smaller C."
    if len(clashes(record)):
        return (
            "A place ringed in gold carries both labels. Equal points have equal features, so no kernel "
            "and no C can get both of them right."
        )
    if record.is_isolated:
        return (
            "The bumps are so narrow that most points barely resemble their nearest neighbour. Away from "
            "the points the score is just b: this is memory, not learning."
        )
    if record.kernel == LINEAR:
        return "With the linear kernel, feature space is the plane itself, so both streets are straight. " + (
            why_errors(record, errors) if errors else "Here that is enough."
        )
    if errors:
        return why_errors(record, errors)
    return "Every point is on its own side. The boundary on the left is the straight one on the right."


def readout(record: Record) -> Readout:
    numbers = {"Features": features(record.kernel)}
    if len(set(record.y)) < 2:
        return Readout(
            numbers, "A street needs a class on each side. Choose a missing class and click to add it."
        )
    if record.model is None or record.shadow is None:
        return Readout(
            numbers,
            "With this kernel the pulls of the two classes cancel, so w = 0: every point gets the same "
            "score, and there is no street. Move a point, or try another kernel.",
        )
    errors = int(((record.shadow[:, 0] > 0) != (record.y > 0)).sum())
    numbers["Support vectors"] = f"{len(record.model.support_)} of {len(record.y)}"
    numbers["Training errors"] = str(errors)
    unused = "" if record.kernel == RBF else " (γ is for RBF only.)"
    return Readout(numbers, lesson(record, errors) + unused)


def pointer(settings: Settings, gesture: Gesture) -> Settings:
    if gesture.panel != 0:
        return {}
    points = settings["points"]
    if not gesture.is_click:
        held = gesture.grabbed(points)
        near = [p for row, p in enumerate(points) if row != held and dist(p[:2], gesture.now) < SNAP]
        gesture = replace(gesture, now=near[0][:2]) if near else gesture
    return {"points": edited(points, gesture, LABELS[settings["adding"]])}


SPEC = Spec(
    name="kernel_playground",
    instruction="On the left, drag any point, click a gap to add one, or click a point to remove it.",
    alt="Left: two classes of points, with an SVM's curved boundary and kerbs. Right: the same points "
    "seen in the kernel's feature space, where the boundary and kerbs are straight lines.",
    controls={
        "kernel": Choice("Kernel", RBF, [*DEGREES, RBF]),
        "gamma": Ladder("RBF's γ", 0.3, [0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30]),
        "C": Ladder("Price of slack C", 10, [0.1, 0.3, 1, 3, 10, 30, 100, 1000]),
        "adding": Choice("A click adds", "Class +1 (triangle)", list(LABELS)),
    },
    state={"points": RINGS},
    presets={
        "No line will do": {"kernel": LINEAR},
        "Five features": {"kernel": "Polynomial, degree 2"},
        "Too narrow": {"gamma": 30},
        "Both labels": {"points": (*RINGS, (*RINGS[0][:2], 1.0)), "gamma": 1, "C": 1000},
    },
    compute=compute,
    view=View,
    readout=readout,
    pointer=pointer,
)
