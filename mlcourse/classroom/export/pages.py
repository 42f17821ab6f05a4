"""Builds every page in memory, so that a fault in one notebook leaves the folder as it was."""

import json
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import jinja2
from bs4 import Tag
from markupsafe import Markup
from nbformat import NotebookNode

from mlcourse.classroom.export import cells, course
from mlcourse.classroom.export.assets import TEMPLATES, asset_files
from mlcourse.classroom.export.folder import write_files
from mlcourse.classroom.export.links import Linker
from mlcourse.classroom.export.slides import into_slides
from mlcourse.classroom.shipped import NOTEBOOKS, UsageError

JINJA = jinja2.Environment(
    loader=jinja2.FileSystemLoader(TEMPLATES, encoding="utf-8"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


@dataclass
class Entry:
    """A row of the index."""

    name: str
    title: str
    has_chapter: bool = False
    has_exercises: bool = False


def export_course(folder: Path, *, source: Path | None = None, run: bool = False) -> list[str]:
    """Export the notebooks in `source`, or the course's own, and return what to tell the lecturer."""
    source = (source or NOTEBOOKS).resolve()
    _check_places(folder, source)
    warnings: list[str] = []
    files = asset_files()
    exercises = course.exercises(source, warnings.append)
    chapters = course.chapters(source, run, warnings.append)
    pages = {path: f"handouts/{path.stem}.html" for path in chapters}
    pages |= {path: f"exercises/{path.stem}.html" for path in exercises}
    linker = Linker(source, pages, warnings.append)

    index: dict[str, Entry] = {}
    for path, notebook in (chapters | exercises).items():
        try:
            title, sections, body = _handout(path, notebook, linker)
            entry = index.setdefault(path.stem, Entry(path.stem, title))
            if path in chapters:
                entry.has_chapter = True
                slides = _slides(path, notebook, linker)
                files[f"slides/{path.stem}.html"] = _render("deck", title=title, slides=slides)
            else:
                entry.has_exercises = True
                text = json.dumps(notebook, ensure_ascii=False, indent=1)
                files[f"exercises/{path.name}"] = text.encode("utf-8")
        except course.MALFORMED as error:
            raise course.damaged(path) from error
        files[pages[path]] = _render(
            "handout", title=title, sections=sections, body=body, name=path.stem, is_chapter=path in chapters
        )
    files["index.html"] = _render("index", title="Machine learning", entries=index.values())

    write_files(folder, files | linker.files, warnings.append)
    count = f"{len(chapters)} notebook{'s' * (len(chapters) != 1)}"
    return [f"Exported {count}. Open {folder / 'index.html'}", *dict.fromkeys(warnings)]


def _check_places(folder: Path, source: Path) -> None:
    if not source.is_dir():
        raise UsageError(
            f"{source} is not a folder. After --from, name the folder that holds your notebooks."
        )
    if folder.exists() and not folder.is_dir():
        raise UsageError(f"{folder} is a file. Name a folder for the pages, like course-pages.")
    if folder.resolve() == source or folder.resolve().is_relative_to(NOTEBOOKS):
        raise UsageError(
            f"{folder} holds the notebooks. Name another folder for the pages, like course-pages."
        )


def _handout(path: Path, notebook: NotebookNode, linker: Linker) -> tuple[str, dict[str, str], list[Markup]]:
    """The title, the sections by their anchors, and the cells."""
    headings: list[Tag] = []
    seen: Counter[str] = Counter()

    def relink(html: str, cell: NotebookNode) -> str:
        soup = linker.relink(html, cell, path, on_slide=False)
        for heading in soup.find_all(["h1", "h2", "h3", "h4", "h5", "h6"]):
            anchor = str(heading.get("id") or heading.get_text().replace(" ", "-"))  # As in JupyterLab.
            heading["id"] = f"{anchor}-{seen[anchor]}" if seen[anchor] else anchor
            seen[anchor] += 1
            headings.append(heading)
        return str(soup)

    body = [Markup(cells.for_handout(cell, relink)) for cell in notebook.cells]
    title = next((heading.get_text() for heading in headings if heading.name == "h1"), "")
    sections = {str(heading["id"]): heading.get_text() for heading in headings if heading.name == "h2"}
    return title.strip() or path.stem, sections, body


def _slides(path: Path, notebook: NotebookNode, linker: Linker) -> list[tuple[list[Markup], Markup]]:
    """Each slide's steps, and its notes with their fold-outs open."""

    def relink(html: str, cell: NotebookNode) -> str:
        return str(linker.relink(html, cell, path, on_slide=True))

    def show(group: list[NotebookNode]) -> str:
        return "".join(cells.for_slide(cell, relink) for cell in group)

    return [
        (
            [Markup(show(step)) for step in slide.steps],
            Markup(show(slide.notes).replace("<details", "<details open")),
        )
        for slide in into_slides(notebook.cells)
    ]


def _render(template: str, **values: object) -> bytes:
    return JINJA.get_template(f"{template}.html.j2").render(**values).encode("utf-8")
