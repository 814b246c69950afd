"""Finds a card by its four edges, for one that is plain or of which there is no picture yet."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from vision.features import SPAN, Floats
from vision.pose import Pose

_REACH = 0.22  # of a square
# An edge counts for no more than this, so that a faint one all along a side beats bold print along a part.
_BOLDEST = 0.12


def find_outline(colours: Floats, sizes: Sequence[float], skews: Iterable[float]) -> Pose:
    """Tries a patch's log colours for cards of these sizes, in squares, at these skews, in degrees."""
    pitch = len(colours) / SPAN
    best, pose = -np.inf, Pose()
    for skew in skews:
        heading = complex(np.exp(1j * np.radians(skew)))
        upright = Pose(heading).cut(colours, len(colours))
        across, down = (_edges_summed(it) for it in (upright, upright.swapaxes(0, 1)))
        for size in sizes:
            side, reach = round(size * pitch), round(_REACH * pitch)
            starts = np.arange(-reach, reach + 1) + (len(colours) - side) // 2
            scores = _opposite_edges(across, starts, side) * _opposite_edges(down, starts, side).T
            if scores.max() > best:
                top, left = starts[list(np.unravel_index(scores.argmax(), scores.shape))]
                centre = (complex(left, top) + (side - len(colours)) * (0.5 + 0.5j)) / pitch
                best, pose = scores.max(), Pose(heading * side / pitch, heading * centre)
    return pose


def _edges_summed(colours: Floats) -> Floats:
    """Returns the strength of an edge to the left of each pixel, summed down the columns."""
    steps = np.square(colours[:, 3:] - colours[:, :-3]) + np.square(colours[:, 2:-1] - colours[:, 1:-2])
    strength = np.sqrt(steps @ np.ones(3, np.float32))
    sums = np.zeros((len(colours) + 1,) * 2, np.float32)
    sums[1:, 2:-2] = np.cumsum(strength / (strength + _BOLDEST), axis=0)
    return sums


def _opposite_edges(sums: Floats, starts: NDArray[np.int_], side: int) -> Floats:
    """Scores a card's left and right edges, for each top and left that it may have."""
    along = (sums[starts + side] - sums[starts]) / side
    return np.asarray(np.sqrt(along[:, starts] * along[:, starts + side]), np.float32)
