"""The SVM measures distance in whatever units it is given, so the units change its answer."""

from dataclasses import dataclass
from functools import cache, partial

import numpy as np
from matplotlib.figure import Figure

from mlcourse import plots
from mlcourse.arrays import Array
from mlcourse.labs import artists
from mlcourse.labs.spec import Ladder, Readout, Spec, Switch, number
from mlcourse.labs.svm.birds import LOOKS, Birds, adelie_against
from mlcourse.labs.svm.street import Street, StreetArtist, best_street

UNITS = [0.001, 0.01, 0.03, 0.1, 0.2, 0.3, 0.5, 1, 2, 3, 5, 10, 20, 30, 100, 1000]
MIDDLE, HALF = np.array([17.25, 4.5]), np.array([4.75, 2.1])  # The view of depth in mm and mass in kg.
SPECIES = {-1: "Adélie", 1: "Gentoo"}


@cache
def flock() -> Birds:
    X, y, X_unseen, y_unseen = adelie_against("Gentoo", ("bill_depth_mm", "body_mass_g"), 10)
    return Birds(X / [1, 1000], y, X_unseen / [1, 1000], y_unseen)


def street_after(stretch: Array) -> Street:
    """Fit to the stretched features, and give the answer back in millimetres and kilograms."""
    X, y, _, _ = flock()
    w, b = best_street(X * stretch, y, C=1)
    return Street(w * stretch, b)


@dataclass(frozen=True)
class Record:
    standardise: bool
    stretch: Array
    street: Street
    wrong: Array  # Among the unseen birds.


def compute(units: float, standardise: bool) -> Record:
    X, _, X_unseen, y_unseen = flock()
    stretch = np.array([1.0, units])
    if standardise:  # Subtracting the mean as well would change only b.
        stretch = stretch / (X * stretch).std(axis=0)
    street = street_after(stretch)
    return Record(standardise, stretch, street, street.margins(X_unseen, y_unseen) <= 0)


class View:
    def __init__(self, figure: Figure) -> None:
        X, y, X_unseen, y_unseen = flock()
        seen, real = figure.subplots(1, 2, width_ratios=[4, 7])
        seen.set(xlim=(-1, 1), ylim=(-1, 1), aspect="equal", xticks=[], yticks=[], title="What the SVM sees")
        seen.set(xlabel="Bill depth", ylabel="Body mass")
        (left, bottom), (right, top) = MIDDLE - HALF, MIDDLE + HALF
        real.set(xlim=(left, right), ylim=(bottom, top), xlabel="Bill depth (mm)", ylabel="Body mass (kg)")
        real.set_title("What that means for the birds")
        self.stretched = {}
        for label, name in SPECIES.items():
            dots = partial(plots.dots, look=LOOKS[name], animated=True)
            self.stretched[label] = dots(seen, [], [])
            dots(real, *X_unseen[y_unseen == label].T, markersize=5, alpha=0.35, mew=0)
            dots(real, *X[y == label].T, label=name)
        plots.dots(real, [], [], color=plots.GREY, ms=5, alpha=0.5, label="Unseen bird")
        self.seen_street, self.real_street = StreetArtist(seen), StreetArtist(real)
        self.wrong = artists.marks(real, "x", color=plots.ORANGE, ms=8, mew=2, label="Unseen and wrong")
        artists.legend(figure)

    def draw(self, record: Record) -> None:
        X, y, X_unseen, _ = flock()
        zoom = record.stretch / (HALF * record.stretch).max()  # Both axes alike, until the birds fit.
        for label, dots in self.stretched.items():
            dots.set_data(*((X[y == label] - MIDDLE) * zoom).T)
        w, b = record.street
        self.seen_street.set(Street(w / zoom, b + w @ MIDDLE))
        self.real_street.set(record.street)
        self.wrong.set_data(*X_unseen[record.wrong].T)


def readout(record: Record) -> Readout:
    deviations = flock().X.std(axis=0)
    depth, mass = deviations * record.stretch
    sway = np.abs(record.street.w) * deviations  # How far one standard deviation of each moves the score.
    share = sway[1] / sway.sum()
    if record.standardise:
        message = "Each feature is divided by its own spread, so the unit cancels. Any unit gives this line."
    elif share > 0.8:
        message = (
            "Mass is written in such large numbers that a step in depth hardly counts as distance. "
            "The line all but ignores the bill."
        )
    elif share < 0.2:
        message = (
            "Mass is written in such small numbers that using it would take a huge weight, which ½‖w‖² "
            "makes too dear. The line all but ignores the mass."
        )
    else:
        message = "In these units both features have a say. That is luck: nothing made us choose them."
    numbers = {
        "Spread of depth": f"{depth:.2f}",
        "Spread of mass": f"{mass:,.0f}" if mass > 100 else f"{mass:#.3g}",
        "Mass's share of the score": f"{number(100 * share, 0)}%",
        "Unseen errors": f"{record.wrong.sum()} of {len(record.wrong)}",
    }
    return Readout(numbers, message)


SPEC = Spec(
    name="feature_scale",
    instruction="Change the unit of mass, from tonnes to grams. The birds stay the same, and so does C = 1.",
    alt="Left: twenty penguins and their street, drawn to scale in the chosen units. Right: the same street "
    "in millimetres and kilograms, with crosses on the unseen birds that it gets wrong.",
    controls={"units": Ladder("1 kg is written as", 20, UNITS), "standardise": Switch("Standardise", False)},
    presets={
        "Tonnes": {"units": 0.001},
        "Kilograms": {"units": 1},
        "Grams": {"units": 1000},
        "Standardised": {"units": 1000, "standardise": True},
    },
    compute=compute,
    view=View,
    readout=readout,
)
