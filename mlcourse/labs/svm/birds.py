"""The penguins of chapter 4, dealt as the chapter deals them. The test pile is never used."""

from functools import cache
from typing import NamedTuple

import numpy as np

from mlcourse.arrays import Array
from mlcourse.labs.penguins import piles

LOOKS = {"Adélie": 0, "Chinstrap": 1, "Gentoo": 2}


class Birds(NamedTuple):
    """Birds to fit, and others to judge the fit by. Adélie is −1."""

    X: Array
    y: Array
    X_unseen: Array
    y_unseen: Array


@cache
def adelie_against(species: str, columns: tuple[str, str], each: int | None = None) -> Birds:
    """The training pile's birds of the two species, or only its first `each` of either."""
    train, rest = piles()
    seen = train.groupby("species").head(each or len(train))
    arrays = []
    for pile in (seen, rest.drop(seen.index)):
        pair = pile[pile["species"].isin(["Adelie", species])]
        arrays += [pair[list(columns)].to_numpy(float), np.where(pair["species"] == species, 1, -1)]
    return Birds(*arrays)
