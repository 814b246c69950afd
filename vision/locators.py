"""Keeps a board located in a camera's frames: by its markers, by its print, or from dragged corners."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from vision.grid import BadCorners, Grid, Lens, Place, Points
from vision.landmarks import LandmarkLocator
from vision.locate import locate, unmoved_markers
from vision.pictures import Picture, grey, within

_LEAST_AGREEING = 25  # features
_TOLERANCE = 0.002  # of the frame's longer side
_LONGEST_SIDE = 960


class BoardLocator:
    """A BoardLocator goes by dragged corners or else markers, and by the empty squares once it knows them."""

    def __init__(
        self, columns: int, rows: int, corners: tuple[Sequence[Sequence[float]], float] | None, photos: bool
    ) -> None:
        """Takes any corners with the lens's bend. With `photos`, each picture may be from another place."""
        self._size, self._photos = (columns, rows), photos
        self._given = CornerLocator(columns, rows, *corners) if corners else MarkerLocator(columns, rows)
        self._landmarks = LandmarkLocator(columns, rows, {})
        self._by_landmarks = False

    @property
    def markers(self) -> int | None:
        """Returns how many markers were last seen, or None if the board is not found by them."""
        return self._given.seen if isinstance(self._given, MarkerLocator) and not self._by_landmarks else None

    def learn(self, empty_squares: Mapping[Place, Picture]) -> None:
        self._landmarks = LandmarkLocator(*self._size, empty_squares, live=not self._photos)

    def __call__(self, frame: Picture, last: Grid | None) -> Grid | None:
        # Corners that were dragged on one photo may be far off on the next.
        may_be_stale = self._photos and isinstance(self._given, CornerLocator)
        order = (self._landmarks, self._given)
        for locator in order if self._by_landmarks or may_be_stale else reversed(order):
            if grid := locator(frame, last):
                self._by_landmarks = locator is self._landmarks
                return grid
        self._by_landmarks = False
        return None


class MarkerLocator:
    """A MarkerLocator finds a board in each frame by its ArUco markers."""

    def __init__(self, columns: int, rows: int) -> None:
        self._size = columns, rows
        self.seen = 0
        """This many markers were seen in the last frame."""

    def __call__(self, frame: Picture, last: Grid | None) -> Grid | None:
        if last and (unmoved := unmoved_markers(frame, last)):
            self.seen = len(unmoved)
            return last
        found = locate(frame, *self._size)
        self.seen = len(found.markers)
        # Arms can hide too many markers to fit a grid, yet leave enough to show that nothing has moved.
        return found.grid or (last if last and found.agrees_with(last) else None)


class _Features(NamedTuple):
    points: Points
    descriptors: Picture


class CornerLocator:
    """A CornerLocator starts from given corners, and follows the board by feature matching.

    It keeps the board's features as they were at first, and when it was last found.
    """

    def __init__(self, columns: int, rows: int, corners: Sequence[Sequence[float]], bend: float) -> None:
        """Takes the corners as shares of the frame's width and height."""
        self._size, self._corners, self._bend = (columns, rows), np.array(corners, float), bend
        self._known: list[tuple[Grid, _Features]] = []

    def __call__(self, frame: Picture, last: Grid | None) -> Grid | None:
        lens, features = Lens(frame.shape[1], frame.shape[0], self._bend), _features(frame)
        followed = (_followed(*known, features, lens) for known in reversed(self._known))
        corners = (
            next((it for it in followed if it is not None), None) if self._known else self._corners * lens[:2]
        )
        try:
            grid = None if corners is None else Grid(*self._size, corners.tolist(), lens)
        except BadCorners:
            return None
        if grid:
            columns, rows = self._size
            outline = grid.in_picture(
                np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * (columns + 1, rows + 1) - 0.5
            )
            inside = [
                cv2.pointPolygonTest(outline.astype(np.float32), it, False) > 0
                for it in features.points.tolist()
            ]
            if sum(inside) >= 2 * _LEAST_AGREEING:  # a board with fewer features is taken to stay put
                self._known[1:] = [(grid, _Features(features.points[inside], features.descriptors[inside]))]
        return grid


def _features(frame: Picture) -> _Features:
    """Finds ORB features that are spread evenly, or bold cards would take them all from a faint board."""
    shades = within(grey(frame), _LONGEST_SIDE)
    spots = cv2.goodFeaturesToTrack(shades, 4000, qualityLevel=0.0005, minDistance=6, blockSize=5)
    wanted = [
        cv2.KeyPoint(x, y, 31, 0) for x, y in np.reshape(() if spots is None else spots, (-1, 2)).tolist()
    ]
    keypoints, descriptors = cv2.ORB.create(nlevels=1).compute(shades, wanted)
    points = np.array([keypoint.pt for keypoint in keypoints], float).reshape(-1, 2)
    scale = len(frame) / len(shades)
    return _Features((points + 0.5) * scale - 0.5, np.asarray(descriptors if keypoints else (), np.uint8))


def _followed(grid: Grid, before: _Features, after: _Features, lens: Lens) -> Points | None:
    """Returns where a grid's corners have moved to, by a RANSAC homography, or None if too little matches."""
    if len(after.points) < _LEAST_AGREEING:
        return None
    nearest = cv2.BFMatcher(cv2.NORM_HAMMING).knnMatch(before.descriptors, after.descriptors, k=2)
    # Cards and grid lines repeat, so only a feature that has one clear match counts.
    pairs = [best for best, second in nearest if best.distance < 0.75 * second.distance]
    if len(pairs) < _LEAST_AGREEING:
        return None
    old = grid.lens.straightened(before.points[[pair.queryIdx for pair in pairs]])
    new = lens.straightened(after.points[[pair.trainIdx for pair in pairs]])
    tolerance = _TOLERANCE * max(lens.width, lens.height)
    move, agreeing = cv2.findHomography(old, new, cv2.RANSAC, tolerance)
    if move is None or agreeing.sum() < _LEAST_AGREEING:
        return None
    if np.median(np.linalg.norm(new - old, axis=1)[agreeing.ravel() > 0]) < tolerance / 2:
        return grid.corners  # so that small errors do not add up over an evening
    return lens.bent(cv2.perspectiveTransform(grid.lens.straightened(grid.corners)[None], move)[0])
