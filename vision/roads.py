"""Estimates which edges of some cards a road crosses, on art that has never been seen.

A road makes the middle of an edge unlike the rest of it, in much the same way on every card of a set.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from vision.features import Floats, blurred, log_colours, unit
from vision.pictures import Picture, resized

_SIDE = 40  # pixels
_DEPTHS = (slice(2, 5), slice(5, 8), slice(8, 11))  # of the strips along an edge
_ALONG = slice(6, 34)
_MIDDLE, _FLANKS = slice(10, 18), np.r_[0:5, 23:28]  # of a strip
_CERTAIN = 4  # in log odds
_NOISE = 0.15


def road_odds(pictures: Sequence[Picture], known: Mapping[int, Sequence[bool]]) -> Floats:
    """Returns the log odds of a road at each picture's top, right, bottom and left.

    `known` gives the roads of some pictures, by their places in the list. Each is judged by the rest.
    """
    strips = np.array([_strips(picture) for picture in pictures]).reshape(
        4 * len(pictures), len(_DEPTHS), -1, 3
    )
    odds = _by_contrast(strips)
    edges = [4 * number + side for number in known for side in range(4)]
    if not edges:
        return odds.reshape(-1, 4)
    # What the answers add is spread to the edges that look like theirs, by kernel regression.
    rows = np.sqrt(abs(strips)) * np.sign(strips)
    rows = (rows + rows[:, :, ::-1]).reshape(len(rows), -1)
    squares = np.square(rows).sum(axis=1)
    distances = (squares[:, None] + squares - 2 * rows @ rows.T).clip(0)
    kernel = np.exp(-distances / (0.5 * distances.mean() + 1e-6))
    wanted = np.where(np.ravel([*known.values()]), _CERTAIN, -_CERTAIN) - odds[edges]
    inverse = np.linalg.inv(kernel[np.ix_(edges, edges)] + _NOISE * np.eye(len(edges)))
    weights = inverse @ wanted
    added = kernel[:, edges] @ weights
    for first in range(0, len(edges), 4):
        own = slice(first, first + 4)
        added[edges[own]] = wanted[own] - np.linalg.solve(inverse[own, own], weights[own])
    return np.asarray(odds + added, np.float32).reshape(-1, 4)


def road_contrasts(picture: Picture) -> Floats:
    """Returns by how much, in log colours, the middle of each edge stands out all the way inwards."""
    return _contrasts(_strips(picture))


def _contrasts(strips: Floats) -> Floats:
    return np.asarray(np.linalg.norm(strips[:, :, _MIDDLE], axis=3).max(axis=2).min(axis=1), np.float32)


def _strips(picture: Picture) -> Floats:
    """Returns the colours along each edge at each depth, less those of the strip's ends."""
    colours = blurred(log_colours(resized(picture, _SIDE, _SIDE)), 0.6) * np.array([1, 1.5, 1.5], np.float32)
    strips = np.array(
        [[np.rot90(colours, side)[it, _ALONG].mean(axis=0) for it in _DEPTHS] for side in range(4)]
    )
    # A mark may lie at one end, so the end that is more like the card's other ends counts for more.
    ends = np.stack([np.median(strips[:, :, it], axis=2) for it in np.split(_FLANKS, 2)], axis=2)
    odd = np.linalg.norm(ends - np.median(ends, axis=(0, 1, 2)), axis=3, keepdims=True)
    weights = 1 / (odd**2 + 0.01)
    return np.asarray(strips - ((ends * weights).sum(axis=2) / weights.sum(axis=2))[:, :, None], np.float32)


def _by_contrast(strips: Floats) -> Floats:
    """Returns log odds from the pictures alone. At least half of all edges are taken to have roads."""
    middles, contrast = strips[:, :, _MIDDLE], _contrasts(strips)
    bold = contrast >= np.median(contrast)
    road = unit(np.median(middles[bold].mean(axis=(1, 2)), axis=0))
    # A road's colour must stand out from both sides, which the edge of a shadow does not.
    along = strips @ road
    sides = np.maximum(along[:, :, :8].min(axis=2), along[:, :, -8:].min(axis=2))
    ridge = (along[:, :, _MIDDLE].max(axis=2) - sides).min(axis=1)
    shares = [it / (np.median(it[bold]) + 1e-3) for it in (contrast, ridge)]
    return np.asarray((_CERTAIN * (shares[0].clip(0, 1) + shares[1].clip(0, 1) - 0.9)), np.float32)
