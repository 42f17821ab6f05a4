"""`mlcourse grade`: from submissions to a grade sheet, running only what is new or has changed."""

import asyncio
import json
import os
import sys
from dataclasses import astuple
from pathlib import Path

import psutil
from tqdm import tqdm

from mlcourse.classroom.files import digest, write
from mlcourse.classroom.grading import feedback, summary
from mlcourse.classroom.grading.assignment import Assignment, read_assignment
from mlcourse.classroom.grading.course import Course
from mlcourse.classroom.grading.gradebook import Marks, enter_assignment
from mlcourse.classroom.grading.intake import take_in
from mlcourse.classroom.grading.kernel import Limits, NoKernel
from mlcourse.classroom.grading.marking import mark_notebook
from mlcourse.classroom.grading.reading import Unusable, read_cells
from mlcourse.classroom.grading.releasing import other_notebooks
from mlcourse.classroom.grading.repairing import repair
from mlcourse.classroom.grading.sheet import Sheet
from mlcourse.classroom.grading.students import Student
from mlcourse.classroom.shipped import UsageError

WAITING = "not graded yet: run mlcourse grade again"


def grade(chapter: int, submissions: Path, folder: Path, limits: Limits, jobs: int | None = None) -> None:
    course = Course(folder, chapter)
    assignment = read_assignment(course)
    students, report = take_in(submissions.expanduser().resolve(), course, assignment)
    _say([*other_notebooks(course), *report])
    enter_assignment(course, assignment)
    with course.gradebook() as book:
        marks = Marks(book, course.name)
        sheet = Sheet(course, assignment.questions, marks)
        _say(sheet.take_edits())
        sheet.standings(students)  # A total that the teacher typed is judged against the marks that they saw.
        batch = _Batch(course, assignment, marks, limits)
        due = batch.due(students)
        _say([summary.plan(students, len(due))])
        interrupted = False
        try:
            # ZeroMQ cannot use Windows's default loop. On Ctrl-C, the runner lets each kernel be shut down.
            with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
                runner.run(batch.run(due, jobs or _default_jobs(limits)))
        except KeyboardInterrupt:
            interrupted = True

        _say(sheet.take_edits() if sheet.seen else [])  # The run may have been long.
        standings, questions = sheet.standings(students), assignment.questions
        for each in standings:
            path = course.grades / "feedback" / f"{each.student.key}.html"
            write(path, feedback.page(each, questions, chapter))
        _say([*summary.moved_marks(standings, sheet.scores), *summary.class_summary(standings)])
        sheet.write(standings)
    _say([f"Grades:   {sheet.path}", f"Feedback: {course.grades / 'feedback'}"])
    if interrupted:
        raise UsageError("Interrupted. What was graded is saved: run the same command to go on.")
    if batch.failures:
        raise UsageError(f"Python did not start for some submissions ({batch.failures[0]}). Run this again.")


class _Batch:
    def __init__(self, course: Course, assignment: Assignment, marks: Marks, limits: Limits) -> None:
        self.course, self.assignment, self.marks, self.limits = course, assignment, marks, limits
        self.edition = assignment.edition()
        self.failures: list[str] = []

    def due(self, students: list[Student]) -> list[Student]:
        entered, due = self.marks.graded(), []
        for student in students:
            path = self.course.submitted(student.key)
            if not path.exists():
                student.problem = student.problem or f"no notebook: {path.name} has gone from submitted/"
                continue
            is_stored = student.key in entered and self.course.autograded(student.key).exists()
            is_same = student.graded == self._digest(path.read_bytes())
            if is_stored and is_same and student.limits in ([], list(astuple(self.limits))):
                student.problem = ""
            else:
                student.problem = WAITING
                due.append(student)
        return due

    async def run(self, due: list[Student], jobs: int) -> None:
        queue = iter(due)

        async def work() -> None:
            for student in queue:
                await self._grade(student)
                bar.update()

        with tqdm(total=len(due), unit="student", disable=not due) as bar:
            async with asyncio.TaskGroup() as group:
                for _ in range(jobs):
                    group.create_task(work())

    async def _grade(self, student: Student) -> None:
        path = self.course.submitted(student.key)
        try:
            content = path.read_bytes()
            notebook, notes = repair(read_cells(content, self.assignment, path.name), self.assignment)
            marked = await mark_notebook(notebook, self.assignment, self.limits)
        except Unusable as problem:
            student.problem = str(problem)
            return
        except NoKernel as error:
            self.failures.append(str(error))
            return
        except Exception as error:  # One student's notebook must not end the run for the class.
            student.problem = f"could not be graded: {error!r}"[:200]
            return
        student.marks, student.notes, student.problem = marked.marks, notes + marked.notes, ""
        student.limits = list(astuple(self.limits)) if marked.hit_a_limit else []
        student.graded = self._digest(content)
        target = self.course.autograded(student.key)
        write(target, json.dumps(notebook, indent=1, ensure_ascii=False))
        for name, companion in self.assignment.companions.items():
            write(target.parent / name, companion)
        self.marks.enter(student)
        student.save(self.course.records)  # Last, so that a run cut short before this grades it again.

    def _digest(self, content: bytes) -> str:
        return digest(self.edition + digest(content))


def _default_jobs(limits: Limits) -> int:
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    return max(1, min(cores, int(psutil.virtual_memory().total / 1e9 / limits.gigabytes)))


def _say(lines: list[str]) -> None:
    if lines:
        print(*lines, sep="\n", flush=True)
