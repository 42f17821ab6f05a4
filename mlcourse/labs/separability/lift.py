"""A new feature lifts the points off the page, and a flat cut up there is a curved boundary down here."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Polygon

from mlcourse import datasets, plots
from mlcourse.arrays import Array
from mlcourse.labs import artists
from mlcourse.labs.separability.camera import camera, web
from mlcourse.labs.spec import Choice, Readout, Slider, Spec
from mlcourse.solvers.separability import Separability, separability

EDGE, RADIUS = 2.6, 2.3
WEB = web(RADIUS)
SQUARE = 2.1 * np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])
MESH = np.stack(np.meshgrid(*[np.linspace(-EDGE, EDGE, 60)] * 2), axis=-1)
NOTHING = np.empty((0, 3))
BOWL, SADDLE, WAVE, RAMP = "x₁² + x₂²", "x₁ x₂", "x₁³", "x₁ + x₂"
RINGS, XOR, MOONS, CLOUDS = "Rings", "XOR", "Moons", "Overlapping clouds"

# Each is shifted and scaled to fill the picture, which makes no difference to what a plane can separate.
HEIGHTS: dict[str, Callable[[Array, Array], Array]] = {
    BOWL: lambda x1, x2: 0.7 * (x1**2 + x2**2) - 1.7,
    SADDLE: lambda x1, x2: 0.8 * x1 * x2,
    WAVE: lambda x1, x2: 0.2 * x1**3,
    RAMP: lambda x1, x2: 0.5 * (x1 + x2),
}


@cache
def samples(data: str) -> tuple[Array, Array]:
    if data == CLOUDS:
        X, y = datasets.blobs(60, noise=1.1, seed=1)
        return 0.55 * X, y
    toy, noise = {RINGS: (datasets.rings, 0.15), XOR: (datasets.xor, 0.25), MOONS: (datasets.moons, 0.1)}[
        data
    ]
    return toy(60, noise=noise)


def lifted(points: Array, feature: str, height: float) -> Array:
    x1, x2 = points[..., 0], points[..., 1]
    return np.stack([x1, x2, height * HEIGHTS[feature](x1, x2)], axis=-1)


@lru_cache(maxsize=32)
def verdict(data: str, feature: str, height: float) -> Separability:
    X, y = samples(data)
    return separability(lifted(X, feature, height), y)


@dataclass(frozen=True)
class Record:
    data: str
    feature: str
    height: float
    points: Array  # (x₁, x₂, z)
    y: Array
    proof: Separability
    camera: Array


def compute(data: str, feature: str, height: float, turn: int, tilt: int) -> Record:
    (X, y), height = samples(data), round(height, 9)
    proof = verdict(data, feature, height)
    return Record(data, feature, height, lifted(X, feature, height), y, proof, camera(turn, tilt))


class View:
    def __init__(self, figure: Figure) -> None:
        # Subfigures, so that the scene is not cut short by the room that the page needs for its labels.
        columns = figure.add_gridspec(1, 2, width_ratios=[2, 3])
        page, space = (figure.add_subfigure(columns[i], facecolor="none").add_subplot() for i in range(2))
        page.set(xlim=(-EDGE, EDGE), ylim=(-EDGE, EDGE), aspect="equal", xlabel="x₁", ylabel="x₂")
        page.set_title("On the page")
        self.samples = artists.TwoClasses(page)
        self.regions = artists.Regions(page, label="The cut")

        space.set(xlim=(-4.4, 4.4), ylim=(-2.7, 2.7), aspect="equal", title="Lifted to the height z")
        space.set_axis_off()
        self.web = artists.curve(space, color="#B4BFCB", lw=0.8, zorder=1)
        self.behind = artists.TwoClasses(space, zorder=2)
        self.plane = Polygon(SQUARE, fc=(plots.GREEN, 0.2), ec=plots.GREEN, zorder=3, animated=True)
        self.plane.set_label("Plane")
        space.add_artist(self.plane)
        self.cut = artists.curve(space, zorder=4)
        self.in_front = artists.TwoClasses(space, zorder=5)
        self.common = artists.marks(space, "*", ms=20, mfc=plots.GOLD, zorder=6, label="In both hulls")
        self.compass = artists.curve(space, color=plots.GREY, lw=1.2)
        style = {"ha": "center", "va": "center", "size": 12, "animated": True}
        self.names = [space.text(0, 0, name, None, **style) for name in ("x₁", "x₂", "z")]
        artists.legend(figure)

    def draw(self, record: Record) -> None:
        screen, w, b = record.camera[:2], record.proof.w, record.proof.b
        surface = record.feature, record.height
        self.samples.set(record.points[:, :2], record.y)
        self.web.set_data(*screen @ lifted(WEB, *surface).T)
        if w is None or b is None:
            self.regions.set(None)
            plane, is_hidden = NOTHING, np.zeros(len(record.y), dtype=bool)
        else:
            self.regions.set(lifted(MESH, *surface) @ w + b)
            plane = np.c_[SQUARE, -(SQUARE @ w[:2] + b) / w[2]]
            is_hidden = record.y * (w @ record.camera[2]) < 0
        self.plane.set_xy(plane @ screen.T)
        cut = np.array(self.regions.boundary.get_xydata())
        cut[np.hypot(*cut.T) > RADIUS] = np.nan
        self.cut.set_data(*screen @ lifted(cut, *surface).T)
        self.behind.set(record.points[is_hidden] @ screen.T, record.y[is_hidden])
        self.in_front.set(record.points[~is_hidden] @ screen.T, record.y[~is_hidden])
        common = NOTHING if record.proof.point is None else record.proof.point[None]
        self.common.set_data(*screen @ common.T)

        corner = np.array([-3.4, -1.8])
        artists.set_segments(self.compass, [corner] * 3, corner + 0.7 * screen.T)
        for name, direction in zip(self.names, screen.T, strict=True):
            length = np.hypot(*direction)
            name.set(position=corner + direction * (0.7 + 0.25 / max(length, 0.1)), visible=length > 0.3)


def readout(record: Record) -> Readout:
    if record.proof.separable:
        message = (
            "A flat plane now passes between the classes. The curve where it cuts the surface, seen from "
            "straight above, is the boundary on the page."
        )
    elif record.height == 0:
        message = "Flat on the page, no line separates them: the star lies in both hulls. Raise the lift."
    elif record.feature == RAMP:
        message = "This feature only tilts the page, and a plane still cuts a tilted page in a straight line."
    elif record.data == CLOUDS:
        message = "These classes are mixed together. Neighbours are lifted together, so they stay mixed."
    else:
        message = "The page is bent, but the wrong way for these classes: their hulls still meet at the star."
    numbers = {
        "Separable with x₁, x₂": "yes" if verdict(record.data, BOWL, 0).separable else "no",
        "With z as well": "yes" if record.proof.separable else "no",
    }
    return Readout(numbers, message)


SPEC = Spec(
    name="lift",
    instruction="Lower and raise the lift, and walk round it. Then find the feature for each data set.",
    alt="Left: two classes that no line separates, with a curved boundary. Right: the same points lifted "
    "onto a surface in three dimensions, where a flat plane passes between them if the feature suits.",
    controls={
        "data": Choice("Data", RINGS, [RINGS, XOR, MOONS, CLOUDS]),
        "feature": Choice("New feature z", BOWL, list(HEIGHTS)),
        "height": Slider("Lift", 1.0, 0.0, 1.0, 0.05),
        "tilt": Slider("Look down (°)", 10, 0, 90, 5),
        "turn": Slider("Walk round (°)", 35, -90, 90, 5),
    },
    presets={
        "Flat": {"height": 0.0, "tilt": 30},
        "XOR on a saddle": {"data": XOR, "feature": SADDLE},
        "Only a tilt": {"feature": RAMP, "tilt": 25},
        "Overlap": {"data": CLOUDS},
    },
    compute=compute,
    view=View,
    readout=readout,
)
