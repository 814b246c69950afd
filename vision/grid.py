"""Straightens a board that a camera sees at an angle, and through a lens that bends straight lines."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from vision.pictures import Picture, resized

Points: TypeAlias = NDArray[np.float64]
Place: TypeAlias = tuple[int, int]
"""A place is a square's column and row, counted from 0."""

# A straightened square is this many pixels wide, and has a margin for a card that lies off centre.
SQUARE = 100
MARGIN = 30
PATCH = SQUARE + 2 * MARGIN

_UNIT_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], float)


class BadCorners(ValueError):
    """BadCorners means that the corners are not those of a convex quadrilateral."""


class Lens(NamedTuple):
    """A Lens models radial distortion about the picture's middle, by the division model.

    Barrel distortion has a positive `bend`.
    """

    width: int = 2
    height: int = 2
    bend: float = 0

    def straightened(self, points: ArrayLike) -> Points:
        offsets, squares = self._from_middle(points)
        return np.asarray(self._middle + offsets / (1 - self.bend * squares), float)

    def bent(self, points: ArrayLike) -> Points:
        offsets, squares = self._from_middle(points)
        root = np.sqrt(np.maximum(1 + 4 * self.bend * squares, 0))
        return np.asarray(self._middle + offsets * 2 / (1 + root), float)

    @property
    def _middle(self) -> Points:
        return np.array([self.width / 2, self.height / 2], float)

    def _from_middle(self, points: ArrayLike) -> tuple[Points, Points]:
        offsets = np.asarray(points, float) - self._middle
        return offsets, (offsets**2).sum(axis=-1, keepdims=True) / (self._middle**2).sum()


class Grid:
    """A Grid says where a board's squares lie in a picture, by a homography and a lens."""

    def __init__(
        self, columns: int, rows: int, corners: Sequence[Sequence[float]], lens: Lens | None = None
    ) -> None:
        """Takes the board's top left, top right, bottom right and bottom left corners, in pixels.

        In a mirrored picture they run anticlockwise, and every view of the board is then mirrored back.
        """
        self.columns, self.rows, self.lens = columns, rows, lens or Lens()
        self.corners = np.array(corners, float)
        if self.corners.shape != (4, 2) or not _is_convex(self.corners.tolist()):
            raise BadCorners
        self._homography = _homography(_UNIT_SQUARE * (columns, rows), self.lens.straightened(self.corners))

    @property
    def places(self) -> list[Place]:
        """Returns each square's column and row, in reading order."""
        return [(column, row) for row in range(self.rows) for column in range(self.columns)]

    def in_picture(self, points: ArrayLike) -> Points:
        """Converts points from squares, counted from the top left corner, to pixels."""
        on_board = np.asarray(points, float)
        flat = cv2.perspectiveTransform(on_board.reshape(-1, 1, 2), self._homography)
        return self.lens.bent(flat.reshape(on_board.shape))

    def pixels_across(self, column: int, row: int) -> float:
        """Returns the length of a square's shortest side."""
        outline = self.in_picture(np.add(_UNIT_SQUARE, (column, row)))
        return float(np.linalg.norm(outline - np.roll(outline, 1, axis=0), axis=1).min())

    def area(self, column: int, row: int) -> float:
        """Returns how many pixels a square covers."""
        return cv2.contourArea(self.in_picture(np.add(_UNIT_SQUARE, (column, row))).astype(np.float32))

    def patch(self, picture: Picture, column: int, row: int) -> Picture:
        """Cuts out one square with its margin, as if seen from straight above."""
        return self.view(picture, column - MARGIN / SQUARE, row - MARGIN / SQUARE, PATCH / SQUARE, PATCH)

    def straightened(self, picture: Picture, pixels: int) -> Picture:
        """Returns the whole grid from straight above, with this many pixels to a square."""
        return np.vstack(
            [
                np.hstack([self.view(picture, column, row, 1, pixels) for column in range(self.columns)])
                for row in range(self.rows)
            ]
        )

    def view(self, picture: Picture, left: float, top: float, side: float, pixels: int) -> Picture:
        """Cuts out a part of the board so small that the lens hardly bends it. Lengths are in squares."""
        outline = self.in_picture(_UNIT_SQUARE * side + (left, top))
        # Sampling a large photo sparsely would turn fine print into noise, so it is sampled densely first.
        dense = pixels * int(
            np.clip(round(cv2.contourArea(outline.astype(np.float32)) ** 0.5 / pixels), 1, 8)
        )
        view = cv2.warpPerspective(
            picture,
            _homography(_UNIT_SQUARE * dense - 0.5, outline),
            (dense, dense),
            flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
            borderMode=cv2.BORDER_REPLICATE,
        )
        return resized(np.asarray(view, np.uint8), pixels, pixels)


def _homography(source: Points, target: Points) -> Points:
    return np.asarray(
        cv2.getPerspectiveTransform(source.astype(np.float32), target.astype(np.float32)), float
    )


def _is_convex(points: list[list[float]]) -> bool:
    """Returns False for corners that are crossed or in a line, since no camera sees a board that way."""
    triples = zip(points, points[1:] + points[:1], points[2:] + points[:2], strict=True)
    bends = [(bx - ax) * (cy - by) - (by - ay) * (cx - bx) for (ax, ay), (bx, by), (cx, cy) in triples]
    return min(bends) > 1 or max(bends) < -1
