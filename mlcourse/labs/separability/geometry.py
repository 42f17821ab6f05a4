"""Convex hulls in the plane, and the shortest bridge between two of them."""

import numpy as np

from mlcourse.arrays import Array


def hull(points: Array) -> Array:
    """The corners, anticlockwise. One point, or points in a row, give a hull with one corner or two."""
    ordered = sorted(set(map(tuple, points.tolist())))
    corners = ordered if len(ordered) < 3 else _left_turns(ordered)[:-1] + _left_turns(ordered[::-1])[:-1]
    return np.reshape(corners, (-1, 2))


def bridge(first: Array, second: Array) -> Array:
    """The nearest two points, one of each hull, for hulls that do not meet. One is always a corner."""
    pairs = np.concatenate([_corners_to_edges(first, second), _corners_to_edges(second, first)[:, ::-1]])
    return pairs[np.hypot(*(pairs[:, 1] - pairs[:, 0]).T).argmin()]


def _left_turns(points: list[tuple[float, ...]]) -> list[tuple[float, ...]]:
    chain: list[tuple[float, ...]] = []
    for x, y in points:
        while len(chain) > 1:
            (x0, y0), (x1, y1) = chain[-2:]
            if (x1 - x0) * (y - y0) > (y1 - y0) * (x - x0):
                break
            chain.pop()
        chain.append((x, y))
    return chain


def _corners_to_edges(corners: Array, polygon: Array) -> Array:
    """Each corner beside its nearest point on each edge, with shape (pairs, 2, 2)."""
    edges = np.roll(polygon, -1, axis=0) - polygon
    along = ((corners[:, None] - polygon) * edges).sum(axis=2) / np.maximum((edges**2).sum(axis=1), 1e-30)
    feet = polygon + np.clip(along, 0, 1)[..., None] * edges
    return np.stack(np.broadcast_arrays(corners[:, None], feet), axis=2).reshape(-1, 2, 2)
