from functools import cache

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from mlcourse import labs
from mlcourse.labs.svm import feature_scale, soft_margin, widest_street
from tests.labs.probe import click, drag, message, numbers, record, set_controls, view


@cache
def built(name):
    return labs.LABS[name]()


def opened(name):
    built(name).reset()
    return built(name)


@pytest.fixture
def street():
    return opened("widest_street")


@pytest.fixture
def soft():
    return opened("soft_margin")


@pytest.fixture
def scale():
    return opened("feature_scale")


def theta(street):
    return np.append(*street)


def libsvm(X, y, C):
    model = SVC(kernel="linear", C=C, tol=1e-7).fit(X, y)
    return np.append(model.coef_, model.intercept_)


def drawn(line):
    points = line.get_xydata()
    return points[~np.isnan(points).any(axis=1)]


def assert_draws(artist, w, b):
    assert_allclose(drawn(artist.centre) @ w + b, 0, atol=1e-8)
    assert_allclose(drawn(artist.kerbs) @ w + b, [-1, -1, 1, 1])
    assert_allclose(artist.band.get_xy()[:4] @ w + b, [-1, -1, 1, 1])


def test_the_widest_street_is_libsvms_and_rings_its_support_vectors(street):
    found = record(street)
    assert_allclose(theta(found.shown), libsvm(found.X, found.y, 1e4), atol=1e-4)
    assert_draws(view(street).street, *found.shown)
    assert_allclose(drawn(view(street).rings), [[3, 2.5], [6, 4.5], [6, 2]])
    street.choose("Support vectors only")
    assert_allclose(theta(record(street).shown), theta(found.shown))


def test_two_points_give_the_answer_found_by_hand_and_a_cosine(street):
    street.choose("Two points")
    assert_draws(view(street).street, [-0.5, 0.5], 0)
    assert numbers(street)["Width 2/‖w‖"] == "2.83"
    turns, shares = view(street).widths.get_data()
    assert_allclose(shares, 100 * np.cos(np.radians(turns)), atol=1e-6)


def test_turning_narrows_the_street_and_lengthens_w_until_no_line_is_left(street):
    widest = record(street).shown
    for side in (-1, 1):
        streets = [record(set_controls(street, turn=side * turn)).shown for turn in (0, 1, 10, 20)]
        assert np.all(np.diff([turned.width for turned in streets]) < 0)
    street.choose("Turned")
    turned = record(street)
    assert turned.shown.w @ widest.w * turned.shown.width * widest.width / 4 == pytest.approx(
        np.cos(np.pi / 9)
    )
    margins = turned.shown.margins(turned.X, turned.y)
    assert_allclose([margins[turned.y == label].min() for label in (-1, 1)], 1)
    arrow = view(street).normal.get_xy()
    assert np.ptp(arrow @ turned.shown.w) == pytest.approx(turned.shown.w @ turned.shown.w)
    click(street, (70, 50), panel=1)
    assert street.controls["turn"].value == 70 and not view(street).street.band.get_visible()
    assert "No line that runs this way" in message(street)


def test_only_a_point_that_reaches_its_kerb_moves_the_street(street):
    before = record(street).shown
    drag(street, (2.5, 3.6), (0.3, 3.3))
    click(street, (8, 0.6))
    assert len(record(street).y) == 16 and [0.3, 3.3] in record(street).X.tolist()
    assert_allclose(theta(record(street).shown), theta(before))
    drag(street, (0.3, 3.3), (5, 3))
    assert record(street).shown.width < 0.7 * before.width and [5, 3] in drawn(view(street).rings).tolist()
    street.reset()
    click(street, (6, 2))
    assert record(street).shown.width > 1.1 * before.width


def test_overlap_is_shown_with_a_point_in_both_hulls(street):
    drag(street, (4, 4.4), (7.2, 1.4))
    assert "no answer" in message(street)
    street.choose("No street")
    assert "no answer" in message(street) and not view(street).street.band.get_visible()
    cross = np.append(drawn(view(street).common_point), 1)
    for hull in view(street).hulls:
        corners = drawn(hull)[:-1]
        corners = np.c_[corners, np.ones(len(corners))].T
        weights = np.linalg.lstsq(corners, cross)[0]
        assert_allclose(corners @ weights, cross)
        assert weights.min() > 0


def test_a_shared_place_one_class_and_no_points_are_explained(street):
    street.choose("Two points")
    drag(street, (2, 4), (4.01, 2.01))
    assert "share one place" in message(street)
    street.choose("Two points")
    click(street, (2, 4))
    assert message(street).endswith("add Class +1.")
    click(street, (4, 2))
    assert message(street).endswith("add Class −1 and Class +1.")
    click(street, (1, 1))
    click(set_controls(street, adding="Class −1"), (5, 1))
    assert_allclose(theta(record(street).shown), [-0.5, 0, 1.5], atol=1e-8)


@pytest.mark.parametrize("spacing", [0.05, 1.45])
def test_points_in_line_or_crowded_together_get_a_street_or_a_proof(spacing):
    rng, verdicts = np.random.default_rng(0), set()
    for _ in range(60):
        X = (0.1 + spacing * rng.integers(4, size=(5, 2))).round(2)
        found = widest_street.compute(tuple(np.c_[X, [-1, -1, 1, 1, 1]]), 0, "Class +1")
        verdicts.add(found.shown is None)
        if found.shown is None:
            assert found.common_point is not None
        else:
            assert found.widths.max() == pytest.approx(found.shown.width)
            assert_allclose(theta(found.shown), theta(found.widest), atol=1e-5)
    assert verdicts == {True, False}


@cache
def sweep(birds):
    return {C: soft_margin.compute(C, birds) for C in soft_margin.PRICES[:-1]}


def unseen_errors(found):
    return np.sum(np.sign(found.birds.X_unseen @ found.street.w + found.street.b) != found.birds.y_unseen)


@pytest.mark.parametrize("preset", [None, "One bird dictates", "Slack is cheap", "Real overlap"])
def test_the_soft_margin_is_libsvms_and_draws_each_slack(soft, preset):
    soft.choose(preset) if preset else soft.reset()
    (X, y, _, _), (w, b) = record(soft).birds, record(soft).street
    assert_allclose(np.append(w, b), libsvm(X, y, soft.controls["C"].value), rtol=2e-3, atol=2e-3)
    assert_draws(view(soft).street, w, b)
    slack = np.maximum(0, 1 - y * (X @ w + b))
    paying, strokes = slack > 1e-6, drawn(view(soft).slack)
    assert_allclose(strokes[::2], X[paying])
    assert_allclose(strokes[1::2] @ w + b, y[paying])
    assert_allclose(np.hypot(*(strokes[1::2] - strokes[::2]).T), slack[paying] / np.linalg.norm(w))
    assert_allclose(view(soft).on_hinge["Adélie"].get_ydata(), slack[y < 0], atol=1e-12)
    assert numbers(soft)["Total slack"] == f"{slack.sum():.2f}"


@pytest.mark.parametrize("birds", [soft_margin.ODD_BIRD, soft_margin.WRONG_LABEL, soft_margin.OVERLAP])
def test_dearer_slack_means_less_of_it_a_narrower_street_and_fewer_support_vectors(birds):
    fits = sweep(birds).values()
    figures = [(fit.street.width, fit.slack.sum(), np.sum(fit.margins < 1 + 1e-6)) for fit in fits]
    assert np.all(np.diff(figures, axis=0) < 1e-6) and np.all(np.less(figures[-1], figures[0]))
    assert all(abs(fit.margins).min() > 1e-6 and fit.margins.min() > -3.5 for fit in fits)


def test_the_odd_gentoo_gets_its_way_at_10_and_the_margin_is_hard_from_30(soft):
    fits, hard = sweep(soft_margin.ODD_BIRD), soft_margin.compute(np.inf, soft_margin.ODD_BIRD)
    assert [C for C, fit in fits.items() if fit.margins[-1] > 0] == [10, 30, 100]
    assert [C for C, fit in fits.items() if np.allclose(theta(fit.street), theta(hard.street))] == [30, 100]
    soft.choose("One bird dictates")
    assert numbers(soft)["Width"] == "0.43 mm" and "hard margin" in message(soft)
    soft.choose("Slack is cheap")
    assert np.mean(record(soft).slack > 0.001) > 0.5 and "most of the flock" in message(soft)


def test_the_message_counts_who_pays_and_who_is_misclassified():
    fits = sweep(soft_margin.ODD_BIRD)
    for C, words in {
        0.01: "10 birds use it. 2 are",
        1: "2 birds use it. One is",
        10: "uses it. No bird is",
    }.items():
        assert f"{words} misclassified" in soft_margin.readout(fits[C]).message


def test_a_wrong_label_never_gets_its_way_and_leaves_no_hard_margin(soft):
    fits = sweep(soft_margin.WRONG_LABEL)
    assert all(fit.margins[-1] < 0 for fit in fits.values())
    settled = [C for C, fit in fits.items() if np.allclose(theta(fit.street), theta(fits[100].street))]
    assert settled == [1, 3, 10, 30, 100]
    soft.choose("No hard margin")
    assert "no answer" in message(soft) and not view(soft).street.band.get_visible()
    assert len(drawn(view(soft).slack)) == len(drawn(view(soft).rings)) == 0


def test_with_real_overlap_neither_end_of_c_is_best_on_unseen_birds():
    fits = sweep(soft_margin.OVERLAP)
    assert np.sum(fits[100].margins < 0) == min(np.sum(fit.margins < 0) for fit in fits.values())
    assert unseen_errors(fits[0.01]) == 0 < min(unseen_errors(fits[0.001]), unseen_errors(fits[100]))


@pytest.mark.parametrize(
    ("preset", "errors", "words"),
    [("Tonnes", 6, "ignores the mass"), ("Kilograms", 0, "both features"), ("Grams", 14, "ignores the bill")],
)
def test_the_unit_of_mass_changes_the_answer(scale, preset, errors, words):
    scale.choose(preset)
    X, y, X_unseen, y_unseen = feature_scale.flock()
    stretch, (w, b) = np.array([1, scale.controls["units"].value]), record(scale).street
    centred = (X - X.mean(axis=0)) * stretch
    theirs = SVC(kernel="linear", C=1, tol=1e-7).fit(centred, y)
    assert_allclose(X @ w + b, theirs.decision_function(centred), atol=0.01)
    assert_draws(view(scale).real_street, w, b)
    assert_allclose(drawn(view(scale).wrong), X_unseen[y_unseen * (X_unseen @ w + b) < 0])
    assert len(drawn(view(scale).wrong)) == errors and words in message(scale)


def test_the_left_panel_is_drawn_to_scale(scale):
    X, y, _, _ = feature_scale.flock()
    gentoos, (w, b) = drawn(view(scale).stretched[1]), record(scale).street
    zoom = gentoos.std(axis=0) / (X[y > 0] * [1, 20]).std(axis=0)
    assert zoom[0] == pytest.approx(zoom[1])
    *w_seen, b_seen = np.linalg.lstsq(np.c_[gentoos, np.ones(10)], X[y > 0] @ w + b)[0]
    assert_draws(view(scale).seen_street, w_seen, b_seen)


def test_standardising_gives_one_answer_in_every_unit(scale):
    X, y, _, _ = feature_scale.flock()
    Z = StandardScaler().fit_transform(X)
    scores = np.c_[Z, np.ones(len(Z))] @ libsvm(Z, y, 1)
    scale.choose("Standardised")
    for units in (0.001, 1, 1000):
        w, b = record(set_controls(scale, units=units)).street
        assert_allclose(X @ w + b, scores, atol=1e-4)
        assert numbers(scale)["Unseen errors"] == "0 of 188"
