"""The package behind the course: the formula on the page is the code that runs."""

from mlcourse import losses, solvers
from mlcourse.features import polynomial_features
from mlcourse.objective import Objective

__all__ = ["Objective", "losses", "polynomial_features", "solvers"]
