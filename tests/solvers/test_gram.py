import numpy as np
import pytest
from numpy.testing import assert_allclose

from mlcourse import kernels
from mlcourse.solvers import gram

rng = np.random.default_rng(0)
X = rng.normal(size=(300, 3))


@pytest.mark.parametrize(
    "points", [X, X + 1e8, X + 1e8 * (X[:, :1] > 0)], ids=["plain", "offset", "distant clusters"]
)
def test_every_view_of_the_rbf_matrix_matches_the_formula(points):
    K, whole, V = gram.rbf_gram(points, points, 0.5), kernels.rbf(points, points, 0.5), X[:, :2]
    assert_allclose(K @ V, whole @ V, atol=1e-11)
    assert_allclose(K[7], whole[7], atol=1e-13)
    assert_allclose(K.diagonal(), 1)
    assert_allclose(K.part([4, 2], slice(9)).whole(), whole[[4, 2], :9], atol=1e-13)


def test_the_cache_forgets_the_row_unused_for_longest(monkeypatch):
    monkeypatch.setattr(gram, "CACHED_ENTRIES", len(X))
    computed = []

    def kernel(A, B):
        computed.append(A[0, 0])
        return A @ B.T

    K = gram.Gram(kernel, X, X)
    for i in 0, 1, 0, 2, 0, 1:
        assert_allclose(K[i], X @ X[i])
    assert computed == list(X[[0, 1, 2, 1], 0])
