"""What is known of each student's hand-in, kept in a file a student."""

import re
from collections.abc import Collection
from dataclasses import asdict, dataclass, field
from pathlib import Path

from mlcourse.classroom import storage
from mlcourse.classroom.files import digest
from mlcourse.classroom.grading.course import IF_DAMAGED

RESERVED = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)  # No file names on Windows.


@dataclass
class Mark:
    """The outcome of one test. `label` names the mistake, and `shortcut` a library that did the work."""

    score: float | None
    label: str = ""
    message: str = ""
    answer: str = ""
    shortcut: str = ""


@dataclass
class Student:
    key: str  # The id in nbgrader: safe as a file name and as a glob.
    name: str
    lms_id: str = ""
    received: str = ""  # A digest of the notebook that was copied to submitted/.
    upload: int = 0  # Canvas's number for that file, which grows with time.
    remarks: list[str] = field(default_factory=list)  # On the hand-in.
    problem: str = ""  # Why there is no score.
    graded: str = ""  # A digest of the notebook and the tests that gave `marks`.
    limits: list[float] = field(default_factory=list)  # Seconds and gigabytes, if a cell ran into either.
    notes: list[str] = field(default_factory=list)  # On the notebook and its run.
    marks: dict[str, Mark] = field(default_factory=dict)

    @property
    def id(self) -> str:
        return self.lms_id or self.key

    def save(self, records: Path) -> None:
        storage.save(records / "students" / f"{self.key}.json", asdict(self))


def load_students(records: Path) -> list[Student]:
    saved = [storage.load(path, IF_DAMAGED) for path in sorted((records / "students").glob("*.json"))]
    for row in saved:
        row["marks"] = {name: Mark(**mark) for name, mark in row["marks"].items()}
    return [Student(**row) for row in saved]


def new_key(name: str, lms_id: str, taken: Collection[str]) -> str:
    """`taken` holds case-folded keys, because Windows and macOS take Li and li for one folder."""
    whole = f"{name}_{lms_id}" if lms_id else name
    key = re.sub(r"[^\w.-]+", "_", whole)[:40].strip("._-")
    is_faithful = key == whole.replace(" ", "_") and not RESERVED.fullmatch(key)
    if key and is_faithful and key.casefold() not in taken:
        return key
    return f"{key.replace('.', '_') or 'student'}_{digest(whole)[:6]}"
