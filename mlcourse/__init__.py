"""The package behind the course: the formula on the page is the code that runs."""

from mlcourse import kernels, losses, solvers
from mlcourse.features import polynomial_features
from mlcourse.models.svm import SVC
from mlcourse.objective import Objective

__all__ = ["SVC", "Objective", "kernels", "losses", "polynomial_features", "solvers"]
