"""Correct digits on awkward columns, ours and scikit-learn's, at defaults: python -m benchmarks.accuracy"""

import warnings
from collections.abc import Iterator

import numpy as np
from sklearn import datasets, linear_model, svm
from sklearn.preprocessing import scale

import mlcourse as ml
from mlcourse.arrays import Array
from tests.models.rational import exact


def digits(relative_error: float) -> str:
    return f"{max(0.0, -np.log10(max(relative_error, 1e-15))):.1f}"


def regressions() -> Iterator[tuple[str, Array, Array]]:
    rng = np.random.default_rng(0)
    plain = rng.normal(size=(100, 5))
    yield "five Gaussian columns", plain, plain.sum(axis=1) + rng.normal(size=100)
    quintic = np.arange(21.0)[:, None] ** np.arange(1, 6)
    yield "NIST's Wampler 1, a quintic", quintic, 1 + quintic.sum(axis=1)
    x = np.linspace(-9, -3, 82)
    yield "degree 10 on [−9, −3]", x[:, None] ** np.arange(1, 11), np.tanh(x + 5)
    years = np.arange(1990.0, 2026)
    yield "a cubic in the year", years[:, None] ** np.arange(1, 4), np.sin(years / 9)
    stamped = np.c_[rng.uniform(1.7e9, 1.8e9, 100), rng.integers(2, size=100)]
    yield "timestamps beside a 0/1 column", stamped, stamped @ [1e-8, 2] + rng.normal(size=100)


def least_squares() -> Iterator[tuple[str, list[float]]]:
    """The error is that of the worst coefficient."""
    for name, X, y in regressions():
        truth = exact(X, y, alpha=0)
        fits = [home.LinearRegression().fit(X, y) for home in (ml, linear_model)]
        errors = [np.abs(np.append(fit.intercept_, fit.coef_) / truth - 1).max() for fit in fits]
        yield f"Least squares: {name}", errors


def classifiers() -> Iterator[tuple[str, list[float]]]:
    """Each change of units leaves the true scores as they are, so a tight fit to tame columns gives them."""
    X, y = datasets.make_moons(300, noise=0.3, random_state=0)
    stamped, far = X * [1e7, 1] + [1.7e9, 0], X + 1e8
    tight = linear_model.LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-14)
    logistic = [home.LogisticRegression(C=np.inf) for home in (ml, linear_model)]
    kernel = [home.SVC(gamma=1) for home in (ml, svm)]
    for name, awkward, tame, reference, models in [
        ("Unpenalised logistic: moons", X, X, tight, logistic),
        ("Unpenalised logistic: one column as timestamps", stamped, scale(stamped), tight, logistic),
        ("RBF SVM: moons", X, X, svm.SVC(gamma=1, tol=1e-9), kernel),
        ("RBF SVM: moons moved by 1e8", far, far - 1e8, svm.SVC(gamma=1, tol=1e-9), kernel),
    ]:
        truth = reference.fit(tame, y).decision_function(tame)
        scores = [model.fit(awkward, y).decision_function(awkward) for model in models]
        yield name, [np.abs(each - truth).max() / np.abs(truth).max() for each in scores]


def main() -> None:
    warnings.filterwarnings("ignore", module="sklearn")  # A peer's trouble shows in its digits.
    print("| Problem | Ours | scikit-learn |\n|---|--:|--:|")
    for name, errors in [*least_squares(), *classifiers()]:
        print("|", " | ".join([name, *map(digits, errors)]), "|")


if __name__ == "__main__":
    main()
