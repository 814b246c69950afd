"""This module tells the phone where the board lies in its picture, and how to move for a better one.

It gives shapes and words, never pixels or faces, so the phone may show all of it during a game.
"""

from collections.abc import Iterable

import cv2
import numpy as np
from numpy.typing import ArrayLike

from companion.games.base.message import Json, Message
from companion.squares import column_and_row
from companion.tracking.camera_state import CameraState
from vision.advice import Advice, advice, is_dark
from vision.grid import Points
from vision.locate import DetectedMarker, locate

_UNIT_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
_LEAST_MARKERS = 2  # from one, the far side of the board is guesswork
_OFF_CENTRE = 0.15  # of the frame


def aim(seen: CameraState) -> Json:
    """Returns the most pressing advice, and the shapes to draw, in shares of the frame's size."""
    picture, grid = seen.frame.picture, seen.grid
    size = picture.shape[1::-1]

    def shapes(outlines: Iterable[ArrayLike]) -> list[list[list[float]]]:
        return [np.round(np.divide(outline, size), 3).tolist() for outline in outlines]

    outline: Points | None
    if grid:
        markers, outline, flaw = [], grid.corners, next(advice(picture, grid), None)
        found = flaw != Advice.CUT_OFF
        hint = flaw if found else _way_to_move(outline / size)
        cards = [column_and_row(at) for at in seen.model.spaces if seen.shows_something_on(at)]
    else:
        markers = [] if seen.markers is None else locate(picture, *seen.model.size).markers
        outline, found, cards = _rough_outline(markers, seen.model.size), False, []
        hint = _why_not_found(seen, None if outline is None else outline / size)
    return {
        "found": found,
        "advice": hint and Message(f"viewfinder.advice.{hint}").to_json(),
        "outline": None if outline is None else shapes([outline])[0],
        "markers": shapes(it.corners for it in markers),
        "cards": shapes(grid.in_picture(_UNIT_SQUARE * 0.8 + 0.1 + it) for it in cards) if grid else [],
    }


def _why_not_found(seen: CameraState, outline: Points | None) -> str:
    if is_dark(seen.frame.picture):
        return Advice.DARK
    if seen.markers is None:
        return "corners"
    if outline is None:
        return "no-board"
    return "covered" if ((outline > 0) & (outline < 1)).all() else _way_to_move(outline)


def _rough_outline(markers: list[DetectedMarker], size: tuple[int, int]) -> Points | None:
    """Returns about where the board lies, from too few markers for a grid. Perspective is left out."""
    if len(markers) < _LEAST_MARKERS:
        return None
    on_board = np.concatenate([it.marker.corners for it in markers])
    in_picture = np.concatenate([it.corners for it in markers])
    affine, *_ = np.linalg.lstsq(np.c_[on_board, np.ones(len(on_board))], in_picture, rcond=None)
    return np.asarray(cv2.transform((_UNIT_SQUARE * size)[None].astype(float), affine.T)[0], float)


def _way_to_move(outline: Points) -> str:
    """Returns which way to turn the phone towards this outline, or "back" if turning will not do."""
    least, most = outline.min(axis=0), outline.max(axis=0)
    if ((least < 0) & (most > 1)).any():
        return "back"
    x, y = (least + most) / 2 - 0.5
    gains = {"left": -x, "right": x, "up": -y, "down": y, "back": _OFF_CENTRE}
    return max(gains, key=gains.__getitem__)
