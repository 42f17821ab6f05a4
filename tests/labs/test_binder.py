from dataclasses import replace

import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.figure import Figure
from numpy.testing import assert_allclose

from mlcourse import labs, plots
from mlcourse.labs import artists
from mlcourse.labs.binder.lab import Lab
from mlcourse.labs.gestures import MAX_POINTS, Gesture, edited
from mlcourse.labs.spec import number
from tests.labs import probe


def test_an_error_in_compute_reaches_whoever_set_the_control():
    spec = labs.line_fit()._spec
    lab = Lab(replace(spec, compute=lambda w, b: spec.compute(w, b) if w < 1 else 1 / 0))
    with pytest.raises(ZeroDivisionError):
        lab.controls["w"].value = 1.2


def test_it_stores_a_picture_and_a_fixed_text_and_uses_no_pyplot_figure():
    lab = labs.line_fit()
    data, _ = lab._repr_mimebundle_()
    assert data["image/png"] == lab.png and "0x" not in data["text/plain"]
    assert "application/vnd.jupyter.widget-view+json" in data and plt.get_fignums() == []


def test_an_unknown_preset_lists_the_real_ones():
    with pytest.raises(ValueError, match="Best line"):
        labs.line_fit("best")


def test_the_step_slider_follows_the_end_of_the_run_but_keeps_a_chosen_step():
    lab = probe.set_controls(labs.first_descent(), learning_rate=2.5)
    step = lab.controls["step"]
    assert step.value == step.max < 40
    assert probe.set_controls(lab, learning_rate=0.1).controls["step"].value == 40
    assert probe.set_controls(lab, step=5, learning_rate=0.2).controls["step"].value == 5


def test_a_drag_keeps_hold_of_its_point_and_a_repeated_gesture_counts_once():
    lab = labs.outlier()
    held = probe.gesture(probe.fraction(lab, 0, (23, 0.6)), None, True) | {"finished": False}
    for place in [(21, 2), (17, 8)]:
        lab._screen.gestures = [held | {"now": probe.fraction(lab, 0, place)}]
        assert_allclose(probe.record(lab).points[-1], place)
    first, second = (
        probe.gesture(at, at, False) for at in (probe.fraction(lab, 0, (x, 8)) for x in (20, 22))
    )
    lab._screen.gestures = [first]
    lab._screen.gestures = [first, second]
    assert len(probe.record(lab).points) == 17


def test_a_drag_off_the_panel_stops_at_its_edge():
    lab = labs.outlier()
    probe.drag(lab, (17.4, 3.4), (5, 50))
    assert [16.5, 9] in probe.record(lab).points.round(6).tolist()


def test_clicks_stop_adding_points_at_the_limit():
    click, full = Gesture(0, (9, 9), (9, 9), True, (50, 50)), ((0.0, 0.0, 1.0),) * MAX_POINTS
    assert edited(full, click, -1) == full and edited((), click, -1) == ((9, 9, -1),)


def test_regions_trace_the_level_curves_of_a_score():
    ax = Figure().subplots(subplot_kw={"xlim": (-3, 3), "ylim": (-2, 2)})
    regions = artists.Regions(ax, margins=True)
    x1, x2, _ = plots.grid(ax, 80)
    regions.set(x1**2 + x2**2 - 2)
    assert np.nanmax(abs(np.hypot(*regions.boundary.get_data()) - np.sqrt(2))) < 0.01
    regions.set_line([1, 2], -1)
    assert set(np.round(regions.margins.get_xydata() @ [1, 2] - 1, 9)) >= {-1, 1}
    assert [tint.get_path().contains_point((2, 1)) for tint in regions.tints] == [False, True]
    regions.set(None)
    assert np.isnan(regions.boundary.get_xydata()).all()


@pytest.mark.parametrize(
    ("value", "text"), [(-0.001, "0.00"), (-1.5, "−1.50"), (2.5e7, "2.5e7"), (3e12, "3.0e12"), (np.inf, "∞")]
)
def test_numbers_for_a_readout(value, text):
    assert number(value) == text
