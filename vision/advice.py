"""Says what would help the camera most."""

from collections.abc import Iterator
from enum import StrEnum

import numpy as np

from vision.features import blurred
from vision.grid import Grid
from vision.pictures import Picture, grey

_DARK = 35  # the mean grey level
_CLIPPED, _MOST_CLIPPED = 252, 0.04  # a grey level, and a share of the board
_FEWEST_PIXELS = 50  # across a square of the same area
# A slant does no harm until it leaves the far squares too few rows of pixels.
_MOST_FORESHORTENING, _FEWEST_ROWS = 0.45, 30
_LEAST_SHARPNESS = 1.33


class Advice(StrEnum):
    """An Advice names one thing that is wrong with the camera's picture."""

    DARK = "dark"
    GLARE = "glare"
    FAR = "far"
    STEEP = "steep"
    CUT_OFF = "cut-off"
    BLURRED = "blurred"


def is_dark(frame: Picture) -> bool:
    return bool(np.percentile(frame[::16, ::16], 95) < _DARK)


def advice(frame: Picture, grid: Grid) -> Iterator[Advice]:
    board, sides = grid.straightened(frame, 12), [grid.pixels_across(*place) for place in grid.places]
    found = {
        Advice.CUT_OFF: ((grid.corners < 0) | (grid.corners > frame.shape[1::-1])).any(),
        Advice.DARK: board.mean() < _DARK,
        Advice.GLARE: (board.min(axis=2) >= _CLIPPED).mean() > _MOST_CLIPPED,
        Advice.FAR: min(grid.area(*place) for place in grid.places) < _FEWEST_PIXELS**2,
        Advice.STEEP: min(sides) < min(_MOST_FORESHORTENING * max(sides), _FEWEST_ROWS),
        Advice.BLURRED: _sharpness(grid.straightened(frame, 50)) < _LEAST_SHARPNESS,
    }
    return (kind for kind, holds in found.items() if holds)


def _sharpness(board: Picture) -> float:
    """Returns how much steeper the boldest edges are than they would be under one more pixel of blur."""
    shades = grey(board).astype(np.float32)
    slopes = (np.hypot(*np.gradient(it)) for it in (shades, blurred(shades, 1)))
    now, softer = (float(np.percentile(it, 99.5)) for it in slopes)
    return now / (softer + 1e-3)
