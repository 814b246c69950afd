"""Describes where a card or a sheet lies, and cuts it out of a picture."""

from typing import Any, NamedTuple, TypeVar

import cv2
import numpy as np
from numpy.typing import NDArray

T = TypeVar("T", np.uint8, np.floating[Any])


class Pose(NamedTuple):
    """A Pose is the size, angle and centre of a square thing, as complex numbers with y pointing down.

    The unit is the side of whatever it lies on, and 0 is the middle of that.
    """

    scale: complex = 1  # its angle is how far the thing is rotated clockwise
    centre: complex = 0

    def to_outer(self, point: complex) -> complex:
        """Converts a point on the thing to a point on what it lies on."""
        return self.centre + self.scale * point

    def compose(self, inner: "Pose") -> "Pose":
        """Returns the pose of something that lies on this thing at `inner`."""
        return Pose(self.scale * inner.scale, self.to_outer(inner.centre))

    def inverse(self) -> "Pose":
        return Pose(1 / self.scale, -self.centre / self.scale)

    def distance(self, other: "Pose") -> float:
        """Returns about how far apart the two put the thing's edge, as a share of its side."""
        return (abs(self.centre - other.centre) + abs(self.scale - other.scale) / 2) / abs(self.scale)

    def cut(self, picture: NDArray[T], pixels: int, border: int = cv2.BORDER_REPLICATE) -> NDArray[T]:
        """Cuts the thing out of a square picture of what it lies on, and sets it upright."""
        step = self.scale * len(picture) / pixels
        origin = self.centre * len(picture) + (len(picture) - 1 - step * (pixels - 1)) * (0.5 + 0.5j)
        matrix = np.array([(step.real, -step.imag, origin.real), (step.imag, step.real, origin.imag)])
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        cut = cv2.warpAffine(picture, matrix, (pixels, pixels), flags=flags, borderMode=border)
        return np.asarray(cut, picture.dtype)
