import pytest
from numpy.testing import assert_array_equal
from sklearn.exceptions import NotFittedError
from tqdm import tqdm

import mlcourse as ml

X, y = [[0, 1], [1, 3], [3, 0], [4, 2]], [0, 0, 1, 1]
every_model = pytest.mark.parametrize(
    "make", [ml.Perceptron, ml.LogisticRegression, ml.GDRegressor, ml.GDClassifier]
)


@every_model
def test_a_bar_shows_only_when_asked_for(make, capsys):
    make().fit(X, y)
    assert capsys.readouterr() == ("", "")
    make(verbose=True).fit(X, y)
    assert "/s]" in capsys.readouterr().err


@every_model
def test_an_interrupt_leaves_the_model_as_it_was(make, monkeypatch):
    def press_control_c(bar, moved):
        if moved:
            raise KeyboardInterrupt

    fresh, fitted = make(verbose=True), make(verbose=True).fit(X, y)
    before = fitted.predict(X)
    monkeypatch.setattr(tqdm, "update", press_control_c)
    for model in fresh, fitted:
        with pytest.raises(KeyboardInterrupt):
            model.fit([[0], [1]], [5, 6])
    assert_array_equal(fitted.predict(X), before)
    with pytest.raises(NotFittedError):
        fresh.predict(X)


def test_a_batch_that_diverges_does_not_spoil_the_stream():
    spoiled, clean = (
        ml.GDRegressor(batch_size=1, momentum=0.5, random_state=0).partial_fit(X, y) for _ in "ab"
    )
    with pytest.raises(ValueError, match="diverged"):
        spoiled.partial_fit([[1e6, 1e6], [1e6, 0]], [0, 1])
    assert_array_equal(spoiled.partial_fit(X, y).coef_, clean.partial_fit(X, y).coef_)
