"""A lab's figure, redrawn quickly: text and axes are drawn once, and only what moves is drawn again."""

from collections.abc import Callable, Sequence
from io import BytesIO
from typing import Any

import matplotlib.style
import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from mlcourse import plots
from mlcourse.labs.gestures import Gesture
from mlcourse.labs.spec import View

WIDTH, HEIGHT = 880, 370


class Canvas:
    def __init__(self, make_view: Callable[[Figure], View]) -> None:
        # "default" first, so that a lab looks the same whatever style its notebook has chosen.
        with matplotlib.style.context(["default", plots.STYLE]):
            self.figure = Figure(figsize=(WIDTH / 100, HEIGHT / 100))  # Not pyplot's, which are never freed.
            self._agg = FigureCanvasAgg(self.figure)
            self.view = make_view(self.figure)
            self._moving = sorted(
                self.figure.findobj(lambda artist: artist.get_animated()), key=lambda artist: artist.zorder
            )
            self._agg.draw()
            self.figure.set_layout_engine("none")
        self._background = self._agg.copy_from_bbox(self.figure.bbox)

    def png(self, record: Any) -> bytes:
        self.view.draw(record)
        self._agg.restore_region(self._background)
        for artist in self._moving:
            self.figure.draw_artist(artist)
        pixels = Image.frombuffer("RGBA", (WIDTH, HEIGHT), self._agg.buffer_rgba())
        file = BytesIO()
        pixels.convert("RGB").save(file, "png", compress_level=1)
        return file.getvalue()

    def gesture(self, start: Sequence[float], now: Sequence[float], is_click: bool) -> Gesture | None:
        """Positions come as fractions of the picture, from its top left. None if no panel was pressed."""
        pixels = np.array([(x * WIDTH, (1 - y) * HEIGHT) for x, y in (start, now)])
        for panel, ax in enumerate(self.figure.axes):
            if ax.bbox.padded(6).contains(*pixels[0]):  # Padded, to reach a point that lies on the edge.
                inside = np.clip(pixels, ax.bbox.min, ax.bbox.max)
                (x0, y0), (x, y) = ax.transData.inverted().transform(inside).tolist()
                across, up = np.abs(np.divide(ax.bbox.size, ax.viewLim.size))
                return Gesture(panel, (x0, y0), (x, y), is_click, (across, up))
        return None
