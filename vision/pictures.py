"""Converts and scales pictures, which in `vision` are upright, 8-bit, and blue, green and red."""

from typing import TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

Picture: TypeAlias = NDArray[np.uint8]


def encode(picture: Picture, suffix: str) -> bytes:
    return cv2.imencode(suffix, picture)[1].tobytes()


def in_colour(frame: Picture) -> Picture:
    """Converts a camera frame of one, three or four channels to three."""
    if frame.ndim == 3 and frame.shape[2] == 3:
        return frame
    conversion = cv2.COLOR_BGRA2BGR if frame.shape[2:] == (4,) else cv2.COLOR_GRAY2BGR
    return np.asarray(cv2.cvtColor(frame, conversion), np.uint8)


def without_colour(picture: Picture) -> Picture:
    """Returns a picture in grey, with its three channels, and its fourth if it has one."""
    return np.dstack([in_colour(grey(picture)), picture[..., 3:]])


def resized(picture: Picture, width: int, height: int) -> Picture:
    return np.asarray(cv2.resize(picture, (width, height), interpolation=cv2.INTER_AREA), np.uint8)


def within(picture: Picture, longest_side: int) -> Picture:
    height, width = picture.shape[:2]
    scale = longest_side / max(width, height)
    return (
        picture
        if scale >= 1
        else resized(picture, max(1, round(width * scale)), max(1, round(height * scale)))
    )


def grey(frame: Picture) -> Picture:
    return frame if frame.ndim == 2 else np.asarray(cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY), np.uint8)
