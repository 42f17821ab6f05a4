import numpy as np
import pytest
from matplotlib.figure import Figure
from numpy.testing import assert_allclose

from mlcourse import plots


@pytest.fixture
def ax():
    return Figure().subplots(subplot_kw={"xlim": (-3, 3), "ylim": (-2, 2)})


def test_classes_differ_in_marker_as_well_as_colour(ax):
    a, b = plots.classes(ax, [[0, 1], [2, 3], [4, 5]], ["b", "a", "b"], ms=4)
    assert (a.get_label(), b.get_xydata().tolist()) == ("a", [[0, 1], [4, 5]])
    assert a.get_marker() != b.get_marker() and a.get_color() != b.get_color()
    with pytest.raises(ValueError, match="6 classes"):
        plots.classes(ax, np.zeros((6, 2)), range(6))


@pytest.mark.parametrize("w", [(1, 2), (1, 0), (0, -1), (50, 1e-9)])
def test_a_hyperplane_lies_where_the_score_is_zero_and_keeps_the_view(ax, w):
    ends = plots.hyperplane(ax, w, 0.5).get_xydata()
    assert_allclose(ends @ w + 0.5, [0, 0], atol=1e-12)
    assert (ax.get_xlim(), ax.get_ylim()) == ((-3, 3), (-2, 2))


def test_zero_weights_draw_no_line(ax):
    assert plots.hyperplane(ax, (0, 0), 1).get_xydata().size == 0


def test_regions_and_surfaces_follow_their_function(ax):
    (boundary,) = plots.regions(ax, lambda points: points @ [1, 2] - 1, margins=True).get_paths()
    assert_allclose(boundary.vertices @ [1, 2], 1)
    (ring,) = plots.surface(ax, lambda point: point[0] ** 2 + 4 * point[1] ** 2, levels=[4]).get_paths()
    assert_allclose(ring.vertices**2 @ [1, 4], 4, atol=0.02)
