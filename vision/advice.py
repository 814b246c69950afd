"""What would help the camera most."""

from collections.abc import Iterator, Mapping
from enum import StrEnum
from statistics import median

import numpy as np

from vision.cards import Reading
from vision.evidence import BLURS
from vision.grid import Grid
from vision.pictures import Picture

_DARK = 35  # the mean grey level
_BURNT, _MOST_BURNT = 252, 0.04  # a grey level, and a share of the board
_FEWEST_PIXELS = 50  # across a square
_MOST_FORESHORTENING = 0.5


class Advice(StrEnum):
    DARK = "dark"
    GLARE = "glare"
    FAR = "far"
    STEEP = "steep"
    CUT_OFF = "cut-off"
    BLURRED = "blurred"


def is_dark(frame: Picture) -> bool:
    return bool(np.percentile(frame[::16, ::16], 95) < _DARK)


def advice(frame: Picture, grid: Grid, readings: Mapping[tuple[int, int], Reading]) -> Iterator[Advice]:
    board, sides = grid.straightened(frame, 12), [grid.pixels_across(*place) for place in grid.places]
    blurs = [reading.blur for reading in readings.values() if reading.blur is not None]
    found = {
        Advice.CUT_OFF: ((grid.corners < 0) | (grid.corners > frame.shape[1::-1])).any(),
        Advice.DARK: board.mean() < _DARK,
        Advice.GLARE: (board.min(axis=2) >= _BURNT).mean() > _MOST_BURNT,
        Advice.FAR: min(sides) < _FEWEST_PIXELS,
        Advice.STEEP: min(sides) < _MOST_FORESHORTENING * max(sides),
        Advice.BLURRED: blurs and median(blurs) >= BLURS[2],
    }
    return (kind for kind, holds in found.items() if holds)
