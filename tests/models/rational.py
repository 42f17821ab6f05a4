"""Least squares with no rounding: the truth for the tests and for the accuracy benchmark."""

from fractions import Fraction

import numpy as np


def exact(X, y, alpha):
    """(b, w) in rational arithmetic. As the penalty vanishes, ridge tends to the solution of least norm."""
    A = np.vectorize(Fraction)(np.c_[np.ones(len(X)), X, y].astype(object))
    system = (A.T @ A)[:-1]
    for i in range(len(system)):
        system[i, i] += (Fraction(alpha) or Fraction(1, 10**500)) * (i > 0)
    for i in range(len(system)):
        row = system[i] / system[i, i]
        system -= np.outer(system[:, i], row)
        system[i] = row
    return system[:, -1].astype(float)
