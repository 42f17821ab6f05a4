"""C is the price of slack: cheap slack buys a wide street, and dear slack lets one bird dictate it."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from matplotlib.figure import Figure

from mlcourse import plots
from mlcourse.arrays import Array
from mlcourse.labs import artists
from mlcourse.labs.spec import Choice, Ladder, Readout, Spec, number
from mlcourse.labs.svm.birds import LOOKS, Birds, adelie_against
from mlcourse.labs.svm.street import ASPHALT, ON_THE_KERB, Street, StreetArtist, best_street
from mlcourse.losses import hinge
from mlcourse.solvers.separability import separability

BILL = ("bill_length_mm", "bill_depth_mm")
ODD_BIRD, WRONG_LABEL, OVERLAP = "One odd Gentoo", "One wrong label", "Adélie and Chinstrap"
EXTRA_GENTOO = {ODD_BIRD: (36.0, 15.4), WRONG_LABEL: (38.5, 18.2)}
PRICES = [0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100, np.inf]
FURTHEST = 4  # Larger margins are drawn here.


@cache
def flock(birds: str) -> Birds:
    if birds == OVERLAP:
        return adelie_against("Chinstrap", BILL)
    X, y, *unseen = adelie_against("Gentoo", BILL, 10)
    return Birds(np.vstack([X, EXTRA_GENTOO[birds]]), np.append(y, 1), *unseen)


@dataclass(frozen=True)
class Record:
    birds: Birds
    C: float
    street: Street | None
    margins: Array  # NaN where there is no street.
    slack: Array


def compute(C: float, birds: str) -> Record:
    X, y, _, _ = data = flock(birds)
    street = best_street(X, y, C) if np.isfinite(C) or separability(X, y).separable else None
    margins = np.full(len(y), np.nan) if street is None else street.margins(X, y)
    return Record(data, C, street, margins, hinge.value(y, y * margins))


class View:
    def __init__(self, figure: Figure, birds: str) -> None:
        plane, loss = figure.subplots(1, 2, width_ratios=[2, 1])
        plane.set(xlim=(32.5, 56.5), ylim=(10.8, 23.2), aspect="equal", title="Who needs slack?")
        plane.set(xlabel="Bill length (mm)", ylabel="Bill depth (mm)", yticks=range(12, 23, 2))
        self.labels = {"Adélie": -1, "Chinstrap" if birds == OVERLAP else "Gentoo": 1}
        self.on_plane, self.on_hinge = (
            {name: plots.dots(ax, [], [], LOOKS[name], label=name, animated=True) for name in self.labels}
            for ax in (plane, loss)
        )
        self.street = StreetArtist(plane)
        self.slack = artists.curve(
            plane, color=plots.PURPLE, lw=2.5, zorder=2.5, label="Way back to own kerb"
        )
        self.rings = artists.halos(plane, markersize=14, mew=1.1, label="Support vector")

        loss.set(xlim=(-3.5, FURTHEST + 0.7), ylim=(-0.2, 4.5), title="What each bird pays")
        loss.set(xlabel="Functional margin y f(x)", ylabel="Slack ξ", yticks=range(5))
        loss.set_xticks([-3, -1, 0, 1, FURTHEST], ["−3", "−1", "0", "1", f"≥ {FURTHEST}"])
        loss.axvspan(-1, 1, color=ASPHALT, linewidth=0)
        loss.axvline(0, color=plots.INK)
        loss.axvline(1, color=plots.INK, linewidth=1.2, linestyle="--")
        loss.plot([-4, 1, 5], [5, 0, 0], color=plots.GREY, linewidth=1.5)
        self.payments = artists.curve(loss, color=plots.PURPLE, linewidth=2.5, solid_capstyle="butt")
        artists.legend(figure)

    def draw(self, record: Record) -> None:
        X, y, _, _ = record.birds
        paying = record.slack > ON_THE_KERB
        self.street.set(record.street)
        kerbs = X if record.street is None else record.street.moved_to(X, y)
        artists.set_segments(self.slack, X[paying], kerbs[paying])
        self.rings.set_data(*X[record.margins < 1 + ON_THE_KERB].T)
        tops = np.c_[np.minimum(record.margins, FURTHEST), record.slack]
        artists.set_segments(self.payments, tops[paying] * [1, 0], tops[paying])
        for name, label in self.labels.items():
            self.on_plane[name].set_data(*X[y == label].T)
            self.on_hinge[name].set_data(*tops[y == label].T)


def readout(record: Record) -> Readout:
    if record.street is None:
        return Readout(
            {"Width": "no street"},
            "C = ∞ forbids all slack, but no line separates these birds, so the hard margin has no answer. "
            "Any finite C has one.",
        )
    _, y, X_unseen, y_unseen = record.birds
    paying, wrong = (record.slack > ON_THE_KERB).sum(), (record.margins <= 0).sum()
    numbers = {
        "Width": f"{number(record.street.width)} mm",
        "Total slack": number(record.slack.sum()),
        "Support vectors": f"{(record.margins < 1 + ON_THE_KERB).sum()}",
        "Training errors": f"{wrong} of {len(y)}",
        "Unseen errors": f"{(record.street.margins(X_unseen, y_unseen) <= 0).sum()} of {len(y_unseen)}",
    }
    count = f"{paying} birds use it" if paying > 1 else "one bird uses it"
    misclassified = {0: "No bird is", 1: "One is"}.get(int(wrong), f"{wrong} are")
    if paying == 0:
        message = (
            "Slack is so dear that nobody uses any. This is the hard margin, and one odd bird has squeezed "
            "and swung the whole street."
        )
    elif paying > len(y) / 2:
        message = (
            f"Slack is so cheap that {count}. The street swallows most of the flock, and follows the bulk "
            "of each species instead of the gap between them."
        )
    else:
        message = (
            f"Slack costs {record.C:g} a unit, and {count}. {misclassified} misclassified, which takes "
            "ξ > 1. Birds behind their own kerb pay nothing, and have no say."
        )
    return Readout(numbers, message)


SPEC = Spec(
    name="soft_margin",
    instruction="Change the price of slack, and watch the street trade its width against trespassers.",
    alt="Left: penguins' bills and a soft-margin street, with a stroke from each trespasser back to its own "
    "kerb. Right: the same birds on the graph of the hinge loss.",
    controls={
        "C": Ladder("Price of slack C", 0.1, PRICES),
        "birds": Choice("Birds", ODD_BIRD, [ODD_BIRD, WRONG_LABEL, OVERLAP]),
    },
    presets={
        "One bird dictates": {"C": 100},
        "Slack is cheap": {"C": 0.003},
        "No hard margin": {"C": np.inf, "birds": WRONG_LABEL},
        "Real overlap": {"C": 0.1, "birds": OVERLAP},
    },
    scene=["birds"],
    compute=compute,
    view=View,
    readout=readout,
)
