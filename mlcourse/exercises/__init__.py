"""Exercises that name your mistake: `check("mse", mse)`, and `progress(1)` for a chapter's points."""

from mlcourse.exercises.catalogue import EXERCISES
from mlcourse.exercises.checker import check, progress

__all__ = ["EXERCISES", "check", "progress"]
