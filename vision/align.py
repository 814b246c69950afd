"""Aligns a known picture with a patch, to a small part of a pixel."""

import numpy as np

from vision.features import Floats, in_patch
from vision.pose import Pose

_MOST_STEPS = 6
_SETTLED, _LONGEST_STEP = 0.1, 1.5  # pixels
_RIM = 0.14  # a share of the side


def _rim_weights(side: int) -> Floats:
    """Returns weights that fade towards a card's rim, where its edge and its neighbours show."""
    inward = 0.5 - abs((np.arange(side, dtype=np.float32) + 0.5) / side - 0.5)
    fading = np.clip(inward / _RIM, 0, 1) ** 2
    return np.asarray(np.outer(fading, fading), np.float32)


class Aligner:
    """An Aligner refines position, size and angle by inverse compositional Lucas-Kanade steps."""

    def __init__(self, features: Floats) -> None:
        side = self._side = len(features)
        down, right = np.gradient(features, axis=(0, 1))
        y, x = (np.indices((side, side, 1), np.float32)[:2] + 0.5) / side - 0.5
        basis = np.array([features, right, down, x * right + y * down, x * down - y * right])
        weighted = (basis * _rim_weights(side)[..., None]).reshape(len(basis), -1)
        normal = weighted @ basis.reshape(len(basis), -1).T
        # A picture with no detail along some direction, such as a plain stripe, stays put along it.
        stiffness = np.diag([0, 1, 1, 0.3, 0.3]) * 0.02 * (normal[1, 1] + normal[2, 2]) + 0.1 * np.eye(5)
        self._solver = (np.linalg.inv(normal + stiffness) @ weighted).astype(np.float32)

    def refine(self, features: Floats, pose: Pose) -> Pose:
        """Moves a pose to where the picture best fits a patch's features of the same resolution."""
        for _ in range(_MOST_STEPS):
            gain, *moves = (self._solver @ in_patch(pose).cut(features, self._side).ravel()).tolist()
            if gain < 0.05:
                break
            shift, stretch = complex(*moves[:2]) / gain, complex(*moves[2:]) / gain
            step = abs(shift) + abs(stretch) / 2
            share = min(1, _LONGEST_STEP / (step + 1e-9)) / self._side
            pose = pose.compose(Pose(1 + stretch * share, shift * share).inverse())
            if step < _SETTLED:
                break
        return pose
