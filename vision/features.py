"""Reduces pictures to their local contrast, which is what searching and aligning go by."""

from functools import cache
from typing import Any, TypeAlias

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from vision.grid import PATCH, SQUARE
from vision.pictures import Picture, resized
from vision.pose import Pose

Floats: TypeAlias = NDArray[np.floating[Any]]

# This converts blue, green and red to opponent colours: lightness, and two axes of colour.
OPPONENT = np.array([(0.114, 0.587, 0.299), (0, -0.6, 0.6), (0.6, -0.3, -0.3)], np.float32)

# Features are taken at these two resolutions, in pixels to a square.
COARSE, FINE = 20, 50
SPAN = PATCH / SQUARE  # the side of a patch, in squares

# The search looks at a window in the middle of a card, this many coarse pixels from the middle of its square.
WINDOW, REACH = 14, 6
# Plain pictures have no contrast to correlate, so flatness and colour each count as a little of it.
FLATNESS, COLOUR = 0.06, 0.12

SIGNATURE_SIDE, SIGNATURE_SPAN = 20, 0.88  # in pixels, and as a share of a card
_FADING = np.r_[0.35, 0.75, np.ones(SIGNATURE_SIDE - 4), 0.75, 0.35].astype(np.float32)
_SIGNATURE_WEIGHTS = np.outer(_FADING, _FADING)[..., None] / SIGNATURE_SIDE

_FAINT = 0.05  # contrast below this is not amplified, since it is mostly noise


def blurred(picture: Floats, sigma: float) -> Floats:
    return np.asarray(cv2.GaussianBlur(picture, (0, 0), sigma, borderType=cv2.BORDER_REPLICATE), np.float32)


def log_colours(picture: Picture) -> Floats:
    """Takes logarithms, in which light adds to a colour and so can be subtracted."""
    floor = 0.15 * sum(cv2.mean(picture)[:3]) / 3 + 3  # keeps the noise of dark pixels in bounds
    return np.asarray(cv2.transform(cv2.log(picture.astype(np.float32) + floor), OPPONENT), np.float32)


def contrast(colours: Floats, detail: float, surround: float) -> Floats:
    """Sets each pixel against its surroundings, and evens out the result so that no bold thing dominates."""
    band = blurred(colours, detail) - blurred(colours, surround)
    energy = blurred(np.einsum("yxc,yxc->yx", band, band), surround)
    return np.asarray(band / np.sqrt(energy + _FAINT**2)[..., None], np.float32)


def coarse_features(colours: Floats) -> Floats:
    return contrast(colours, 0.6, 2)


def fine_features(colours: Floats) -> Floats:
    return contrast(colours, 0.9, 3)


def windows(colours: Floats, reach: int) -> Floats:
    """Returns a row of unit length for each window that lies within `reach` pixels of a picture's middle."""
    rim = (len(colours) - WINDOW) // 2 - reach
    layers = np.dstack([coarse_features(colours), colours[..., 1:]])[rim:-rim, rim:-rim]
    views = sliding_window_view(layers, (WINDOW, WINDOW), axis=(0, 1))
    count = (2 * reach + 1) ** 2
    # Colour is coarser than shade in any camera, so every fourth pixel of it will do.
    parts = (
        views[:, :, 0].reshape(count, -1) / WINDOW,
        views[:, :, 1:3, ::2, ::2].reshape(count, -1) * 2 / WINDOW,
        COLOUR * views[:, :, 3:, ::2, ::2].mean(axis=(3, 4)).reshape(count, -1),
        np.full((count, 1), FLATNESS, np.float32),
    )
    return unit(np.hstack(parts))


def unit(rows: Floats) -> Floats:
    """Scales rows to a length of 1, so that the product of two is their correlation."""
    return np.asarray(rows / np.sqrt(np.einsum("...i,...i", rows, rows) + 1e-9)[..., None], np.float32)


def signature(colours: Floats, pose: Pose) -> Floats:
    """Returns a card's descriptor: its detail and overall colour in one row, without its edge."""
    middle = pose._replace(scale=pose.scale * SIGNATURE_SPAN).cut(colours, 2 * SIGNATURE_SIDE)
    small = np.asarray(cv2.resize(middle, (SIGNATURE_SIDE,) * 2, interpolation=cv2.INTER_AREA), np.float32)
    detail = contrast(small, 0.5, 1.7) * _SIGNATURE_WEIGHTS
    _, red, blue, _ = cv2.mean(small)
    return np.concatenate([detail.ravel(), (COLOUR * red, COLOUR * blue, FLATNESS)], dtype=np.float32)


class Patch:
    """A Patch is one square with its margin, as `Grid.patch` cuts it, in the forms that reading needs."""

    def __init__(self, picture: Picture) -> None:
        self.picture = picture
        self.colours = log_colours(resized(picture, *[round(SPAN * FINE)] * 2))
        self._coarse_colours = log_colours(resized(picture, *[round(SPAN * COARSE)] * 2))
        self.coarse, self.fine = coarse_features(self._coarse_colours), fine_features(self.colours)
        self.windows = windows(self._coarse_colours, REACH)
        colours = self.colours  # so that the cache does not keep the patch itself alive
        self.signature = cache(lambda pose: signature(colours, in_patch(pose)))


def in_patch(pose: Pose, span: float = 1) -> Pose:
    """Converts a pose on a square to one on its patch, and widens it to `span` times its side."""
    return Pose(pose.scale * span / SPAN, pose.centre / SPAN)
