"""Counts the columns and rows of a board whose corners are known, by the lines that run right across it."""

from collections.abc import Sequence
from itertools import product

import cv2
import numpy as np

from vision.features import Floats, blurred, log_colours
from vision.grid import Grid
from vision.pictures import Picture

_SIDE = 480  # pixels
_SLACK = 0.1  # of a square, by which a line may be out of place
_OBLONG_COST = 4  # for squares that would be e times as wide as they are high


def board_size(photo: Picture, grid: Grid, counts: Sequence[int]) -> tuple[int, int]:
    """Returns the likeliest numbers of columns and of rows, among `counts`. The grid's own are ignored."""
    whole = Grid(4, 4, grid.corners.tolist(), grid.lens).straightened(photo, _SIDE // 4)
    colours = blurred(log_colours(whole), 0.8)
    across, down = (
        {count: _evidence(it, count) for count in counts}
        for it in map(_lines, (colours, colours.swapaxes(0, 1)))
    )
    top, right, bottom, left = np.linalg.norm(grid.corners - np.roll(grid.corners, -1, axis=0), axis=1)

    def score(size: tuple[int, int]) -> float:
        oblong = abs(np.log((top + bottom) / (left + right) * size[1] / size[0]))
        return float(across[size[0]] + down[size[1]] - _OBLONG_COST * max(oblong - 0.1, 0))

    return max(product(counts, counts), key=score)


def _lines(colours: Floats) -> Floats:
    """Returns, for each column of pixels, how surely an edge runs down most of it."""
    steps = np.linalg.norm(colours[:, 2:] - colours[:, :-2], axis=2)
    along = cv2.dilate(cv2.blur(steps, (1, 15)), np.ones((1, 7), np.uint8))
    profile = np.log(np.percentile(along, [15, 35], axis=0) + 0.01).mean(axis=0)
    return np.asarray(np.pad(profile, 1, "edge"), np.float32)


def _evidence(lines: Floats, count: int) -> float:
    """Returns by how many standard errors the squares' borders have more of an edge than other places."""
    near = cv2.dilate(lines[None], np.ones((1, round(2 * _SLACK * _SIDE / count) | 1), np.uint8))[0]
    borders = near[np.arange(1, count) * _SIDE // count]
    return float((borders.mean() - near[10:-10].mean()) / (lines[10:-10].std() + 0.02) * np.sqrt(count - 1))
