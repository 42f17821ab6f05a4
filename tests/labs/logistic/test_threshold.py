import numpy as np
import pytest
from sklearn import metrics

from mlcourse import labs
from mlcourse.labs.logistic.threshold import THRESHOLDS, compute, outcomes, patients
from tests.labs.probe import drag, message, numbers, record, set_controls, values, view


@pytest.fixture(scope="module")
def lab():
    return labs.threshold()


@pytest.mark.parametrize("preset", ["Equal costs", "Screening", "Only when sure"])
def test_the_picture_and_the_readout_agree_with_scikit_learn(lab, preset):
    lab.choose(preset)
    p, y = patients()
    flagged = p > lab.controls["threshold"].value
    tn, fp, fn, tp = metrics.confusion_matrix(y, flagged).ravel()
    labels = [text.get_text() for text in view(lab).counts]
    assert labels == [f"Cleared: {tn}", f"False alarms: {fp}", f"Missed: {fn}", f"Caught: {tp}"]
    assert list(view(lab).wrong.get_xdata()) == list(p[flagged != y])
    assert numbers(lab)["Precision"] == f"{metrics.precision_score(y, flagged):.0%}"
    assert numbers(lab)["Recall"] == f"{metrics.recall_score(y, flagged):.0%}"
    assert view(lab).cost_now.get_ydata()[0] == fp + lab.controls["miss_cost"].value * fn


def test_screening_is_less_accurate_and_cheaper(lab):
    lab.reset()
    assert (numbers(lab)["Accuracy"], record(lab).cost) == ("91.0%", 130)
    lab.choose("Screening")
    assert (numbers(lab)["Accuracy"], record(lab).cost) == ("74.5%", 59)


def test_the_last_cancer_takes_many_false_alarms():
    _, false_alarms, missed, _ = outcomes(THRESHOLDS)
    assert (np.diff(missed) >= 0).all()
    assert false_alarms[missed == 0].min() > false_alarms[missed == 1].min() + 30


def test_the_cheapest_threshold_moves_left_as_misses_grow_dearer(lab):
    cheapest = [THRESHOLDS[compute(0.5, cost).costs.argmin()] for cost in values(lab.controls["miss_cost"])]
    assert (np.diff(cheapest) <= 0).all() and cheapest[-1] < cheapest[0] / 2


def test_flagging_nobody_or_everybody_is_explained(lab):
    lab.choose("Flag nobody")
    assert numbers(lab)["Precision"] == "undefined" and numbers(lab)["Accuracy"] == "62.5%"
    assert "Nobody" in message(lab)
    set_controls(lab, threshold=0.0)
    assert numbers(lab)["Recall"] == "100%" and "Everybody" in message(lab)


@pytest.mark.parametrize(("panel", "height"), [(0, 0.5), (1, 0.5), (2, 100)])
def test_the_threshold_follows_a_drag_in_any_panel(lab, panel, height):
    lab.reset()
    drag(lab, (0.5, height), (0.27, height), panel)
    assert list(view(lab).cut.get_xdata()) == [0.27, 0.27]
