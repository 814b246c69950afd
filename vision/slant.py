"""Works out a camera's slant from the outlines of some things that are known to be equal squares."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.grid import Points
from vision.quads import UNIT_SQUARE, Quad

_REACH = 12  # squares from the photo's middle, beyond which it is cut off


def from_above(squares: Sequence[Quad], size: Points, pixels: int) -> tuple[Points, Points]:
    """Fits the homography that makes outlines in a photo of this size into squares of so many `pixels`.

    Returns it, and the size of the picture that it makes.
    """
    side = np.median([it.side for it in squares])
    corners = (np.array([it.corners for it in squares]) - size / 2) / size.max()

    def homography(steps: Points) -> Points:
        scale, stretch, shear, across, down = steps
        return np.array([(1 + stretch, shear, 0), (shear, 1 - stretch, 0), (across, down, np.exp(scale))])

    def misses(steps: Points) -> Points:
        flat = cv2.perspectiveTransform(corners, homography(steps)) * size.max() / side
        sides, diagonals = (np.linalg.norm(flat - np.roll(flat, it, axis=1), axis=2) for it in (1, 2))
        return np.asarray(np.log(np.hstack([sides, diagonals[:, :2] / np.sqrt(2)])).ravel(), float)

    # These are Gauss-Newton steps, which heed less and less an outline that does not fit.
    steps, damping = np.zeros(5), np.diag([0, 0.02, 0.02, 0.003, 0.003])
    for tolerance in np.geomspace(0.15, 0.02, 10):
        now = misses(steps)
        slopes = np.array([(misses(steps + it) - now) / 1e-4 for it in 1e-4 * np.eye(5)])
        weighted = slopes / (1 + (now / tolerance) ** 2)
        steps -= np.linalg.solve(weighted @ slopes.T + damping, weighted @ now + damping @ steps)
        steps = steps.clip(-0.6, 0.6)
    centred = np.array([(1, 0, -size[0] / 2), (0, 1, -size[1] / 2), (0, 0, size.max())])
    to_table = np.diag([pixels * size.max() / side] * 2 + [1]) @ homography(steps) @ centred
    outline = cv2.perspectiveTransform(UNIT_SQUARE[None] * size, to_table)[0]
    outline = outline.clip(-_REACH * pixels, _REACH * pixels)
    shift = np.eye(3)
    shift[:2, 2] = -outline.min(axis=0)
    return shift @ to_table, np.ceil(np.ptp(outline, axis=0) / 2).astype(int) * 2
