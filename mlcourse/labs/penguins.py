"""The penguins that labs in several chapters share."""

from functools import cache

import pandas as pd
from sklearn.model_selection import train_test_split

from mlcourse import datasets
from mlcourse.arrays import Array


def piles() -> tuple[pd.DataFrame, pd.DataFrame]:
    """The training pile as the chapters deal it, and all the birds outside the test pile."""
    rest, _ = train_test_split(datasets.penguins(), test_size=0.2, random_state=0)
    return train_test_split(rest, test_size=0.25, random_state=0)[0], rest


@cache
def flippers_and_masses(samples: int) -> tuple[Array, Array]:
    """Flipper length in cm and body mass in kg."""
    birds = datasets.penguins().sample(samples, random_state=3)
    return birds["flipper_length_mm"].to_numpy() / 10, birds["body_mass_g"].to_numpy() / 1000
