"""Time `mlcourse grade` on classes of several sizes, beside plain `nbgrader autograde`.

python -m benchmarks.grading [SIZE...] [--plain N] [--chapter N]
"""

import argparse
import csv
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path
from time import perf_counter

import nbformat
from nbgrader.api import Gradebook

from mlcourse.classroom.grading.course import Course

ENVIRONMENT = os.environ | {"PATH": os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])}


def timed(folder: Path, *command: object) -> float:
    start = perf_counter()
    arguments = [sys.executable, "-m", *map(str, command)]
    subprocess.run(arguments, cwd=folder, env=ENVIRONMENT, check=True, capture_output=True)
    return perf_counter() - start


def hand_in(course: Course, number: int, path: Path) -> None:
    """Each student leaves out a different quarter of the exercises, and gets the others right."""
    notebook, source = (nbformat.read(file, as_version=4) for file in (course.release, course.source))
    pairs = zip(notebook.cells, source.cells, strict=True)
    answers = [(cell, model) for cell, model in pairs if cell.id.endswith("-answer")]
    for position, (cell, model) in enumerate(answers):
        if (position + number) % 4:
            cell.source = f"{model.source}\n# Student {number}"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(nbformat.writes(notebook), encoding="utf-8")


def ours(course: Course, size: int, *options: object) -> tuple[float, float, list[float]]:
    """The seconds for the class, the seconds for running it again, and the scores."""
    for number in range(size):
        hand_in(course, number, course.root / "inbox" / f"s{number:04}.ipynb")
    command = ("mlcourse", "grade", course.chapter, "inbox", "--course", ".", *options)
    first, again = timed(course.root, *command), timed(course.root, *command)
    with (course.grades / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        return first, again, [float(row["score"]) for row in csv.DictReader(file)]


def plain(course: Course, size: int) -> tuple[float, list[float]]:
    keys = [f"s{number:04}" for number in range(size)]
    for number, key in enumerate(keys):
        hand_in(course, number, course.submitted(key))
    seconds = timed(course.root, "nbgrader", "autograde", course.name)
    with Gradebook(course.database) as book:
        return seconds, [book.find_submission(course.name, key).score for key in keys]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", nargs="*", type=int, default=[30, 300], help="class sizes (30 300)")
    parser.add_argument("--plain", type=int, help="class size for nbgrader and for one job (the first size)")
    parser.add_argument("--chapter", type=int, default=1)
    options = parser.parse_args()
    few = options.plain or options.sizes[0]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        timed(Path(scratch), "mlcourse", "assign", options.chapter, "--course", "empty")

        def fresh(name: str) -> Course:
            return Course(shutil.copytree(Path(scratch, "empty"), Path(scratch, name)), options.chapter)

        seconds, expected = plain(fresh("plain"), few)
        baseline = seconds / few
        print("| Command | Submissions | Seconds | Each | Against nbgrader | Seconds to run again |")
        print("|---|---|---|---|---|---|")
        print(f"| `nbgrader autograde` | {few} | {seconds:.1f} | {baseline:.2f} | 1.00 | |", flush=True)
        runs = [(few, ["--jobs", "1"]), *((size, []) for size in options.sizes)]
        for position, (size, flags) in enumerate(runs):
            seconds, again, scores = ours(fresh(str(position)), size, *flags)
            if len(scores) != size or scores[:few] != expected[:size]:
                raise SystemExit(f"The scores differ from nbgrader's: {scores[:few]} and {expected[:size]}")
            each, name = seconds / size, " ".join(["mlcourse grade", *flags])
            figures = f"{size} | {seconds:.1f} | {each:.2f} | {each / baseline:.2f} | {again:.1f}"
            print(f"| `{name}` | {figures} |", flush=True)


if __name__ == "__main__":
    main()
