"""Taking hand-ins into submitted/: one notebook a student, and a status that explains any other case."""

from pathlib import Path

from mlcourse.classroom.files import digest, write
from mlcourse.classroom.grading.assignment import Assignment
from mlcourse.classroom.grading.course import Course
from mlcourse.classroom.grading.naming import HandIn, sort_out
from mlcourse.classroom.grading.reading import Unusable, read_cells
from mlcourse.classroom.grading.repairing import is_attempted, repair
from mlcourse.classroom.grading.students import Student, load_students, new_key
from mlcourse.classroom.grading.unpacking import unpack
from mlcourse.classroom.shipped import UsageError

KEPT = "the score is for the earlier hand-in"


def take_in(submissions: Path, course: Course, assignment: Assignment) -> tuple[list[Student], list[str]]:
    """Everyone who has ever handed in this assignment, and what to tell the teacher."""
    students = {(student.name, student.lms_id): student for student in load_students(course.records)}
    submitted = (course.root / course.layout.submitted_directory).resolve()
    if submissions == submitted:
        return _collected(course, submitted, list(students.values())), []
    if submissions == course.root:
        raise UsageError(f"{submissions} is the course itself. Name the folder or zip of submissions.")
    hand_ins, strays = sort_out(unpack(submissions, skip=course.root), {name for name, _ in students})
    if not hand_ins and not students:
        raise UsageError(f"{submissions} holds no submissions. Name a folder or a zip with notebooks in it.")
    report = [f"Ignored {name}, which is no student's work." for name in strays]
    taken = {student.key.casefold() for student in students.values()}
    for hand_in in hand_ins:
        who = (hand_in.name, hand_in.lms_id)
        if who not in students:
            students[who] = Student(new_key(*who, taken), *who)
            taken.add(students[who].key.casefold())
        report += _receive(hand_in, students[who], course, assignment)
        students[who].save(course.records)
    return list(students.values()), report


def _collected(course: Course, submitted: Path, students: list[Student]) -> list[Student]:
    """What `nbgrader collect` has put in place already."""
    keys = {student.key for student in students}
    for key in sorted(path.name for path in submitted.glob("*")):
        if key not in keys and course.submitted(key).parent.is_dir():
            students.append(Student(key, key, problem=f"no notebook: {course.source.name} is missing"))
            students[-1].save(course.records)
    return students


def _receive(hand_in: HandIn, student: Student, course: Course, assignment: Assignment) -> list[str]:
    path = course.submitted(student.key)
    uploads = [upload for _, upload in hand_in.files]
    if path.exists() and 0 < max(uploads, default=0) < student.upload:
        return [f"Kept the later upload of {student.name}, and passed over an earlier one."]
    student.remarks = ["late"] * hand_in.late
    try:
        content, student.upload, remarks = choose(hand_in, assignment)
    except Unusable as problem:
        if path.exists():
            student.remarks.append(f"{problem} ({KEPT})")
        else:
            student.problem = str(problem)
        return []
    student.remarks += remarks
    if path.exists() and digest(content) == student.received:
        return []  # The teacher may have mended the copy in submitted/.
    report = []
    if path.exists() and path.read_bytes() != content:
        report = [f"{student.name} has a new notebook. The earlier is {course.back_up(path, student.key)}"]
    write(path, content)
    student.received = digest(content)
    return report


def choose(hand_in: HandIn, assignment: Assignment) -> tuple[bytes, int, list[str]]:
    """The notebook to grade, its upload number, and a remark if there was more than one."""
    usable, problems = [], []
    for entry, upload in hand_in.files:
        if entry.problem:
            problems.append(entry.problem)
        elif entry.content is not None:
            try:
                cells = read_cells(entry.content, assignment, entry.path[-1])
            except Unusable as problem:
                problems.append(str(problem))
            else:
                usable.append((upload, entry.path[-1], entry.content, cells))
    count = len(usable) + len(problems)
    files = "two files" if count == 2 else f"{count} files"
    if not usable:
        others = ", ".join(entry.path[-1] for entry, _ in hand_in.files[:3])
        nothing = f"no notebook: handed in {f'only {others}' if others else 'an empty folder'}"
        raise Unusable("; ".join(problems[:3]) or nothing)
    rivals = [file for file in usable if is_attempted(file[3], assignment)] or usable
    upload, name, content, _ = max(rivals, key=lambda file: file[0])
    rivals = [file for file in rivals if file[0] == upload]
    if len(rivals) > 1 and len({str(repair(file[3], assignment)[0].cells) for file in rivals}) > 1:
        names = ", ".join(file[1] for file in rivals[:3])
        raise Unusable(f"{files} with different answers: {names}. Keep one and grade again")
    return content, upload, [f"{files}: took {name}", *problems[:2]] if count > 1 else []
