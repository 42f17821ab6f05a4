"""The answers that the notebooks hold, as Python objects."""

from functools import cache
from pathlib import Path

import nbformat
import numpy as np

ROOT = Path(__file__).parents[2] / "notebooks"
SOLUTIONS = sorted(ROOT.glob("solutions/*.ipynb"))


@cache
def read(path):
    return nbformat.read(path, as_version=4)


def released(path):
    return ROOT / "exercises" / path.name


def by_id(path):
    return {cell.metadata.nbgrader.grade_id: cell for cell in read(path).cells if "nbgrader" in cell.metadata}


def run_cells(path, *ids):
    """Run the set-up cell and these others in a fresh namespace."""
    namespace, cells = {}, by_id(path)
    with np.printoptions():
        for name in ["setup", *ids]:
            exec(cells[name].source, namespace)
    return namespace


def notebook_of(exercise):
    return next(path for path in SOLUTIONS if int(path.name[:2]) == exercise.chapter)


def answer(exercise, path):
    """It sees only the set-up, its own cell and the answers that it declares that it uses."""
    return run_cells(path, *(f"{name}-answer" for name in [*exercise.uses, exercise.name]))[exercise.name]
