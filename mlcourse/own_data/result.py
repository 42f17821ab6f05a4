"""What a comparison found."""

from collections.abc import Hashable
from dataclasses import dataclass
from html import escape

import numpy as np
import pandas as pd
from sklearn.pipeline import Pipeline

from mlcourse.own_data.candidates import LINEAR
from mlcourse.own_data.preparation import encoded_names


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

    def __repr__(self) -> str:
        return "\n".join([self.scores.to_string(float_format="{:.3f}".format), "", *self.notes])

    def _repr_html_(self) -> str:
        notes = "".join(f"<li>{escape(note)}</li>" for note in self.notes)
        table = self.scores.to_html(float_format="{:.3f}".format)
        return f'{table}<ul class="tex2jax_ignore mathjax_ignore">{notes.replace("$", "<span>$</span>")}</ul>'
