"""Whose file is whose, from the names that Canvas, Moodle and people give them."""

import re
from collections import Counter, defaultdict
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
VERSION = re.compile(
    r"(?<![a-z])(drafts?|final|old|new|backup|scratch|test|notes|mine|part|v)(?![a-z])", re.IGNORECASE
)
SECTION = re.compile(
    r"(section|sec|class|cohort|tutorial|seminar|period)([\W_]+\w+|\d+\w?)|late|.*班", re.IGNORECASE
)


@dataclass
class HandIn:
    name: str
    lms_id: str = ""
    late: bool = False
    files: list[tuple[Entry, int]] = field(default_factory=list)  # Each with Canvas's upload number, or 0.


@dataclass
class _Item:
    """A file, or a folder with all that it holds."""

    label: str
    members: list[Entry]
    depth: int

    @property
    def name(self) -> str:
        """The label with no ending."""
        is_folder = self.is_filled or any(entry.is_folder for entry in self.members)
        ending = r"\.zip$" if is_folder else rf"{NOTEBOOK.pattern}|(\.tar)?\.\w{{1,5}}$"
        return re.sub(ending, "", self.label, flags=re.IGNORECASE).strip() or self.label

    @property
    def section(self) -> str:
        above = self.members[0].path[: self.depth]
        return next((label for label in reversed(above) if not WORK.fullmatch(label)), "")

    @property
    def is_filled(self) -> bool:
        return any(len(entry.path) > self.depth + 1 for entry in self.members)

    @property
    def has_work(self) -> bool:
        return any(entry.content is not None for entry in self.members)

    def children(self) -> list["_Item"]:
        return _items(self.members, self.depth + 1)


def sort_out(entries: list[Entry], known: Collection[str] = ()) -> tuple[list[HandIn], list[str]]:
    """Each student's files, and the names of those that are nobody's. `known` are names from earlier runs."""
    items = list(_unwrapped(_items(entries, 0), known))
    names = {item.name for item in items} | set(known)
    sections = Counter(name for name, _ in {(item.name, item.section) for item in items})
    found: dict[tuple[str, str], HandIn] = {}
    strays = []
    for item in items:
        name, tags = item.name, _lms(item.label)
        if tags:
            name = tags["name"] or tags["id"]
        elif PAPERWORK.fullmatch(item.label):
            strays.append(item.label)
            continue
        else:
            name = COPY.sub("", name) if COPY.sub("", name) in names else name
            in_section = f"{name} ({item.section})"
            if item.section and (sections[name] > 1 or in_section in known):
                name = in_section
        who = (name, tags.get("id", ""))
        hand_in = found.setdefault(who, HandIn(*who))
        hand_in.late |= bool(tags.get("late"))
        upload = int(tags.get("upload") or 0)
        hand_in.files += [(entry, upload) for entry in item.members if not entry.is_folder]
    return list(found.values()), strays


def _lms(label: str) -> dict[str, str]:
    match = MOODLE.match(label) or CANVAS.match(label)
    return match.groupdict("") if match and not WORK.fullmatch(match["name"]) else {}


def _items(entries: list[Entry], depth: int) -> list[_Item]:
    found = defaultdict(list)
    for entry in entries:
        if len(entry.path) > depth:
            found[entry.path[depth]].append(entry)
    return [_Item(label, members, depth) for label, members in found.items()]


def _unwrapped(items: list[_Item], known: Collection[str]) -> Iterator[_Item]:
    """Each student's file or folder, from inside whatever wrappers and sections hold them."""
    with_work = [item.label for item in items if item.has_work]
    folders = [item for item in items if item.is_filled]
    sections = _sections(folders, known)
    for item in items:
        is_alone = folders == [item] and with_work in ([], [item.label])
        # Canvas makes no folders, so a lone one named like its files, as in ML_2026_1_all, may be a wrapper.
        is_named = MOODLE.match(item.label) or (
            _lms(item.label) and not (is_alone and item.name == item.label)
        )
        if not is_named and (item.label in sections or _is_wrapper(item, is_alone, known)):
            yield from _unwrapped(item.children(), known)
        else:
            yield item


def _is_wrapper(folder: _Item, is_alone: bool, known: Collection[str]) -> bool:
    """Whether a folder holds students, as opposed to one student's files."""
    inside = {part for entry in folder.members for part in entry.path[folder.depth + 1 :]}
    people = {tags["name"] for part in inside if (tags := _lms(part))}
    if any(MOODLE.match(part) for part in inside) or len(people) > 1:
        return True
    if folder.name in known:
        return False
    if any(person in known for person in people):
        return True
    children = folder.children()
    names = [child.name for child in children if child.has_work] or [child.name for child in children]
    if WORK.fullmatch(folder.name):
        return is_alone and bool(names)
    return is_alone and any(not WORK.fullmatch(name) for name in names)


def _sections(folders: list[_Item], known: Collection[str]) -> set[str]:
    """Which of these folders are parts of the class. They are judged together, because a section of one
    looks like a student's folder, and a student with two notebooks looks like a section."""
    people = {folder.label: _people_in(folder) for folder in folders}
    homes = Counter(name for names in people.values() for name in names)
    undecided = [folder for folder in folders if people[folder.label] and folder.name not in known]
    rolls = [
        names
        for names in (people[folder.label] for folder in undecided)
        # Names that are all in other folders too are those of a set of files that everyone was given.
        if any(homes[name] == 1 and (len(names) > 1 or name in known) for name in names)
    ]
    named = {folder.label for folder in undecided if SECTION.fullmatch(folder.name)}
    all_are = sum(map(len, rolls)) + len(named) > len(folders) - len(rolls)
    return {folder.label for folder in undecided} if all_are else named


def _people_in(folder: _Item) -> set[str]:
    """The names of its notebooks, but for those called after the work, a version or the folder's owner."""
    is_section = SECTION.fullmatch(folder.name)
    owner = set() if is_section else _words(folder.name)
    people = set()
    children = folder.children()
    while len(children) == 1 and children[0].is_filled and WORK.fullmatch(children[0].name):
        children = children[0].children()
    for child in children:
        name = COPY.sub("", child.name)
        rest = VERSION.sub("", name).strip(" _-")
        is_version = rest != name and not re.search(r"[^\W\d_]", rest)
        is_owners = any(len(word) > 1 for word in owner & _words(name))
        if (child.has_work or is_section) and not (is_version or is_owners or WORK.fullmatch(rest)):
            people.add(name)
    return people


def _words(name: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]+|\d{4,}", name.casefold()))
