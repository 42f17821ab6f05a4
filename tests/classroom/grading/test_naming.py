import io
import zipfile

import pytest

from mlcourse.classroom.grading import unpacking
from mlcourse.classroom.grading.naming import sort_out
from mlcourse.classroom.grading.students import new_key
from mlcourse.classroom.grading.unpacking import unpack
from mlcourse.classroom.shipped import UsageError

MOODLE = "Li Wei_007_assignsubmission_file"
LAYOUTS = {
    "canvas": (
        [
            "doejo_LATE_12_901_hw_1_2_a.ipynb",
            "doejo_13_902_hw.ipynb",
            "doejo_13_903_hw-1.ipynb",
            "index.html",
        ],
        {("doejo", "12"): 1, ("doejo", "13"): 2},
    ),
    "canvas, no notebook": (["roe_14_905_hw.pdf", "poe_15_text.html"], {("roe", "14"): 1, ("poe", "15"): 1}),
    "moodle folders": (
        [f"{MOODLE}_/a.ipynb", f"{MOODLE}_/.ipynb_checkpoints/a.ipynb", "张三_8_assignsubmission_file/"],
        {("Li Wei", "007"): 1, ("张三", "8"): 0},
    ),
    "moodle prefixes": (
        [f"{MOODLE}_a.ipynb", "Li Wei_9_assignsubmission_file_a.ipynb"],
        {("Li Wei", "007"): 1, ("Li Wei", "9"): 1},
    ),
    "wrappers": (
        ["week 1/all/ann.ipynb", "week 1/all/bo.py", "__MACOSX/week 1/all/._ann.ipynb", ".DS_Store"],
        {("ann", ""): 1, ("bo", ""): 1},
    ),
    "sections": (
        ["A/x_1_5_hw.ipynb", "A/y_2_6_hw.ipynb", f"B/{MOODLE}/a.ipynb"],
        {("x", "1"): 1, ("y", "2"): 1, ("Li Wei", "007"): 1},
    ),
    "plain sections": (
        ["Section A/alice.ipynb", "Section A/bob.ipynb", "Section B/carol.ipynb", "Section B/di.pdf"],
        {("alice", ""): 1, ("bob", ""): 1, ("carol", ""): 1, ("di", ""): 1},
    ),
    "sections by any name": (
        ["all/Tue/ann/hw.ipynb", "all/Tue/bo/hw.ipynb", "all/Wed/cy/hw.ipynb"],
        {("ann", ""): 1, ("bo", ""): 1, ("cy", ""): 1},
    ),
    "sections of one, and a loose file": (
        ["一班/张三.ipynb", "class2/2026001.ipynb", "cy.ipynb"],
        {("张三", ""): 1, ("2026001", ""): 1, ("cy", ""): 1},
    ),
    "namesakes in two sections": (
        ["A/li.ipynb", "A/li (1).ipynb", "A/bo.ipynb", "B/li.ipynb"],
        {("li (A)", ""): 2, ("bo", ""): 1, ("li (B)", ""): 1},
    ),
    "a wrapper in each section": (
        ["A/hw3/li.ipynb", "A/hw3/bo.ipynb", "B/hw3/li.ipynb", "Section C/di.pdf"],
        {("li (A)", ""): 1, ("bo", ""): 1, ("li (B)", ""): 1, ("di", ""): 1},
    ),
    "group work": (["group 1/fit.ipynb", "group 2/ours.ipynb"], {("group 1", ""): 1, ("group 2", ""): 1}),
    "versions are no students": (
        ["ann/draft.ipynb", "ann/hw3_final.ipynb", "Bo Li/bo_a.ipynb", "Bo Li/li_b.ipynb"],
        {("ann", ""): 2, ("Bo Li", ""): 2},
    ),
    "the same files in each folder": (
        ["ann/fit.ipynb", "ann/plots.ipynb", "bo/fit.ipynb", "bo/plots.ipynb"],
        {("ann", ""): 2, ("bo", ""): 2},
    ),
    "one student with two notebooks": (
        ["ann/fit.ipynb", "ann/plots.ipynb", "bo/logistic.ipynb", "cy/hw.ipynb"],
        {("ann", ""): 2, ("bo", ""): 1, ("cy", ""): 1},
    ),
    "plain copies": (
        ["ann.ipynb", "ann (1).ipynb", "ann.html", "s-1.ipynb", "s-2.IPYNB", "j.r.ipynb.json"],
        {("ann", ""): 3, ("s-1", ""): 1, ("s-2", ""): 1, ("j.r", ""): 1},
    ),
    "a folder each": (
        ["ann/hw_1_2_a.ipynb", "bo/deep/hw_1_2_a.ipynb", "cy/"],
        {("ann", ""): 1, ("bo", ""): 1, ("cy", ""): 0},
    ),
    "one folder with a notebook": (["ann/mine.ipynb", "bo/report.pdf"], {("ann", ""): 1, ("bo", ""): 1}),
    "one late folder": (["late/ann/exercises/01_linear_regression.ipynb"], {("ann", ""): 1}),
    "wrapper with numbers": (
        ["ML_2026_1_all/a.ipynb", "ML_2026_1_all/b.ipynb"],
        {("a", ""): 1, ("b", ""): 1},
    ),
    "not canvas": (["hw_1_21_a.ipynb", "hw_1_22_b.ipynb"], {("hw_1_21_a", ""): 1, ("hw_1_22_b", ""): 1}),
    "one late file": (["late/ann.ipynb"], {("ann", ""): 1}),
}


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def found_in(path, content=None):
    if content is not None:
        path.write_bytes(content)
    return {
        (each.name, each.lms_id): [entry for entry, _ in each.files] for each in sort_out(unpack(path))[0]
    }


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_zip_and_its_folder_give_the_same_students(layout, tmp_path):
    names, expected = LAYOUTS[layout]
    from_zip = found_in(tmp_path / "in.zip", zipped(dict.fromkeys(names, b"")))
    with zipfile.ZipFile(tmp_path / "in.zip") as archive:
        archive.extractall(tmp_path / "in")
    for found in (from_zip, found_in(tmp_path / "in")):
        assert {who: len(files) for who, files in found.items()} == expected


def test_late_files_in_sections_find_their_students(tmp_path):
    (tmp_path / "in.zip").write_bytes(
        zipped({"Tue/ann.ipynb": b"", "Wed/cy.ipynb": b"", "Thu/li.ipynb": b""})
    )
    hand_ins, _ = sort_out(unpack(tmp_path / "in.zip"), {"ann", "cy", "li (Tue)", "li (Thu)"})
    assert [each.name for each in hand_ins] == ["ann", "cy", "li (Thu)"]


@pytest.mark.parametrize("encoding", ["utf-8", "gbk"])
@pytest.mark.parametrize(
    "names", [["张三"], ["李伟", "毛然", "欧阳娜娜"]]
)  # In GBK, 毛然 is valid UTF-8 too.
def test_names_are_read_though_the_zip_does_not_state_their_encoding(names, encoding, tmp_path):
    stand_ins = {"QWZ"[n] * len(name.encode(encoding)): name for n, name in enumerate(names)}
    content = zipped({f"{stand_in}.ipynb": b"" for stand_in in stand_ins})
    for stand_in, name in stand_ins.items():
        content = content.replace(stand_in.encode("ascii"), name.encode(encoding))
    assert [name for name, _ in found_in(tmp_path / "in.zip", content)] == names


def test_a_students_own_zip_is_opened_and_a_broken_one_is_their_problem_alone(tmp_path):
    files = {"ann_1_5_all.zip": zipped({"a/hw.ipynb": b"mine"}), "bo_2_6_all.zip": b"PK"}
    found = found_in(tmp_path / "in.zip", zipped(files))
    assert found["ann", "1"][0].content == b"mine" and found["bo", "2"][0].problem.startswith("damaged")


def test_paths_cannot_leave_the_zip(tmp_path):
    files = dict.fromkeys(["../../ann.ipynb", "/bo.ipynb", "C:\\..\\cy.ipynb"], b"")
    assert {name for name, _ in found_in(tmp_path / "in.zip", zipped(files))} == {"ann", "bo", "cy"}


def test_size_limits(tmp_path, monkeypatch):
    monkeypatch.setattr(unpacking, "LARGEST_NOTEBOOK", 100)
    (entry,) = found_in(tmp_path / "in.zip", zipped({"ann.ipynb": b" " * 101}))["ann", ""]
    assert entry.problem.startswith("too large") and entry.content is None
    monkeypatch.setattr(unpacking, "LARGEST_TOTAL", 100)
    with pytest.raises(UsageError, match="unpacks to more than"):
        unpack(tmp_path / "in.zip")


def test_what_is_no_zip_is_refused(tmp_path):
    with pytest.raises(UsageError, match="There is no"):
        unpack(tmp_path / "in.zip")
    with pytest.raises(UsageError, match="not a zip"):
        found_in(tmp_path / "in.zip", b"Rar!")


def test_keys_are_safe_and_never_collide():
    taken = set()
    for name in ["Li", "li", "LI", "a b", "a_b", "a*b", "a[b]", "=1+1", "-x", "..", "CON", "张三", "x" * 300]:
        key = new_key(name, "", taken)
        assert key.casefold() not in {*taken, "con"} and key.replace("_", "").isalnum() and len(key) < 50
        taken.add(key.casefold())
