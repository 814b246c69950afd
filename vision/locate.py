"""Finds a board in a picture by the markers round it."""

import cv2
import numpy as np

from vision import markers
from vision.grid import BadCorners, Grid
from vision.pictures import Picture

# Markers along one side alone would leave the far side to guesswork.
_LEAST_SIDES = 3
_TOLERANCE_PIXELS = 4


def locate(picture: Picture, columns: int, rows: int) -> Grid | None:
    known = {marker.id: marker for marker in markers.layout(columns, rows)}
    detector = cv2.aruco.ArucoDetector(cv2.aruco.getPredefinedDictionary(markers.DICTIONARY))
    outlines, ids, _ = detector.detectMarkers(picture)
    numbers = [] if ids is None else [int(number) for number in np.ravel(ids)]
    seen = [
        (known[number], outline) for number, outline in zip(numbers, outlines, strict=True) if number in known
    ]
    if len({marker.side for marker, _ in seen}) < _LEAST_SIDES:
        return None
    on_board = np.array([marker.corners for marker, _ in seen], np.float32).reshape(-1, 1, 2)
    in_picture = np.array([outline for _, outline in seen], np.float32).reshape(-1, 1, 2)
    lens, agreeing = cv2.findHomography(on_board, in_picture, cv2.RANSAC, _TOLERANCE_PIXELS)
    if lens is None or agreeing.mean() < 0.75:  # as with the markers of a board of another size
        return None
    corners = np.array([[(0, 0), (columns, 0), (columns, rows), (0, rows)]], np.float32)
    try:
        return Grid(columns, rows, cv2.perspectiveTransform(corners, lens)[0].tolist())
    except BadCorners:
        return None
