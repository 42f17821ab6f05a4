"""An arrow drawn as one line, which is far quicker to move than a patch."""

import numpy as np
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike

from mlcourse.labs import artists


def set_arrow(line: Line2D, tail: ArrayLike, tip: ArrayLike, head: float) -> None:
    """Make `line` an arrow whose head is at most `head` data units long. The Axes must have equal aspect."""
    tip, back = np.asarray(tip), np.subtract(tail, tip)
    barb = back * head / max(float(np.hypot(*back)), 2 * head)
    side = 0.45 * np.array([-barb[1], barb[0]])
    artists.set_segments(line, [tip, tip, tip], tip + np.array([back, barb + side, barb - side]))
