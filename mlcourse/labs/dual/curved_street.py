"""A panel that shows a kernel SVM among its samples."""

import numpy as np
from matplotlib.axes import Axes

from mlcourse import plots
from mlcourse.arrays import Array
from mlcourse.labs import artists
from mlcourse.models.svm import SVC

MESH = 100


class CurvedStreet:
    """Without `margins`, the support vectors are not ringed either."""

    def __init__(self, ax: Axes, across: float, up: float, title: str, *, margins: bool) -> None:
        ax.set(xlim=(-across, across), ylim=(-up, up), aspect="equal", xlabel="x₁", ylabel="x₂", title=title)
        self.mesh = plots.grid(ax, MESH)[2]
        self.regions = artists.Regions(ax, margins=margins)
        self.samples = artists.TwoClasses(ax, markersize=7)
        self.support = artists.halos(ax, markersize=11, mew=1, visible=margins)
        self.support.set_label("Support vector" if margins else "_hidden")

    def set(self, X: Array, y: Array, model: SVC | None) -> None:
        """With no model, only the samples are drawn."""
        self.samples.set(X, y)
        self.regions.set(None if model is None else model.decision_function(self.mesh).reshape(MESH, MESH))
        self.support.set_data(*(np.empty((0, 2)) if model is None else model.support_vectors_).T)
