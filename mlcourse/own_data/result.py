"""What a comparison found."""

from collections.abc import Hashable
from dataclasses import dataclass
from html import escape

import numpy as np
import pandas as pd
from sklearn.pipeline import Pipeline

from mlcourse.own_data.candidates import LINEAR
from mlcourse.own_data.preparation import encoded_names


def decimals(size: float) -> int:
    """Three, or as many more as it takes to show three figures of a number of this size."""
    return max(3, 2 - int(np.floor(np.log10(size or 1))))


@dataclass(frozen=True, repr=False, eq=False)
class Comparison:
    """`scores` has a row a model: each measure's mean over the folds, and its standard deviation ("sd").

    `pipelines` are fitted on all the rows, and predict from raw ones. `predictions` holds what each model
    said of each row while that row was held out, and `truth` what it should have said.
    """

    task: str
    features: list[Hashable]
    scores: pd.DataFrame
    pipelines: dict[str, Pipeline]
    predictions: pd.DataFrame
    truth: pd.Series
    notes: list[str]

    @property
    def best(self) -> str:
        """The model with the highest accuracy or the lowest RMSE."""
        first = self.scores.iloc[:, 0].round(12)
        return str(first.idxmax() if self.task == "classification" else first.idxmin())

    @property
    def weights(self) -> pd.DataFrame:
        """Those of ridge or logistic regression, on the prepared columns: a column for each scored class."""
        pipeline = self.pipelines[LINEAR[self.task]]
        w = np.atleast_2d(pipeline[-1].coef_)
        columns = pipeline[-1].classes_[-len(w) :] if self.task == "classification" else [self.truth.name]
        return pd.DataFrame(w.T, index=encoded_names(pipeline), columns=columns)

    def _shown(self, score: float) -> str:
        return f"{score:.{decimals(self.scores.iloc[0, 0])}f}"

    def __repr__(self) -> str:
        return "\n".join([self.scores.to_string(float_format=self._shown), "", *self.notes])

    def _repr_html_(self) -> str:
        notes = "".join(f"<li>{escape(note)}</li>" for note in self.notes)
        table = self.scores.to_html(float_format=self._shown)
        return f'{table}<ul class="tex2jax_ignore mathjax_ignore">{notes.replace("$", "<span>$</span>")}</ul>'
