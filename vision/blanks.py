"""Tells an empty square by what is printed on it, since one that shows no known card need not be empty."""

from collections.abc import Sequence

import numpy as np

from vision.appearance import CROP, Planes, appearance, directions, energy, planes, smooth
from vision.grid import MARGIN, SQUARE
from vision.pictures import Picture, resized

_BLUR = 1.2  # forgives a grid that is a pixel out
_LEAST_MATCH = 0.6
# Under this much contrast, a square is too plain to correlate, and its colour has to do.
_PLAIN = 0.005
_COLOUR_DRIFT = 0.12


def _middle(picture: Picture, margin: int) -> Planes:
    """Without the rim, which the cards next to it may overlap."""
    first = margin + (SQUARE - CROP) // 2
    return planes(picture[first : first + CROP, first : first + CROP])


def _look(middle: Planes) -> Planes:
    """Fine detail alone, since a shadow's edge can be bolder than the little that is printed."""
    look = appearance(middle, _BLUR)
    return look - smooth(look, 2.5)


def _contrast(look: Planes) -> float:
    return float(np.sqrt(energy(look).mean()))


class Blank:
    def __init__(self, picture: Picture) -> None:
        """The picture is of one whole square."""
        middle = _middle(resized(picture, SQUARE, SQUARE), 0)
        look = _look(middle)
        self._direction, self._plain = directions(look), _contrast(look) < _PLAIN
        self._colour = np.log(middle.mean(axis=(1, 2)) + 1)

    def matches(self, middle: Planes, look: Planes) -> bool:
        if not self._plain:
            return bool(directions(look) @ self._direction > _LEAST_MATCH)
        change = np.log(middle.mean(axis=(1, 2)) + 1) - self._colour
        return bool(
            _contrast(look) < 3 * _PLAIN and np.ptp(change) < _COLOUR_DRIFT and abs(change.mean()) < 0.7
        )


def is_empty(patch: Picture, blanks: Sequence[Blank]) -> bool:
    look = _look(middle := _middle(patch, MARGIN))
    return any(blank.matches(middle, look) for blank in blanks)
