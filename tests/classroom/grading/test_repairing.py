import pytest

from mlcourse.classroom.grading.assignment import grade_id
from mlcourse.classroom.grading.reading import read_cells
from mlcourse.classroom.grading.repairing import repair


@pytest.fixture
def work(short_course):
    return short_course.blank().solve()


@pytest.fixture
def mend(assignment):
    def mended(work):
        notebook, notes = repair(read_cells(work.content(), assignment, "a.ipynb"), assignment)
        return [(grade_id(cell), cell.cell_type, cell.source) for cell in notebook.cells], notes

    return mended


def cut(work):
    head, tail = work["mse-answer"]["source"].rsplit("\n", 1)
    work.answer(mse=head).duplicate("mse-answer", tail)


def stub_last(work):
    work.duplicate(
        "mse-answer", "def mse(X, y, w, b):\n    # YOUR CODE HERE\n    raise NotImplementedError()"
    )


CHANGES = {
    "stripped": (lambda work: work.strip(), ""),
    "reversed": (lambda work: work.cells.reverse(), ""),
    "stripped and reversed": (lambda work: work.strip().cells.reverse(), ""),
    "retyped answer": (lambda work: work["mse-answer"].update(cell_type="raw"), ""),
    "retyped test": (lambda work: work["mse"].update(cell_type="markdown"), ""),
    "split": (cut, ""),
    "deleted": (lambda work: work.delete("setup", "mse", "mse-task"), "repaired missing cells: setup, mse"),
    "edited test": (lambda work: work["mse"].update(source="pass"), "repaired edited cells: mse"),
    "stub pasted below": (stub_last, "repaired duplicated cells: mse-answer"),
}


@pytest.mark.parametrize("name", CHANGES)
def test_a_changed_notebook_is_mended_into_the_clean_one(name, work, mend):
    clean, notes = mend(work)
    assert notes == [] and "HIDDEN TESTS" in dict((cell[0], cell[2]) for cell in clean)["mse"]
    change, note = CHANGES[name]
    change(work)
    assert mend(work) == (clean, [note] * bool(note))


def test_a_helper_runs_after_a_deleted_setup_and_nothing_is_installed(work, mend):
    work.add("setup", "%pip install torch\nONE = np.ones(1)").delete("setup")
    code = [cell for cell in mend(work)[0] if cell[1] == "code"]
    assert code[0][0] == "setup" and code[1][2].startswith("pass  #") and code[1][2].endswith("np.ones(1)")


def test_a_derivation_is_found_with_no_metadata(work, mend):
    work["derivation"]["source"] = "My proof."
    assert ("derivation", "markdown", "My proof.") in mend(work.strip())[0]


def test_the_published_solutions_are_noticed(short_course, mend):
    assert mend(short_course.solutions())[1] == ["made from the solutions notebook"]
