"""What a card looks like once the light is taken out of it.

Pictures here are stacks of floats, with the channels before the rows and columns.
"""

import math
from functools import cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from vision.pictures import Picture

Planes: TypeAlias = NDArray[np.float32]

# A card is compared at this many pixels, and without its rim, which shows whatever the card lay on.
CROP = 40
INNER = 0.88

LUMA = np.array([0.114, 0.587, 0.299], np.float32)
# Lightness, and two axes of colour. Colour counts for less, since cameras and printers differ most in it.
_AXES = np.array([LUMA, (0, -0.4, 0.4), (0.4, -0.2, -0.2)], np.float32)
_GRAIN = 0.7  # pixels of smoothing, against noise
_LIGHT = 0.16  # of the side: anything broader is taken for light and shade
_DARKEST = 0.2  # of the mean: below this, ratios would be mostly noise


def planes(picture: Picture | Planes) -> Planes:
    return np.ascontiguousarray(picture.transpose(2, 0, 1), np.float32)


@cache
def smoothing(side: int, sigma: float) -> Planes:
    """A Gaussian as a matrix. At the edges it averages what is there, and makes nothing up."""
    steps = np.arange(side, dtype=np.float32)
    weights = np.exp(-0.5 * np.minimum(((steps[:, None] - steps) / max(sigma, 0.01)) ** 2, 50))
    return np.asarray(weights / weights.sum(axis=1, keepdims=True), np.float32)


def smooth(pictures: Planes, sigma: float) -> Planes:
    matrix = smoothing(pictures.shape[-1], sigma)
    across = pictures.reshape(-1, len(matrix)) @ matrix.T  # one large product is quicker than many small ones
    return matrix @ across.reshape(pictures.shape)


def lightness(pictures: Planes) -> Planes:
    return _mixed(LUMA[None], pictures)[..., 0, :, :]


def appearance(pictures: Planes, blur: float = 0) -> Planes:
    """Each pixel against its surroundings, which cancels exposure, white balance and soft shadows."""
    around = smooth(pictures, _LIGHT * pictures.shape[-1])
    detail = smooth(pictures, math.hypot(_GRAIN, blur))
    detail -= around
    around += _DARKEST * around[..., ::4, ::4].mean(axis=(-3, -2, -1), keepdims=True) + 1
    detail /= around
    return _mixed(_AXES, detail)


def directions(looks: Planes) -> Planes:
    """Each as a row of unit length, so that a product of two is their correlation. A flat one stays zero."""
    rows = looks.reshape(*looks.shape[:-3], -1)
    return np.asarray(rows / (np.sqrt(np.einsum("...i,...i", rows, rows))[..., None] + 1e-3), np.float32)


def energy(looks: Planes) -> Planes:
    return np.asarray(np.einsum("...cyx,...cyx->...yx", looks, looks), np.float32)


def _mixed(rows: Planes, pictures: Planes) -> Planes:
    *stack, channels, height, width = pictures.shape
    return (rows @ pictures.reshape(*stack, channels, -1)).reshape(*stack, len(rows), height, width)
