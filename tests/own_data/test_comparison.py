import pickle

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.impute import SimpleImputer
from sklearn.linear_model import Ridge
from sklearn.model_selection import KFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import mlcourse as ml
from mlcourse.own_data.candidates import KERNEL_ROWS, rows_for
from mlcourse.own_data.targets import prepared_target


def compare(frame, target="y", **options):
    return ml.compare(frame, target, **{"progress": False, "folds": 3} | options)


@pytest.fixture
def messy():
    rng = np.random.default_rng(0)
    x = rng.normal(size=60)
    columns = {
        "id": range(1, 61),
        7: x,
        "remark": [f"seen {at}" for at in range(60)],
        "flag": pd.array(rng.choice([True, False, None], 60), dtype="boolean"),
        "colour": pd.Categorical(rng.choice(["red", "Red", "blue", None], 60)),
        "day": pd.date_range("2024-01-01", periods=60),
        "same": 1,
        "void": np.nan,
        "ratio": np.r_[rng.normal(size=59), np.inf],
        "y": [None, "YES", "odd", *np.where(x[3:] > 0, "yes", "no")],
    }
    return pd.DataFrame(columns).set_axis([5] * 60)


def test_scores_match_scikit_learn_with_every_step_inside_the_folds():
    rng = np.random.default_rng(0)
    X = pd.DataFrame(rng.lognormal(size=(40, 3)))
    y = X.sum(axis=1) + rng.normal(size=40)
    X = X.mask(rng.random(X.shape) < 0.2)
    pipeline = make_pipeline(SimpleImputer(strategy="median"), StandardScaler(), Ridge())
    folds = KFold(3, shuffle=True, random_state=0)
    errors = -cross_val_score(pipeline, X, y, cv=folds, scoring="neg_root_mean_squared_error")
    result = compare(X.assign(y=y))
    assert_allclose(result.scores.loc["ridge", ["RMSE", "RMSE sd"]], [errors.mean(), errors.std(ddof=1)])
    assert_allclose(result.weights["y"], pipeline.fit(X, y)[-1].coef_)


def test_a_messy_table_is_explained_left_alone_and_predicted_from(messy):
    before, result = messy.copy(), compare(messy)
    pd.testing.assert_frame_equal(messy, before)
    assert result.features == [7, "flag", "colour", "day", "ratio"]
    for said in [
        "1 row where",
        "aside 'id'",
        "aside 'remark'",
        "'YES' as 'yes'",
        "'odd' (1 row)",
        "aside 'void'",
    ]:
        assert said in " ".join(result.notes)
    assert result.weights.loc["7", "yes"] > 1 and result.best != "baseline"
    new = pd.DataFrame({7: [3, -3], "flag": None, "colour": ["mauve", None], "day": None, "ratio": np.inf})
    pipeline = pickle.loads(pickle.dumps(result.pipelines["logistic regression"]))
    assert list(pipeline.predict(new)) == ["yes", "no"]
    with pytest.raises(ValueError, match="lack 'day'"):
        pipeline.predict(new.drop(columns="day"))


@pytest.mark.parametrize(
    ("values", "task"),
    [
        ([0, 1] * 9, "classification"),
        ([True, False] * 9, "classification"),
        (list(range(10)) * 9, "classification"),
        ([0] * 60 + [1] * 30 + [2] * 9 + [3, 3, 5], "regression"),
        ([3, 4, 5, 6, 7] * 9, "regression"),
        ([0.5, 1.5, 2.5] * 9, "regression"),
    ],
)
def test_codes_are_told_from_counts(values, task):
    assert prepared_target(pd.Series(values), None, False, [])[1] == task


def test_a_tiny_table_can_be_told_its_task_and_shows_progress(capsys):
    frame = pd.DataFrame({"x": [1.0, 15, 2, 17, 3, 18], "y": [0, 1, 0, 1, 0, 1]})
    assert ml.compare(frame, "y").scores.loc["linear SVM", "accuracy"] == 1
    assert "fit" in capsys.readouterr().err
    assert compare(frame, task="regression").task == "regression"


def test_the_subsample_misses_no_class():
    y = np.r_[np.zeros(50_000), 1]
    rows = rows_for("RBF SVM", y, seed=0)
    assert len(set(rows)) == KERNEL_ROWS and y[rows].sum() == 1


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"target": "Color"}, "Did you mean 'colour'"),
        ({"target": "remark"}, "limit is 30 classes"),
        ({"target": "same"}, "nothing to predict"),
        ({"target": "day"}, "dates"),
        ({"task": "regression"}, "needs numbers"),
        ({"features": ["void"]}, "No feature is left"),
    ],
)
def test_errors_name_the_cause(messy, options, said):
    with pytest.raises(ValueError, match=said):
        compare(messy, **options)


def test_a_new_rows_date_is_read_year_first_or_refused():
    days = pd.date_range("2024-01-01", periods=100)
    model = compare(pd.DataFrame({"day": days, "y": np.arange(100.0)})).pipelines["least squares"]
    spellings = ["2024-03-01", "2024/3/1", days[60], days[60].date(), None, ""]
    assert_allclose(model.predict({"day": spellings}), [60, 60, 60, 60, 49.5, 49.5])
    for day in ("01.03.2024", "01/03/2024", "soon"):
        with pytest.raises(ValueError, match=f"not '{day}'. Write the year first"):
            model.predict({"day": day})


def test_copied_rows_are_noted_but_chance_repeats_are_not():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.normal(size=(40, 3)), columns=["a", "b", "y"]).assign(side=["l", "r"] * 20)
    frame["y"] = frame["y"] > 0

    def repeats(table, **options):
        return [note[:7] for note in compare(table, **options).notes if "repeat" in note]

    assert repeats(frame) == repeats(frame, features=["side"]) == []
    assert repeats(pd.concat([frame, frame[:12]])) == ["12 rows"]


def test_a_tiny_target_keeps_its_figures():
    rng = np.random.default_rng(0)
    result = compare(pd.DataFrame({"x": rng.normal(size=30), "y": 1e-6 * rng.normal(size=30)}))
    printed = repr(result).splitlines()[1].split()[1]
    assert float(printed) == pytest.approx(result.scores.iloc[0, 0], rel=0.01)
    assert printed in result._repr_html_()
