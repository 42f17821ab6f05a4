"""The small sample of penguins that the regression labs share."""

from functools import cache

from mlcourse import datasets
from mlcourse.arrays import Array


@cache
def flippers_and_masses(samples: int) -> tuple[Array, Array]:
    """Flipper length in cm and body mass in kg."""
    birds = datasets.penguins().sample(samples, random_state=3)
    return birds["flipper_length_mm"].to_numpy() / 10, birds["body_mass_g"].to_numpy() / 1000
