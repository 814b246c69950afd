"""Where a card lies in a patch, and the fine alignment of a picture to it."""

from typing import NamedTuple

import cv2
import numpy as np

from vision.appearance import CROP, Planes, lightness, planes, smoothing
from vision.pictures import Picture

# From blurred to sharp: the first finds its way from afar, the second ends within a small part of a pixel.
# Each has a fine and a broad sigma, and the width of a rim that counts for less.
_BANDS = ((1.8, 5.0, 14), (1.0, 3.5, 7))
_MOST_STEPS = 6
_SETTLED = 0.08  # pixels
_MIDDLE = (CROP - 1) / 2


class Pose(NamedTuple):
    """Takes a point of the crop, as a complex number from its middle, to the patch's pixels."""

    scale: complex  # its angle is the skew
    centre: complex

    def crop(self, picture: Picture | Planes, side: int = CROP) -> Planes:
        a, origin = self.scale, self.centre - self.scale * complex(side - 1, side - 1) / 2
        matrix = np.array([(a.real, -a.imag, origin.real), (a.imag, a.real, origin.imag)])
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        crop = cv2.warpAffine(picture, matrix, (side, side), flags=flags, borderMode=cv2.BORDER_REPLICATE)
        return np.asarray(crop, np.float32)

    def distance(self, other: "Pose") -> float:
        """The most that any point of the card differs by, as a share of its side."""
        apart = abs(self.centre - other.centre) + abs(self.scale - other.scale) * CROP / 2
        return apart / (abs(self.scale) * CROP)


class Patch:
    """A picture in the two forms that alignment needs."""

    def __init__(self, picture: Picture) -> None:
        self._colours = picture.astype(np.float32)
        self.shades = lightness(planes(picture))

    def crop(self, pose: Pose) -> Planes:
        return planes(pose.crop(self._colours))


class Aligner:
    """Inverse compositional Lucas-Kanade, for place, size and skew.

    The band-pass filter and the least squares are both linear, so each step is one warp and one product.
    """

    def __init__(self, picture: Planes) -> None:
        shades = self._shades = lightness(picture)
        down, right = np.gradient(shades)
        y, x = np.indices(shades.shape) - _MIDDLE
        basis = np.array([shades, right, down, x * right + y * down, x * down - y * right], np.float32)
        self._solvers = [_solver(basis, *band) for band in _BANDS]

    def refined(self, patch: Patch, pose: Pose, hidden: Planes | None = None) -> Pose:
        """Where `hidden` is 1, the crop is replaced by our own picture, and so pulls neither way."""
        filler = None if hidden is None else self._filler(pose.crop(patch.shades), hidden)
        for solver in self._solvers:
            for _ in range(_MOST_STEPS):
                crop = pose.crop(patch.shades)
                if hidden is not None and filler is not None:
                    crop += hidden * (filler - crop)
                gain, *moves = (solver @ crop.ravel()).tolist()
                if gain <= 1e-3:
                    return pose
                shift, stretch = complex(*moves[:2]) / gain, complex(*moves[2:]) / gain
                step = abs(shift) + abs(stretch) * CROP / 2
                damping = min(1, 3 / (step + 1e-9))
                scale = pose.scale / (1 + stretch * damping)
                pose = Pose(scale, pose.centre - scale * shift * damping)
                if step < _SETTLED:
                    break
        return pose

    def _filler(self, crop: Planes, hidden: Planes) -> Planes:
        shown = hidden < 0.5
        if not shown.any():
            return crop
        own, seen = self._shades[shown], crop[shown]
        return np.asarray(
            (self._shades - own.mean()) * seen.std() / (own.std() + 1e-3) + seen.mean(), np.float32
        )


def _solver(basis: Planes, fine: float, broad: float, rim: int) -> Planes:
    near, far = smoothing(CROP, fine), smoothing(CROP, broad)
    filtered = (near @ basis @ near.T - far @ basis @ far.T).reshape(len(basis), -1).astype(float)
    # Until the pose is right, the rim holds the card's edge, which can be bolder than anything on it.
    fading = np.clip((CROP / 2 - abs(np.arange(CROP) - _MIDDLE) - 1) / rim, 0, 1) ** 2
    weighted = filtered * np.outer(fading, fading).ravel()
    normal = weighted @ filtered.T
    # A face with no detail along some direction, such as a plain stripe, stays where it is along it.
    stiffness = np.diag([0, 1, 1, CROP**2 / 6, CROP**2 / 6]) * 0.02 * (normal[1, 1] + normal[2, 2])
    rows = np.linalg.solve(normal + stiffness + np.eye(len(basis)), weighted).reshape(basis.shape)
    return np.asarray((near.T @ rows @ near - far.T @ rows @ far).reshape(len(basis), -1), np.float32)
