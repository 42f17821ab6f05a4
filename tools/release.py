"""Write and run notebooks/exercises/ from notebooks/solutions/: python -m tools.release [CHAPTER...]"""

import argparse
from copy import deepcopy
from pathlib import Path

import nbformat
from nbgrader import preprocessors

from tools.execute import execute

NOTEBOOKS = Path(__file__).parents[1] / "notebooks"
# The steps of `nbgrader generate_assignment` that need no course folder, with their default settings.
STEPS = [
    preprocessors.LockCells,
    preprocessors.ClearSolutions,
    preprocessors.ClearOutput,
    preprocessors.CheckCellMetadata,
    preprocessors.ClearHiddenTests,
    preprocessors.ClearMarkScheme,
    preprocessors.ComputeChecksums,
    preprocessors.CheckCellMetadata,
]


def without_answers(solutions: nbformat.NotebookNode) -> nbformat.NotebookNode:
    notebook = deepcopy(solutions)
    for step in STEPS:
        notebook, _ = step().preprocess(notebook, {})
    return notebook


def write_exercises(source: Path) -> Path:
    target = source.parents[1] / "exercises" / source.name
    target.parent.mkdir(exist_ok=True)
    notebook = without_answers(nbformat.read(source, as_version=4))
    target.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")
    execute(target)
    return target


if __name__ == "__main__":
    sources = {int(path.name[:2]): path for path in sorted(NOTEBOOKS.glob("solutions/[0-9][0-9]_*.ipynb"))}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("chapters", nargs="*", type=int, help="all of them, if none is given")
    chapters = parser.parse_args().chapters or list(sources)
    if unknown := set(chapters) - set(sources):
        parser.error(f"notebooks/solutions/ has no chapter {min(unknown)}. Choose from {list(sources)}.")
    for chapter in chapters:
        print(write_exercises(sources[chapter]).relative_to(NOTEBOOKS.parent).as_posix())
