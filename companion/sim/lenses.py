"""This module says where simulated cameras stand, and so where each place on the table falls in a frame.

Places are in squares from a1's outer corner: x along the row, y down the column, and heights above the table.
"""

from math import cos, radians, sin, tan
from random import Random
from typing import NamedTuple, Protocol, Self

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.markers import BORDER

HD, FULL_HD = (1280, 720), (1920, 1080)

_OUTLINE = ((166, 28), (812, 14), (888, 702), (88, 712))  # of the board's paper, in the webcam's frame
_FIELD_OF_VIEW = 67  # degrees along the longer side, as a phone's main camera has in video
_SQUARE_CM = 7


class Lens(Protocol):
    """A Lens projects the table into a frame."""

    @property
    def size(self) -> tuple[int, int]:
        """Returns the frame's width and height."""

    def homography(self, height: float = 0) -> NDArray[np.float64]:
        """Returns the map to pixels from the plane at this height."""


class WebcamLens(NamedTuple):
    """A WebcamLens hangs almost straight above the board, so high that nothing has parallax."""

    board: tuple[int, int]  # columns and rows
    size: tuple[int, int] = (960, 720)

    def homography(self, height: float = 0) -> NDArray[np.float64]:
        paper = _corners(self.board, BORDER).astype(np.float32)
        return np.asarray(cv2.getPerspectiveTransform(paper, np.array(_OUTLINE, np.float32)), float)


class PhoneLens(NamedTuple):
    """A PhoneLens is a pinhole camera that leans beside the board. Angles are in degrees."""

    board: tuple[int, int]  # columns and rows
    size: tuple[int, int]
    position: tuple[float, float, float]
    heading: float  # clockwise, from looking up the columns
    tilt: float  # below the horizon
    roll: float = 0

    @classmethod
    def leaning(
        cls,
        board: tuple[int, int],
        heading: float = 0,
        size: tuple[int, int] = HD,
        tilt: float = 45,
        fill: float = 0.85,
    ) -> Self:
        """Returns a phone aimed at the board, from where the paper takes up this share of the frame."""
        lens = cls(board, size, (0, 0, 0), heading, tilt)
        axes = lens._axes()
        paper = np.c_[_corners(board, BORDER), np.zeros(4)] @ axes.T
        # Each edge of the frame is a plane through the pinhole, which must clear the paper's corners.
        slopes = fill * np.array(size) / 2 / lens._focal_length
        most = (paper[:, :2] - slopes * paper[:, 2:]).max(axis=0)
        least = (paper[:, :2] + slopes * paper[:, 2:]).min(axis=0)
        x, y, z = np.array([*(most + least) / 2, ((least - most) / 2 / slopes).min()]) @ axes
        return lens._replace(position=(x, y, -z))

    def knocked(self, chance: Random) -> Self:
        """Returns the phone after a knock of 1 to 4 cm and 2 to 7 degrees that leaves every square in view.

        Markers may leave the frame. After a harder knock, someone has to aim the phone again.
        """
        while True:
            slide = chance.uniform(1, 4) / _SQUARE_CM * np.exp(2j * np.pi * chance.random())
            swing = np.array([chance.gauss(0, 1) for _ in range(3)])
            heading, tilt, roll = np.add(self[3:], swing / np.linalg.norm(swing) * chance.uniform(2, 7))
            x, y, height = self.position
            position = (x + slide.real, y + slide.imag, height)
            lens = self._replace(position=position, heading=heading, tilt=tilt, roll=roll)
            corners = cv2.perspectiveTransform(_corners(self.board, 0)[None], lens.homography())[0]
            if ((corners > 0) & (corners < self.size)).all():
                return lens

    def homography(self, height: float = 0) -> NDArray[np.float64]:
        (x, y, above), (width, frame_height), focal = self.position, self.size, self._focal_length
        inner = np.array([(focal, 0, width / 2), (0, focal, frame_height / 2), (0, 0, 1)])
        return np.asarray(inner @ self._axes() @ np.array([(1, 0, -x), (0, 1, -y), (0, 0, above - height)]))

    @property
    def _focal_length(self) -> float:
        return max(self.size) / 2 / tan(radians(_FIELD_OF_VIEW / 2))

    def _axes(self) -> NDArray[np.float64]:
        """Returns the directions right, down and ahead, with z pointing into the table."""
        heading, tilt, roll = map(radians, (self.heading, self.tilt, self.roll))
        right = np.array([cos(heading), sin(heading), 0])
        ahead = np.array([sin(heading) * cos(tilt), -cos(heading) * cos(tilt), sin(tilt)])
        down = np.cross(ahead, right)
        return np.array([right * cos(roll) + down * sin(roll), down * cos(roll) - right * sin(roll), ahead])


def _corners(board: tuple[int, int], border: float) -> NDArray[np.float64]:
    return np.asarray(
        np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * np.add(board, 2.0 * border) - border, float
    )
