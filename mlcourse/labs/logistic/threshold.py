"""One model, many classifiers: the threshold trades misses for false alarms, and their costs choose it."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from matplotlib.figure import Figure
from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from mlcourse import plots
from mlcourse.arrays import Array
from mlcourse.labs import artists
from mlcourse.labs.gestures import Gesture
from mlcourse.labs.spec import Ladder, Readout, Settings, Slider, Spec, number
from mlcourse.models.logistic import LogisticRegression

THRESHOLDS = np.linspace(0, 1, 101)


@cache
def patients() -> tuple[Array, Array]:
    """The chapter's 200 held-out tumours: the model's probability of malignant, and 1 where it is so."""
    tumours = load_breast_cancer()
    X, y = tumours.data[:, :2], 1 - tumours.target
    X_train, X_valid, y_train, y_valid = train_test_split(X, y, test_size=200, random_state=0, stratify=y)
    model = make_pipeline(StandardScaler(), LogisticRegression()).fit(X_train, y_train)
    return model.predict_proba(X_valid)[:, 1], y_valid


def outcomes(thresholds: Array) -> Array:
    """Rows of: cleared, false alarms, missed, caught. A column a threshold."""
    p, y = patients()
    flagged = p > thresholds[:, None]
    return np.array([((y == truth) & (flagged == said)).sum(axis=1) for truth in (0, 1) for said in (0, 1)])


@dataclass(frozen=True)
class Record:
    threshold: float
    miss_cost: float
    counts: Array  # Cleared, false alarms, missed, caught.
    cost: float
    costs: Array  # At each of THRESHOLDS.


def compute(threshold: float, miss_cost: float) -> Record:
    counts = outcomes(np.append(THRESHOLDS, threshold))
    costs = counts[1] + miss_cost * counts[2]
    return Record(threshold, miss_cost, counts[:, -1], float(costs[-1]), costs[:-1])


class View:
    def __init__(self, figure: Figure) -> None:
        p, y = patients()
        axes = figure.subplot_mosaic([["strip", "rates"], ["strip", "cost"]], width_ratios=[3, 2])
        strip, rates, cost = axes.values()
        strip.set(xlim=(-0.03, 1.03), ylim=(-0.45, 1.6), xlabel="The model's probability of malignant")
        strip.set_ylabel("Truth")
        strip.set_yticks([1, 0], ["Benign", "Malignant"], rotation=90, va="center")
        strip.axhline(0.58, color=plots.GREY, linewidth=1)
        # Benign on top, as in a confusion matrix. The scatter in height only keeps the marks apart.
        self.points = np.c_[p, 1 - y + np.random.default_rng(0).uniform(-0.33, 0.25, len(y))]
        plots.classes(strip, self.points, y, markersize=7)
        self.wrong = artists.halos(strip, markersize=11, mew=1)
        self.cut = artists.curve(strip, color=plots.GREEN, linewidth=3)
        box = {"facecolor": "white", "edgecolor": "none", "pad": 1}
        self.counts = [
            strip.text(x, 1.38 - truth, "", ha=side, weight="bold", bbox=box, zorder=6, animated=True)
            for truth in (0, 1)
            for x, side in [(-0.01, "left"), (1.02, "right")]
        ]

        _, false_alarms, missed, caught = outcomes(THRESHOLDS)
        flagged = np.where(caught + false_alarms > 0, caught + false_alarms, np.nan)
        rates.set(xlim=(-0.03, 1.03), ylim=(0, 1.05), ylabel="Share")
        rates.plot(THRESHOLDS, caught / (caught + missed), color=plots.INK, label="Recall")
        rates.plot(THRESHOLDS, caught / flagged, "--", color=plots.PURPLE, label="Precision")
        rates.legend(loc="lower center", ncols=2, handlelength=1.5, borderpad=0, columnspacing=0.8)
        rates.tick_params(labelbottom=False)
        cost.sharex(rates)
        cost.set(yscale="log", ylim=(8, 2000), xlabel="Threshold", ylabel="Total cost")
        cost.set_yticks([10, 100, 1000], ["10", "100", "1000"])
        cost.minorticks_off()
        self.costs = artists.curve(cost)
        self.rate_cut = artists.curve(rates, color=plots.GREEN, linewidth=1.5)
        self.cost_now = artists.marks(cost, color=plots.GREEN)

    def draw(self, record: Record) -> None:
        p, y = patients()
        self.wrong.set_data(*self.points[(p > record.threshold) != y].T)
        self.cut.set_data([record.threshold] * 2, [-1, 2])
        self.rate_cut.set_data([record.threshold] * 2, [0.25, 2])
        names = ["Cleared", "False alarms", "Missed", "Caught"]
        for text, name, count in zip(self.counts, names, record.counts, strict=True):
            text.set_text(f"{name}: {count}")
        self.costs.set_data(THRESHOLDS, record.costs)
        self.cost_now.set_data([record.threshold], [record.cost])


def readout(record: Record) -> Readout:
    cleared, false_alarms, missed, caught = record.counts
    if caught + false_alarms == 0:
        message = "Nobody is flagged, so precision is 0 out of 0: undefined. Every cancer is missed."
    elif cleared + missed == 0:
        message = "Everybody is flagged. Recall is perfect, and the test tells the doctor nothing."
    else:
        message = f"Total cost: {record.miss_cost:g} × {missed} missed + {false_alarms} flagged in vain."
    message += (
        f" With true probabilities the best threshold would be {number(1 / (1 + record.miss_cost))}. "
        f"On these patients {number(THRESHOLDS[record.costs.argmin()])} is cheapest."
    )
    numbers = {
        "Accuracy": f"{(cleared + caught) / record.counts.sum():.1%}",
        "Precision": f"{caught / (caught + false_alarms):.0%}" if caught + false_alarms else "undefined",
        "Recall": f"{caught / (caught + missed):.0%}",
        "Total cost": f"{record.cost:,.0f}",
    }
    return Readout(numbers, message)


def pointer(settings: Settings, gesture: Gesture) -> Settings:
    return {"threshold": round(gesture.now[0], 2)}


SPEC = Spec(
    name="threshold",
    instruction="Drag the green threshold. Every tumour to its right is flagged, and mistakes are ringed.",
    alt="Left: 200 tumours by predicted probability, benign above and malignant below, cut by a threshold "
    "into the four cells of a confusion matrix. Right: precision, recall and total cost at every threshold.",
    controls={
        "threshold": Slider("Threshold", 0.5, 0.0, 1.0, 0.01),
        "miss_cost": Ladder("Cost of a miss", 9, [1, 2, 4, 9, 19]),
    },
    presets={
        "Equal costs": {"miss_cost": 1},
        "Screening": {"threshold": 0.1},
        "Only when sure": {"threshold": 0.9},
        "Flag nobody": {"threshold": 1.0},
    },
    compute=compute,
    view=View,
    readout=readout,
    pointer=pointer,
)
