"""Finds how a known card is turned, by correlating its face with the square in each of four turns."""

from itertools import product
from typing import TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.grid import SQUARE
from vision.pictures import Picture

Detail: TypeAlias = NDArray[np.float32]

TURNS = (0, 90, 180, 270)

# How the card may lie: its size as a share of the square, and its skew in degrees.
_SIZES = (1.0, 0.9, 0.8)
_SKEWS = (-8, -4, 0, 4, 8)
# The rim is left out: it looks the same in every turn, and shows whatever the card lay on.
_INNER = 0.84

_LEAST_MATCH = 0.6
# The best turn must beat each other by this share of what separates them on a perfect picture.
_LEAST_LEAD = 0.25
_LOOK_ALIKE = 0.97
# In grey levels. Correlation with anything flatter than this means nothing.
_LEAST_CONTRAST = 0.5


class Face:
    """A card's picture, ready to be looked for.

    `period` is the least turn that changes nothing that matters, such as 180 for a straight road.
    """

    def __init__(self, picture: Picture, period: int = 360) -> None:
        self._poses = [_posed(picture, size, skew) for size, skew in product(_SIZES, _SKEWS)]
        upright = _posed(picture, 1.0, 0)
        self._blank = upright.std() < _LEAST_CONTRAST
        # Two pixels of play, since a symmetric face is seldom cut out exactly on centre.
        roomy = cv2.copyMakeBorder(upright, 2, 2, 2, 2, cv2.BORDER_REPLICATE).astype(np.float32)
        self._likeness = {
            turn: 1.0 if turn % period == 0 else _match(roomy, _turned(upright, turn)) for turn in TURNS
        }

    def turn_in(self, square: Picture) -> int | None:
        """Degrees clockwise from the face's picture, or None if the square does not show it for certain."""
        seen = _detail(square)
        if self._blank or seen.std() < _LEAST_CONTRAST:
            return None
        # Turning the square back is cheaper than keeping every pose in every turn.
        scores = {turn: max(_match(_turned(seen, -turn), pose) for pose in self._poses) for turn in TURNS}
        best = max(scores, key=scores.__getitem__)
        if scores[best] < _LEAST_MATCH:
            return None
        for turn, score in scores.items():
            likeness = self._likeness[(turn - best) % 360]
            if likeness < _LOOK_ALIKE and scores[best] - score < _LEAST_LEAD * (1 - likeness):
                return None
        return best


def _detail(picture: Picture) -> Detail:
    """The picture without its noise, and without slow changes of light such as shadows."""
    grey = picture.astype(np.float32)
    return np.asarray(cv2.GaussianBlur(grey, (0, 0), 0.9) - cv2.GaussianBlur(grey, (0, 0), 5), np.float32)


def _posed(picture: Picture, size: float, skew: float) -> Detail:
    side = round(SQUARE * size)
    detail = _detail(np.asarray(cv2.resize(picture, (side, side), interpolation=cv2.INTER_AREA), np.uint8))
    centre = (side - 1) / 2
    rotation = cv2.getRotationMatrix2D((centre, centre), skew, 1)
    skewed = cv2.warpAffine(detail, rotation, (side, side), borderMode=cv2.BORDER_REPLICATE)
    rim = round(side * (1 - _INNER) / 2)
    return np.ascontiguousarray(skewed[rim:-rim, rim:-rim], np.float32)


def _turned(detail: Detail, degrees: int) -> Detail:
    return np.ascontiguousarray(np.rot90(detail, -degrees // 90))


def _match(detail: Detail, template: Detail) -> float:
    return float(cv2.matchTemplate(detail, template, cv2.TM_CCOEFF_NORMED).max())
