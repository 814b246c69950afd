"""Tells whether anything moved between two looks at a square."""

import cv2

from vision.pictures import Picture

# Averaged over a tenth of a square, sensor noise stays well under this many grey levels.
_BLOCKS = (14, 14)
_NOISE = 12


def moved(before: Picture, after: Picture) -> bool:
    coarse = [cv2.resize(square, _BLOCKS, interpolation=cv2.INTER_AREA) for square in (before, after)]
    return bool(cv2.absdiff(coarse[0], coarse[1]).max() > _NOISE)
