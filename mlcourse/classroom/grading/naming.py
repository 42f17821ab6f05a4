"""Whose file is whose, from the names that Canvas, Moodle and people give them."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from mlcourse.classroom.grading.unpacking import NOTEBOOK, Entry

MOODLE = re.compile(r"(?P<name>.*?)_(?P<id>\d+)_assignsubmission_")
CANVAS = re.compile(
    r"(?P<name>.*?)_(?P<late>(?i:late)_)?(?P<id>\d+)_(?:(?P<upload>\d+)_.|(?:text|link)\.html$)"
)
COPY = re.compile(r"( ?\(\d+\)|-\d|-Copy\d+|( -)? ([Cc]opy|副本)( \d+)?)$")
PAPERWORK = re.compile(r"index\.html|readme(\.\w+)?|.*\.(csv|xlsx?)", re.IGNORECASE)
# A file or folder with such a name is called after the work, and not after a student.
WORK = re.compile(
    r"(Copy of )?(\d\d_[a-z]+_[a-z_]+|hw|home ?work|assignment|exercises?|chapter|ch|lab|ps|untitled|notebook"
    r"|submission|solutions?|answers?|my-course|作业)[\W\d_]*(copy\d*)?",
    re.IGNORECASE,
)


@dataclass
class HandIn:
    name: str
    lms_id: str = ""
    late: bool = False
    files: list[tuple[Entry, int]] = field(default_factory=list)  # Each with Canvas's upload number, or 0.


def sort_out(entries: list[Entry], known: Collection[str] = ()) -> tuple[list[HandIn], list[str]]:
    """Each student's files, and the names of those that are nobody's. `known` are names from earlier runs."""
    groups = list(_groups(entries, 0, known))
    names = {name for _, name, _ in groups} | set(known)
    found: dict[tuple[str, str], HandIn] = {}
    strays = []
    for label, name, members in groups:
        tags = _lms(label)
        if tags:
            name = tags["name"] or tags["id"]
        elif PAPERWORK.fullmatch(label):
            strays.append(label)
            continue
        elif COPY.sub("", name) in names:
            name = COPY.sub("", name)
        who = (name, tags.get("id", ""))
        hand_in = found.setdefault(who, HandIn(*who))
        hand_in.late |= bool(tags.get("late"))
        hand_in.files += [(entry, int(tags.get("upload") or 0)) for entry in members if not entry.is_folder]
    return list(found.values()), strays


def _lms(label: str) -> dict[str, str]:
    match = MOODLE.match(label) or CANVAS.match(label)
    return match.groupdict("") if match and not WORK.fullmatch(match["name"]) else {}


def _stem(label: str, is_folder: bool) -> str:
    ending = r"\.zip$" if is_folder else rf"{NOTEBOOK.pattern}|(\.tar)?\.\w{{1,5}}$"
    return re.sub(ending, "", label, flags=re.IGNORECASE).strip() or label


def _by_label(entries: list[Entry], depth: int) -> list[tuple[str, str, list[Entry]]]:
    """What lies at this depth: its name, the same with no ending, and all that it holds."""
    children = defaultdict(list)
    for entry in entries:
        if len(entry.path) > depth:
            children[entry.path[depth]].append(entry)
    return [
        (label, _stem(label, any(e.is_folder or len(e.path) > depth + 1 for e in members)), members)
        for label, members in children.items()
    ]


def _groups(
    entries: list[Entry], depth: int, known: Collection[str]
) -> Iterator[tuple[str, str, list[Entry]]]:
    children = _by_label(entries, depth)
    with_work = [label for label, _, members in children if any(e.content is not None for e in members)]
    folders = [label for label, _, members in children if any(len(e.path) > depth + 1 for e in members)]
    for label, name, members in children:
        is_alone = folders == [label] and with_work in ([], [label])
        # Canvas makes no folders, so a lone one named like its files, as in ML_2026_1_all, may be a wrapper.
        is_named = MOODLE.match(label) or (_lms(label) and not (is_alone and name == label))
        if not is_named and _is_wrapper(name, members, depth + 1, is_alone, known):
            yield from _groups(members, depth + 1, known)
        else:
            yield label, name, members


def _is_wrapper(name: str, members: list[Entry], depth: int, is_alone: bool, known: Collection[str]) -> bool:
    """Whether a folder holds students, as opposed to one student's files."""
    inside = {part for entry in members for part in entry.path[depth:]}
    people = {(tags["name"], tags["id"]) for part in inside if (tags := _lms(part))}
    if any(MOODLE.match(part) for part in inside) or len({person for person, _ in people}) > 1:
        return True
    if name in known:
        return False
    if any(person in known for person, _ in people):
        return True
    children = _by_label(members, depth)
    with_work = [stem for _, stem, held in children if any(entry.content is not None for entry in held)]
    stems = with_work or [stem for _, stem, _ in children]
    if WORK.fullmatch(name):
        return is_alone and bool(stems)
    return is_alone and any(not WORK.fullmatch(stem) for stem in stems)
