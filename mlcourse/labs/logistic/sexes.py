"""Female and male penguins of one species, for the labs that have a single feature."""

from functools import cache

from mlcourse import datasets
from mlcourse.arrays import Array

SEXES = ("Female", "Male")


@cache
def masses_and_sexes(species: str, each: int, seed: int = 0) -> tuple[Array, Array]:
    """Body mass in kg, and 1 for a male. No two birds of one sex share a mass, so none hides another."""
    birds = datasets.penguins()
    birds = birds[birds["species"] == species].drop_duplicates(["sex", "body_mass_g"])
    birds = birds.groupby("sex").sample(each, random_state=seed)
    return birds["body_mass_g"].to_numpy() / 1000, (birds["sex"] == "male").to_numpy(dtype=float)
