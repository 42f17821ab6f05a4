"""The package behind the course: the formula on the page is the code that runs."""

from mlcourse import kernels, losses, solvers
from mlcourse.features import polynomial_features
from mlcourse.models.gradient_descent import GDClassifier, GDRegressor
from mlcourse.models.logistic import LogisticRegression
from mlcourse.models.perceptron import Perceptron
from mlcourse.models.regression import LinearRegression, Ridge
from mlcourse.models.svm import SVC
from mlcourse.objective import Objective
from mlcourse.own_data.comparison import compare
from mlcourse.own_data.tables import read_table
from mlcourse.solvers.separability import separability

__all__ = [
    "SVC",
    "GDClassifier",
    "GDRegressor",
    "LinearRegression",
    "LogisticRegression",
    "Objective",
    "Perceptron",
    "Ridge",
    "compare",
    "kernels",
    "losses",
    "polynomial_features",
    "read_table",
    "separability",
    "solvers",
]
