"""Straightens the squares of a board that a camera sees at an angle."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.pictures import Picture

# A straightened square is this many pixels wide, and has a margin for a card that lies off centre.
SQUARE = 56
MARGIN = 14


class BadCorners(ValueError):
    pass


class Grid:
    def __init__(self, columns: int, rows: int, corners: Sequence[tuple[float, float]]) -> None:
        """`corners`, in pixels, are the board's top left, top right, bottom right, bottom left."""
        outline = np.array(corners, np.float32)
        if outline.shape != (4, 2) or not _runs_clockwise(outline.astype(float).tolist()):
            raise BadCorners
        board = np.array([(0, 0), (columns, 0), (columns, rows), (0, rows)], np.float32)
        self._to_picture = cv2.getPerspectiveTransform(board, outline)
        # Sampling a large photo sparsely would turn fine print into noise, so it is sampled densely first.
        pixels_a_square = (cv2.contourArea(outline) / (columns * rows)) ** 0.5
        self._density = int(np.clip(round(pixels_a_square / SQUARE), 1, 8))

    def square(self, picture: Picture, column: int, row: int) -> Picture:
        """One square with its margin, as if seen from straight above."""
        side, step = SQUARE + 2 * MARGIN, 1 / (SQUARE * self._density)
        origin = step / 2 - MARGIN / SQUARE
        to_board = np.array([(step, 0, column + origin), (0, step, row + origin), (0, 0, 1)])
        dense = cv2.warpPerspective(
            picture,
            self._to_picture @ to_board,
            (side * self._density,) * 2,
            flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
            borderMode=cv2.BORDER_REPLICATE,
        )
        return np.asarray(cv2.resize(dense, (side, side), interpolation=cv2.INTER_AREA), np.uint8)


def _runs_clockwise(points: list[list[float]]) -> bool:
    """False for corners that are crossed, in a line, or mirrored: no camera sees a board that way."""
    triples = zip(points, points[1:] + points[:1], points[2:] + points[:2], strict=True)
    return all((bx - ax) * (cy - by) - (by - ay) * (cx - bx) > 1 for (ax, ay), (bx, by), (cx, cy) in triples)
