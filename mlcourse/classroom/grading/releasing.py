"""`mlcourse assign`: add a chapter to a course folder, and never overwrite what the teacher wrote."""

from pathlib import Path

import nbformat

from mlcourse.classroom import storage
from mlcourse.classroom.files import digest, edition, write
from mlcourse.classroom.grading import gradebook
from mlcourse.classroom.grading.assignment import read_assignment
from mlcourse.classroom.grading.course import CONFIG, IF_DAMAGED, Course

SETTINGS = """\
# nbgrader's settings for this course. mlcourse reads this file and never changes it.
c = get_config()  # noqa: F821
c.CourseDirectory.course_id = "mlcourse"
"""


def assign(chapter: int, folder: Path) -> list[str]:
    """Bring release/ up to date with source/, and return what to tell the teacher."""
    course = Course(folder, chapter)
    if not (course.root / CONFIG).exists() and not (course.root / "gradebook.db").exists():
        write(course.root / CONFIG, SETTINGS)
        course = Course(folder, chapter)
    if course.source.exists():
        report = [f"Kept your {course.source}"]
    else:
        write(course.source, course.original.read_bytes())
        report = [f"Added {course.source}, which is yours to edit"]
    assignment = read_assignment(course)
    gradebook.enter_assignment(course, assignment)

    record = course.records / "release.json"
    written = storage.load(record, IF_DAMAGED, "files")
    notebook = (nbformat.writes(assignment.released) + "\n").encode("utf-8")
    for name, content in {Path(course.release.name): notebook, **assignment.companions}.items():
        target, fresh = course.release.parent / name, _edition(name, content)
        if target.exists() and _edition(name, target.read_bytes()) not in (
            fresh,
            written.get(name.as_posix()),
        ):
            report.append(
                f"Kept {target}, which was edited, so it may not match the source. "
                "Make your edits in the source, move this file away, and run this again."
            )
            continue
        write(target, content)
        written[name.as_posix()] = fresh
    storage.save(record, {"files": written})
    points = sum(question.points for question in assignment.questions)
    return [*report, *other_notebooks(course), f"Hand out {course.release} ({points:g} points)"]


def other_notebooks(course: Course) -> list[str]:
    return [
        f"Left out {path.name}: mlcourse releases and grades only {course.source.name}. Add exercises there."
        for path in sorted(course.source.parent.glob("*.ipynb"))
        if path != course.source
    ]


def _edition(name: Path, content: bytes) -> str:
    return edition(content) if name.suffix == ".ipynb" else digest(content)
