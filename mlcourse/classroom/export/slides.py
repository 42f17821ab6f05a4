"""Cells grouped into slides, by the slide types that JupyterLab stores."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from nbformat import NotebookNode


@dataclass
class Slide:
    steps: list[list[NotebookNode]] = field(default_factory=lambda: [[]])  # Each but the first is a fragment.
    notes: list[NotebookNode] = field(default_factory=list)


def slide_type(cell: NotebookNode) -> str:
    return cell.metadata.get("slideshow", {}).get("slide_type") or ""


def into_slides(cells: Sequence[NotebookNode]) -> list[Slide]:
    """A notebook that marks no slides gets one at each heading."""
    is_marked = any(slide_type(cell) in ("slide", "subslide") for cell in cells)
    slides = [Slide()]
    for cell in cells:
        kind = slide_type(cell)
        if kind == "skip" or not cell.source.strip():
            continue
        if kind == "notes":
            slides[-1].notes.append(cell)
            continue
        is_heading = cell.cell_type == "markdown" and re.match(r"\s*#+ ", cell.source)
        starts_slide = kind in ("slide", "subslide") if is_marked else is_heading
        if starts_slide and any(slides[-1].steps):
            slides.append(Slide())
        elif kind == "fragment":
            slides[-1].steps.append([])
        slides[-1].steps[-1].append(cell)
    return slides
