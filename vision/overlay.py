"""Draws the straightened board, with what was read on each square."""

from collections.abc import Collection, Mapping

import cv2
import numpy as np

from vision.board import Reading
from vision.grid import Grid, Place
from vision.pictures import Picture

PIXELS = 96  # to a square

_SURE, _UNSURE, _INK, _VEIL = (77, 150, 21), (0, 140, 255), (255, 255, 255), (150, 140, 130)
_FONT, _SIZE, _LINE = cv2.FONT_HERSHEY_SIMPLEX, 0.36, 12


def overlay(
    frame: Picture,
    grid: Grid,
    readings: Mapping[Place, Reading],
    shown: Collection[Place] | None = None,
) -> Picture:
    """Returns the board with each reading marked on it. Squares that are not in `shown` are painted out."""
    board = grid.straightened(frame, PIXELS)
    for column, row in grid.places:
        square = board[row * PIXELS : (row + 1) * PIXELS, column * PIXELS : (column + 1) * PIXELS]
        if shown is not None and (column, row) not in shown:
            square[:] = _VEIL
        if (reading := readings.get((column, row))) and not reading.empty:
            square[:] = _marked(square.copy(), reading)
    return board


def _marked(square: Picture, reading: Reading) -> Picture:
    colour = _SURE if reading.sure else _UNSURE
    cv2.rectangle(square, (1, 1), (PIXELS - 2, PIXELS - 2), colour, 2)
    if reading.rotation is not None:  # a pointer to the top of the face's picture
        tip = (
            np.array([-8 - 34j, 8 - 34j, -46j]) * 1j ** (reading.rotation // 90) + complex(PIXELS, PIXELS) / 2
        )
        cv2.fillConvexPoly(square, np.rint([tip.real, tip.imag]).T.astype(np.int32), colour, cv2.LINE_AA)
    lines = [reading.face or "", "+".join(reading.sheets or ())] if reading.sure else ["?"]
    for number, line in enumerate(filter(None, reversed(lines))):
        size = min(_SIZE, _SIZE * (PIXELS - 8) / cv2.getTextSize(line, _FONT, _SIZE, 1)[0][0])
        width, foot = cv2.getTextSize(line, _FONT, size, 1)[0][0], PIXELS - 6 - number * _LINE
        cv2.rectangle(square, (2, foot - _LINE + 3), (5 + width, foot + 2), colour, cv2.FILLED)
        cv2.putText(square, line, (4, foot), _FONT, size, _INK, 1, cv2.LINE_AA)
    return square
