"""This module draws the camera's pictures as the host may see them."""

from collections.abc import Sequence

import cv2
import numpy as np

from companion.games.wizard.art.printed_faces import face_picture
from companion.games.wizard.rules.cards import Face
from companion.squares import column_and_row
from companion.storage.calibration import Taught
from companion.tracking.camera_state import CameraState
from vision.decoding import decode
from vision.overlay import overlay
from vision.pictures import encode, resized, within

_RAW_SIDE = 960
_SIDE, _GAP, _PAIRS_ACROSS = 72, 8, 4


def raw(camera: CameraState) -> bytes:
    """Returns the whole frame, with the grid drawn in if it is known."""
    picture = within(camera.frame.picture, _RAW_SIDE).copy()
    scale = len(picture) / len(camera.frame.picture)
    if grid := camera.grid:
        knots = grid.in_picture(np.dstack(np.meshgrid(range(grid.columns + 1), range(grid.rows + 1)))) * scale
        lines = [np.rint(line).astype(np.int32) for line in (*knots, *knots.swapaxes(0, 1))]
        cv2.polylines(picture, lines, False, (80, 220, 40), 1, cv2.LINE_AA)
    return encode(picture, ".jpg")


def board(camera: CameraState, settled_only: bool) -> bytes | None:
    """Returns the straightened board. `settled_only` paints out any square that could be showing a hand."""
    if camera.grid is None:
        return None
    readings = {column_and_row(square): reading for square, reading in camera.readings.items()}
    settled = [place for place, reading in readings.items() if reading.sure and reading.sheets is not None]
    return encode(
        overlay(camera.frame.picture, camera.grid, readings, settled if settled_only else None), ".jpg"
    )


def taught(pictures: Sequence[Taught]) -> bytes | None:
    """Returns each taught face beside the kit's picture of it, so that a slip shows at a glance."""
    if not (faces := [it for it in pictures if it.kind == "face"]):
        return None
    step, across = _SIDE + _GAP, 2 * _SIDE + 3 * _GAP
    sheet = np.full((-(-len(faces) // _PAIRS_ACROSS) * step, _PAIRS_ACROSS * across, 3), 255, np.uint8)
    for index, face in enumerate(faces):
        top, left = index // _PAIRS_ACROSS * step, index % _PAIRS_ACROSS * across
        pair = [resized(it, _SIDE, _SIDE) for it in (face_picture(Face.named(face.name)), decode(face.png))]
        sheet[top : top + _SIDE, left : left + 2 * _SIDE] = np.hstack(pair)
    return encode(sheet, ".jpg")
