"""Runs the small network that judges whether a crop shows an expected picture.

The network has learnt how light, lenses, printers and stray objects change a picture, and no particular art.
`python -m training` makes it.
"""

import threading
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from vision.features import OPPONENT, Floats, Patch, in_patch
from vision.pictures import Picture, resized
from vision.pose import Pose

WEIGHTS = Path(__file__).with_name("comparator.onnx")

# A crop has this many pixels a side. A card fills all but a rim, in which its edge shows.
CROP, RIM = 48, 3
CROP_SPAN = CROP / (CROP - 2 * RIM)
CELLS = CROP // 4  # along the side of the network's maps
CHANNELS = 10

# The network learns from harder pictures than tables give, which leaves it too doubtful. These correct that.
_MISFIT_GAIN, _BELIEF_BIAS = (1, 1.6), (1.3, 1.3)  # for cards, and for sheets

_SOFT, _BROAD = 1.2, 6  # sigmas, in pixels


class Pair(NamedTuple):
    """A Pair is one question for the network: a crop of a photo, and the picture that it may show."""

    crop: Picture
    expected: Picture  # its fourth channel says where anything is expected


class Comparisons(NamedTuple):
    """Comparisons are the network's answers, with one entry for each pair in each array."""

    misfit: Floats  # a negative log likelihood: 1 more is e times less likely
    believed: Floats  # the chance that the picture is right, given that no rival fits better
    covered: Floats  # for each cell of the crop, the chance that something lies on the picture there
    unexplained: Floats  # the same, or that the print differs there, as it seems to under a flat sheet

    def with_odds_times(self, gains: Floats) -> "Comparisons":
        """Returns the same answers, with the odds of each belief multiplied by its gain."""
        return self._replace(believed=gains * self.believed / (1 + (gains - 1) * self.believed))

    def chances(self, priors: Floats | float = 1) -> Floats:
        """Weighs rival explanations. What their chances leave over is the chance that none is right."""
        odds = np.exp(self.misfit.min() - self.misfit) * priors
        return np.asarray(odds / odds.sum() * self.believed, np.float32)


def crop(patch: Patch, pose: Pose) -> Picture:
    return resized(in_patch(pose, CROP_SPAN).cut(patch.picture, 2 * CROP), CROP, CROP)


def framed(picture: Picture) -> Picture:
    """Draws a card as a crop is expected to show it, with a transparent rim."""
    opaque = cv2.cvtColor(resized(picture, CROP - 2 * RIM, CROP - 2 * RIM), cv2.COLOR_BGR2BGRA)
    return np.asarray(np.pad(opaque, ((RIM, RIM), (RIM, RIM), (0, 0))), np.uint8)


def compare(pairs: Sequence[Pair], as_sheets: bool = False) -> Comparisons:
    planes = inputs(np.array([it.crop for it in pairs]), np.array([it.expected for it in pairs]))
    with _lock:
        _network().setInput(planes)
        maps, logits = (np.array(it, np.float32) for it in _network().forward(("maps", "logits")))
    kind = int(as_sheets)
    misfit = _MISFIT_GAIN[kind] * np.logaddexp(0, maps[:, kind]).sum(axis=(1, 2))
    believed = _chance(logits[:, kind].ravel() + _BELIEF_BIAS[kind])
    return Comparisons(misfit, believed, _chance(maps[:, 2]), _chance(maps[:, 2:].max(axis=1)))


def inputs(crops: Picture, expected: Picture) -> Floats:
    """Builds the network's input planes: both pictures, the residual of a linear fit, and the mask."""
    mask = expected[:, None, ..., 3].astype(np.float32) / 255
    seen, wanted = (_log_colours(it[..., :3], mask) for it in (crops, expected))
    both = np.concatenate([seen * mask, wanted * mask, mask], axis=1)
    around = _smoothed(both, _BROAD)
    detail = both[:, :6] - mask * around[:, :6] / (around[:, 6:] + 1e-4)

    # Any mix of colours and any softness is allowed, since the network sees the true colours beside this.
    basis = np.concatenate([detail[:, 3:], _smoothed(detail[:, 3:4], _SOFT)], axis=1)
    basis, target = basis.reshape(len(mask), 4, -1), detail[:, :3].reshape(len(mask), 3, -1)
    normal = basis @ basis.transpose(0, 2, 1) + np.eye(4, dtype=np.float32)
    fitted = (target @ basis.transpose(0, 2, 1)) @ np.linalg.inv(normal) @ basis
    boldness = np.sqrt(np.einsum("ncp,ncp->n", fitted, fitted) / CROP**2) + 0.04
    residual = ((target - fitted) / boldness[:, None, None]).reshape(seen.shape)
    return np.concatenate([2 * seen, 2 * both[:, 3:6], residual.clip(-4, 4), mask], axis=1, dtype=np.float32)


def _log_colours(pictures: Picture, mask: Floats) -> Floats:
    planes = np.ascontiguousarray(pictures.transpose(0, 3, 1, 2), np.float32)
    mean = (planes * mask).sum(axis=(1, 2, 3), keepdims=True) / (3 * mask.sum(axis=(2, 3), keepdims=True) + 1)
    logs = np.log(planes * (0.8 / (mean + 3)) + 0.2)
    return np.asarray((OPPONENT @ logs.reshape(len(logs), 3, -1)).reshape(logs.shape), np.float32)


def _smoothed(planes: Floats, sigma: float) -> Floats:
    matrix = _gaussian(sigma)
    return matrix @ (planes.reshape(-1, CROP) @ matrix).reshape(planes.shape)


@cache
def _gaussian(sigma: float) -> Floats:
    steps = np.arange(CROP) / sigma
    weights = np.exp(-0.5 * np.minimum((steps[:, None] - steps) ** 2, 30))
    return np.asarray(weights / weights[CROP // 2].sum(), np.float32)


def _chance(logits: Floats) -> Floats:
    return np.asarray((1 + np.tanh(logits / 2)) / 2, np.float32)


_lock = threading.Lock()  # a network keeps its input between two calls


@cache
def _network() -> cv2.dnn.Net:
    return cv2.dnn.readNetFromONNX(np.fromfile(WEIGHTS, np.uint8))
