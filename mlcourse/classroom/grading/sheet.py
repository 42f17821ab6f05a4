"""grades.csv. Whatever differs from what was last written there is the teacher's, and is kept."""

from collections.abc import Callable
from typing import Any

from mlcourse.classroom import storage
from mlcourse.classroom.grading.assignment import Question
from mlcourse.classroom.grading.course import IF_DAMAGED, Course
from mlcourse.classroom.grading.gradebook import Marks
from mlcourse.classroom.grading.scoring import FIXED, Standing, as_number, column, shown, standing
from mlcourse.classroom.grading.spreadsheet import Row, as_text, read_rows, write_rows
from mlcourse.classroom.grading.students import Student


class Sheet:
    def __init__(self, course: Course, questions: list[Question], marks: Marks) -> None:
        self.course, self.questions, self.marks = course, questions, marks
        self.path, self.record = course.grades / "grades.csv", course.records / "sheet.json"
        self.new_totals: set[str] = set()  # Students whose total has only just been typed.
        saved = storage.load(self.record, IF_DAMAGED)
        self.seen: dict[str, Row] = saved.get("seen", {})  # The file's rows, by student.
        self.typed: dict[str, Row] = saved.get("typed", {})
        self.added_rows: list[Row] = saved.get("added_rows", [])
        self.added_columns: list[str] = saved.get("added_columns", [])
        self.statuses: dict[str, str] = saved.get("statuses", {})  # Without the teacher's words.
        self.scores: dict[str, dict[str, float | None]] = saved.get("scores", {})  # The last that were known.

    def take_edits(self) -> list[str]:
        """Read the file as it is now, and return what to tell the teacher."""
        if not self.path.exists():
            return []
        rows = read_rows(self.path)
        if not self.seen:
            return [
                f"Another grades.csv was in the way. It is now {self.course.back_up(self.path, 'grades')}"
            ]
        ours = {name for row in self.seen.values() for name in row} - set(self.added_columns)
        columns = [name for name in (rows[0] if rows else self.added_columns) if name not in ours]
        matched, added = _match(rows, self.seen)
        graded, report = self.marks.graded(), []
        by_column = {column(question): question.name for question in self.questions}
        for key, row in matched.items():
            typed = self.typed.setdefault(key, {})
            for name, text in row.items():
                if _is_same(name, text, self.seen[key].get(name, "")):
                    continue
                if name not in columns:
                    report.append(
                        f"Kept your edit: {self.seen[key]['student']}, {name}: {text or '(cleared)'}"
                    )
                if name == "score":
                    self.new_totals.add(key)
                self.seen[key][name] = text
                typed[name] = text.replace(self.statuses[key], "").strip("; ") if name == "status" else text
                if name in by_column and key in graded and (as_number(text) is not None or not text.strip()):
                    self.marks.override(key, by_column[name], as_number(typed.pop(name)))
            gone = set(self.added_columns) - set(columns)
            self.typed[key] = {
                name: text for name, text in typed.items() if text.strip() and name not in gone
            }
        added = [{name: text for name, text in row.items() if text} for row in added]
        if report or added != self.added_rows or columns != self.added_columns:
            report.append(f"The sheet as you left it is {self.course.back_up(self.path, 'grades')}")
        self.added_rows, self.added_columns = added, columns
        self._save()
        return report

    def standings(self, students: list[Student]) -> list[Standing]:
        adjustments, found = self.marks.adjustments(), []
        for student in sorted(students, key=lambda student: (student.name.casefold(), student.id)):
            typed = self.typed.setdefault(student.key, {})
            facts = (student, self.questions, adjustments.get(student.key, {}), typed)
            now = standing(*facts)
            is_a_number = student.key in self.new_totals and as_number(typed.get("score", "")) is not None
            if is_a_number and shown(now.total) == shown(now.computed):
                del typed["score"]  # The teacher only did the sum, which must go on following the marks.
                now = standing(*facts)
            found.append(now)
        self.new_totals.clear()
        self._save()
        return found

    def write(self, standings: list[Standing]) -> None:
        marked = {name for each in standings for name, score in each.scores.items() if score}
        questions = [question for question in self.questions if question.points or question.name in marked]
        rows = {}
        for each in standings:
            key, typed = each.student.key, self.typed[each.student.key]
            rows[key] = {
                "student": as_text(each.student.name),
                "id": as_text(each.student.id),
                "score": shown(each.total),
                "max_score": shown(each.out_of),
                **{column(question): shown(each.scores[question.name]) for question in questions},
                **typed,
                "status": "; ".join(filter(None, [each.status, typed.get("status")])),
            }
        everything = [*rows.values(), *self.added_rows]
        others = [name for row in everything for name in row]
        columns = list(dict.fromkeys([*FIXED, *map(column, questions), *self.added_columns, *others]))
        write_rows(self.path, columns, everything)
        self.seen, self.statuses = rows, {each.student.key: each.status for each in standings}
        self.scores |= {
            each.student.key: {"": each.total, **each.scores} for each in standings if each.total is not None
        }
        self._save()

    def _save(self) -> None:
        names = ["seen", "typed", "added_rows", "added_columns", "statuses", "scores"]
        storage.save(self.record, {name: getattr(self, name) for name in names})


def _plain(text: str) -> str:
    """What is left of a cell whatever a spreadsheet did to it on the way."""
    text = text.strip().removeprefix("'")
    number = as_number(text)
    return text if number is None else repr(number)


def _lossy(text: str) -> str:
    """Saved in a Western encoding, each Chinese character becomes a question mark."""
    return _plain(text).encode("cp1252", "replace").decode("cp1252")


def _is_same(name: str, text: str, before: str) -> bool:
    if name in ("student", "id") and "E+" in text and as_number(text) is not None:
        return True  # A long number, rounded for show.
    return _plain(text) in (_plain(before), _lossy(before))


def _match(rows: list[Row], seen: dict[str, Row]) -> tuple[dict[str, Row], list[Row]]:
    """Rows by student, however they were sorted, and the rows that are the teacher's own."""
    signs: list[Callable[[Row], Any]] = [
        lambda row: tuple(row.get(name, "").strip() for name in FIXED),
        lambda row: (row.get("student", "").strip(), row.get("id", "").strip()),
        lambda row: _plain(row.get("id", "")),
        lambda row: _plain(row.get("student", "")),
        lambda row: (_lossy(row.get("student", "")), _lossy(row.get("id", ""))),
    ]
    matched: dict[str, Row] = {}
    for sign in signs:
        owners: dict[Any, list[str]] = {}
        for key in seen.keys() - matched.keys():
            owners.setdefault(sign(seen[key]), []).append(key)
        left = []
        for row in rows:
            if len(owners.get(sign(row), ())) == 1:
                matched[owners.pop(sign(row))[0]] = row
            else:
                left.append(row)
        rows = left
    return matched, rows
