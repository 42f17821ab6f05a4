"""Make the README's pictures from the labs themselves: python -m tools.gallery"""

from io import BytesIO
from pathlib import Path

from PIL import Image

from mlcourse.labs import LABS
from tools.browser import chromium_page, jupyterlab
from tools.screenshots import photograph, sheet

FOLDER = Path(__file__).parents[1] / "docs" / "pictures"
FRONT = "soft_margin"
GALLERY = ["line_fit", "hulls", "far_points", "kernel_playground", "tuning_map", "race"]


def main() -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    frames = [Image.open(BytesIO(LABS[name]().png)) for name in GALLERY]
    sheet(frames, gap=40).save(FOLDER / "gallery.png", optimize=True)
    with jupyterlab() as server, chromium_page(1100, 900) as page:
        server.run_cells(page, "front.ipynb", f"from mlcourse import labs\nlabs.{FRONT}()")
        photograph(page.locator(".mlcourse-lab")).save(FOLDER / "lab.png", optimize=True)


if __name__ == "__main__":
    main()
