"""Puts a picture of a card in the light of another, so that only their print differs."""

import cv2
import numpy as np

from vision.features import Floats, blurred, log_colours
from vision.pictures import Picture, resized

SIDE, RIM = 56, 4
"""A card is compared at this many pixels, without a rim of so many more, in which the table may show."""

_WEIGHTS = np.array([1, 1.7, 1.7], np.float32)  # of lightness, and of the two axes of colour
_LEVELS = 80  # to a unit of log colour
_STIFFNESS = 0.004  # with which colours resist being mixed


def card_colours(picture: Picture) -> Floats:
    """Returns a card's log colours, scaled so that equal distances are about equally plain to see."""
    colours = blurred(log_colours(resized(picture, *[SIDE + 2 * RIM] * 2)), 0.7)
    return colours[RIM:-RIM, RIM:-RIM] * _WEIGHTS


def relit(colours: Floats, reference: Floats, broadest_mark: int) -> Floats:
    """Takes out how a card differs from a reference in contrast, colour cast and shadow.

    A difference that is broader than `broadest_mark` pixels is taken for a shadow.
    """
    seen, wanted = ((it - blurred(it, 4))[::2, ::2].reshape(-1, 3) for it in (colours, reference))
    # Only print that both have says how the contrast differs, so a mark cannot be explained away.
    mixing = np.eye(3, dtype=np.float32)
    for _ in range(2):
        misses = np.square(seen @ mixing - wanted).sum(axis=1)
        weights = 1 / (1 + misses / (2 * np.median(misses) + 1e-3)) ** 2
        gain = np.sqrt((weights @ np.square(wanted) + 0.1).sum() / (weights @ np.square(seen) + 0.1).sum())
        prior, weighted = _STIFFNESS * weights.sum() * np.eye(3), seen.T * weights
        mixing = np.linalg.solve(weighted @ seen + prior, weighted @ wanted + gain * prior).astype(np.float32)
    colours = colours @ mixing
    change = colours - reference
    cast = np.median(change[::3, ::3], axis=(0, 1))
    levels = ((change - cast) * _LEVELS + 128.5).clip(0, 255).astype(np.uint8)
    reach = broadest_mark
    padded = cv2.copyMakeBorder(levels, reach, reach, reach, reach, cv2.BORDER_REFLECT)
    shadow = cv2.medianBlur(padded, 2 * reach + 1)[reach:-reach, reach:-reach]
    return np.asarray(colours - cast - (shadow - np.float32(128)) / _LEVELS, np.float32)
