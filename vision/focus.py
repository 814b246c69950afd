"""Notices when a camera's picture is softer than usual, as while it is shaken or hunts for its focus."""

import math
from collections import deque
from statistics import median
from typing import NamedTuple

import cv2
import numpy as np

from vision.grid import Grid
from vision.pictures import Picture

_LINES = 48  # of pixels, in each direction
_NEAR, _FAR = 2, 8  # pixels
_CLEARLY_LESS = 0.87
_PATIENCE_SECONDS = 3.0
_SAMPLES, _SAMPLE_SECONDS = 31, 0.5


class Sharpness(NamedTuple):
    """A Sharpness measures a board's boldest edges in two ways. Cards can lower either, and a blur both."""

    abruptness: float = 0  # the share of an edge's step that is made within a pixel or two
    strength: float = 0  # that part of the step, as a share of the board's brightness

    def is_below(self, other: "Sharpness") -> bool:
        return all(own < _CLEARLY_LESS * others for own, others in zip(self, other, strict=True))


def sharpness(frame: Picture, grid: Grid) -> Sharpness:
    """Measures along a few rows and a few columns of pixels, and returns the softer of the two."""
    left, top, width, height = cv2.boundingRect(grid.corners.clip(0).astype(np.float32))
    board = frame[top : top + height, left : left + width, 1]
    if min(board.shape) <= _FAR:
        return Sharpness()
    across, down = (_along(it[:: max(1, len(it) // _LINES)]) for it in (board, board.T))
    return Sharpness(*map(min, across, down))


def _along(lines: Picture) -> Sharpness:
    shades = lines.astype(np.float32)
    # The fourth power leaves noise out.
    near, far = (
        float(np.square(np.square(shades[:, step:] - shades[:, :-step])).mean()) ** 0.25
        for step in (_NEAR, _FAR)
    )
    return Sharpness(near / (far + 0.1), near / (float(shades.mean()) + 1))


class FocusWatch:
    """A FocusWatch says whether a frame is worth reading. A blur that lasts becomes the usual."""

    def __init__(self) -> None:
        # The usual is their median, since a bold sleeve makes a frame seem sharper than any without it.
        self._samples = deque[Sharpness](maxlen=_SAMPLES)
        self._sample_at, self._soft_since = -math.inf, math.inf

    def accepts(self, frame: Sharpness, now: float) -> bool:
        if self._samples and frame.is_below(Sharpness(*map(median, zip(*self._samples, strict=True)))):
            self._soft_since = min(self._soft_since, now)
            if now - self._soft_since < _PATIENCE_SECONDS:
                return False
            self._samples.clear()
        if now >= self._sample_at or not self._samples:
            self._samples.append(frame)
            self._sample_at = now + _SAMPLE_SECONDS
        self._soft_since = math.inf
        return True
