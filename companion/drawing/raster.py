"""This module turns a drawing into pixels."""

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.drawing.vector import SIZE, Drawing, Path, Point
from vision.pictures import Picture

_OVERSAMPLING = 4
_t = np.linspace(0, 1, 13)[1:, None]
_BEZIER_WEIGHTS = np.hstack([(1 - _t) ** 3, 3 * _t * (1 - _t) ** 2, 3 * _t**2 * (1 - _t), _t**3])


def raster(drawing: Drawing, pixels: int) -> Picture:
    """Returns the drawing on white, as a square picture with blue, green and red channels."""
    canvas = np.full((pixels * _OVERSAMPLING, pixels * _OVERSAMPLING, 3), 255, np.uint8)
    scale = len(canvas) / SIZE
    for shape in drawing:
        lines = _flattened(shape.path, scale)
        if shape.fill:
            cv2.fillPoly(canvas, lines, _channels(shape.fill))
        if shape.stroke:
            cv2.polylines(canvas, lines, False, _channels(shape.stroke), max(1, round(shape.width * scale)))
    return np.asarray(cv2.resize(canvas, (pixels, pixels), interpolation=cv2.INTER_AREA), np.uint8)


def _flattened(path: Path, scale: float) -> list[NDArray[np.int32]]:
    lines: list[list[Point]] = []
    for command, points in path:
        if command == "M":
            lines.append([*points])
        elif command == "C":
            lines[-1] += (_BEZIER_WEIGHTS @ np.array([lines[-1][-1], *points])).tolist()
        else:
            lines[-1] += points or lines[-1][:1]
    return [np.rint(np.array(line) * scale - 0.5).astype(np.int32) for line in lines]


def _channels(colour: str) -> tuple[int, ...]:
    return tuple(reversed(bytes.fromhex(colour[1:])))
