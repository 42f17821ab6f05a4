"""Make notebooks ready for jupyterlab-deck: python -m tools.slide_style NOTEBOOK..."""

import argparse
import re
from pathlib import Path

import nbformat

STYLE = Path(__file__).with_suffix(".css")
PRESENTING = "body[data-jp-deck-mode='presenting'] &"


def apply_style(notebook: nbformat.NotebookNode) -> None:
    """Store the style sheet where the deck looks for one, so that it travels with every copy."""
    css = " ".join(re.sub(r"/\*.*?\*/", "", STYLE.read_text(encoding="utf-8"), flags=re.S).split())
    # A saved notebook's keys are sorted, so no rule may count on coming after another.
    rules = {
        selector.strip(): dict(re.findall(r"([\w-]+): (.+?);", body))
        for selector, body in re.findall(r"([^{}]+)\{(.*?)\}", css)
    }
    notebook.metadata["@deathbeds/jupyterlab-fonts"] = {"styles": {"": {PRESENTING: rules}}}
    for cell in notebook.cells:
        # To nbconvert "-" continues a slide, but the deck never shows such a cell. Both understand no type.
        if cell.metadata.get("slideshow") == {"slide_type": "-"}:
            del cell.metadata["slideshow"]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("notebooks", nargs="+", type=Path)
    for path in parser.parse_args().notebooks:
        notebook = nbformat.read(path, as_version=4)
        apply_style(notebook)
        path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")
