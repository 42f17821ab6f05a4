"""Chapter 7 keeps its promise: change two lines, and it runs on a file of your own."""

import re

import matplotlib.pyplot as plt
import nbformat
import numpy as np
import pandas as pd
import pytest

from mlcourse.classroom.shipped import chapter_notebook

ON_MADE_UP_DATA = ("## 7.3", "## 7.4", "### Lab", "## Going further")


def run_chapter(path, target):
    names, is_skipped = {}, False
    for cell in nbformat.read(chapter_notebook(7), as_version=4).cells:
        if cell.source.startswith(("## ", "### Lab")):
            is_skipped = cell.source.startswith(ON_MADE_UP_DATA)
        if cell.cell_type == "code" and not is_skipped:
            source = cell.source.replace("plt.show()", "plt.gcf().canvas.draw(); plt.close()")
            source = source.replace("path = example", f"path = {str(path)!r}")
            exec(source.replace('target = "sex"', f"target = {target!r}"), names)
    names["scratch"].cleanup()


@pytest.mark.parametrize(
    ("target", "low", "high"),
    [("passed", 0.9, 1), ("等级", 0.8, 1), ("dose", 0.5e-4, 2e-4)],
    ids=["labels in mixed case", "three fractions as classes", "a tiny quantity"],
)
def test_it_reaches_a_true_score(target, low, high, tmp_path, capsys):
    rng = np.random.default_rng(0)
    x = rng.normal(size=120)
    answers = {
        "passed": np.where(x > 0, rng.choice(["Yes", "yes"], 120), rng.choice(["No", "no"], 120)),
        "等级": 0.5 + 0.5 * np.digitize(x, [-0.5, 0.5]),
        "dose": 1e-3 * x + 1e-4 * rng.normal(size=120),
    }
    frame = pd.DataFrame({"时间": x, "Fläche": rng.normal(size=120), target: answers[target]})
    frame.to_csv(path := tmp_path / "mine.csv", sep=";", decimal=",", index=False, encoding="utf-8")
    with plt.rc_context({"backend": "agg"}), np.printoptions():
        run_chapter(path, target)
    printed = capsys.readouterr().out
    assert low <= float(re.search(r"^(?:accuracy|RMSE) of .*: (.+)$", printed, re.M)[1]) <= high
    ours, theirs = re.findall(r"untuned: (.+)", printed)
    assert ours == theirs and "#1 is 时间" in printed and "#2" not in printed
