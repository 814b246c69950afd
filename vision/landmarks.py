"""Finds a board that has no markers by what is printed on it, from the pictures of its empty squares."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import compress, cycle, product
from typing import NamedTuple

import cv2
import numpy as np

from vision.features import FINE, Floats, fine_features, log_colours, unit
from vision.grid import SQUARE, BadCorners, Grid, Lens, Place, Points
from vision.pictures import Picture, grey, resized, within

_LONGEST_SIDE = 1024  # pixels, at which a frame is searched
_MOST_FEATURES = 2000
# Features match only from a like angle, so the board is also tried foreshortened each way, and then mirrored.
_VIEWS = ((1, 1), (1, 0.6), (0.6, 1), (-1, 1))
_LEAST_AGREEING = 7  # features
_RIM, _REACH = 3, 15  # in pixels, at `FINE` to a square
_ALIKE, _CLEARLY_BETTER = 0.55, 0.2  # a correlation, and a difference of two
_USUAL = 0.7  # the least correlation with the median square
_FEWEST_SQUARES = 5
_LEAST_SPREAD = 0.2  # of the board. With less between the squares that match, the rest would be guesswork.
_TOLERANCE, _UNMOVED = 0.1, 0.02  # squares
_MOST_ROUNDS = 6


class _Features(NamedTuple):
    points: Points
    descriptors: Floats


class _Way(NamedTuple):
    """A _Way is one way in which the board may lie, with how well that explains each square in the frame."""

    corners: Points
    scores: Mapping[tuple[float, ...], float]
    landmarks: Sequence[tuple[float, ...]]  # where it has the squares that are unlike most

    @property
    def is_mirrored(self) -> bool:
        return cv2.contourArea(self.corners.astype(np.float32), oriented=True) < 0

    def beats(self, other: "_Way") -> bool:
        """Tells whether this way is clearly the better. A mirrored way, being rare, loses a tie."""
        if other.is_mirrored and not self.is_mirrored:
            return not other.beats(self)
        return self._lead(other) > 3 * other._lead(self)

    def _lead(self, other: "_Way") -> int:
        """Counts the landmarks that only this way explains.

        A usual square proves nothing, since the other way's picture of it may just have had a glare.
        """
        shared = other.scores.keys() & self.landmarks
        return sum(self.scores[at] > max(_ALIKE, other.scores[at] + _CLEARLY_BETTER) for at in shared)


class LandmarkLocator:
    """A LandmarkLocator finds a board roughly by SIFT features, and then exactly by matching its squares.

    It gives no grid unless the picture shows which way round the board lies.
    """

    def __init__(self, columns: int, rows: int, squares: Mapping[Place, Picture], live: bool = False) -> None:
        """With `live`, each frame is searched in only one way, since another frame will soon come."""
        self._size, self._live = (columns, rows), live
        self._searches = cycle([[view] for view in _VIEWS] if live else [_VIEWS])
        self._outline = np.array([(0, 0), (columns, 0), (columns, rows), (0, rows)], float)
        self._mosaic = np.full((rows * SQUARE, columns * SQUARE, 3), 128, np.uint8)
        self._places = list(squares)
        for column, row in self._places:
            top, left = row * SQUARE, column * SQUARE
            self._mosaic[top : top + SQUARE, left : left + SQUARE] = resized(
                squares[column, row], SQUARE, SQUARE
            )
        self._view_features: dict[tuple[float, float], _Features] = {}
        self._found: Grid | None = None

    def __call__(self, frame: Picture, last: Grid | None) -> Grid | None:
        if len(self._places) < _FEWEST_SQUARES:
            return None
        small = within(frame, _LONGEST_SIDE)
        scale, lens = len(frame) / len(small), Lens(frame.shape[1], frame.shape[0])
        before = last or self._found
        for rough in self._rough_corners(small, None if before is None else before.corners / scale):
            if (near := self._fitted(small, rough)) is None:
                continue
            # Between frames nobody turns a board round so exactly, and a hand may hide what shows the way.
            if self._live and last and _is_unmoved(last, near * scale):
                return last
            if (corners := self._right_way_round(small, near)) is not None:
                with suppress(BadCorners):
                    self._found = Grid(*self._size, (corners * scale).tolist(), lens)
                    return self._found
        return None

    def _rough_corners(self, frame: Picture, before: Points | None) -> Iterator[Points]:
        """Yields where the board may lie, beginning with where it was, which costs no search."""
        if before is not None:
            yield before
        seen = _features(frame)
        for view in next(self._searches) if len(seen.points) >= _LEAST_AGREEING else ():
            known = self._features_in(view)
            nearest = cv2.BFMatcher().knnMatch(known.descriptors, seen.descriptors, k=2)
            # Squares repeat, so only a feature that has one clear match counts.
            pairs = [best for best, second in nearest if best.distance < 0.8 * second.distance]
            if len(pairs) < _LEAST_AGREEING:
                continue
            on_board = known.points[[pair.queryIdx for pair in pairs]]
            in_frame = seen.points[[pair.trainIdx for pair in pairs]]
            # A homography is the truer, and an affine map the safer if the features lie close together.
            homography, _ = cv2.findHomography(on_board, in_frame, cv2.USAC_DEFAULT, 4)
            if homography is not None:
                yield cv2.perspectiveTransform(self._outline[None], homography)[0].astype(float)
            affine, _ = cv2.estimateAffine2D(on_board, in_frame, ransacReprojThreshold=6)
            if affine is not None:
                yield cv2.transform(self._outline[None], affine)[0].astype(float)

    def _features_in(self, view: tuple[float, float]) -> _Features:
        """Returns the board's features as seen under this scale across and down, with points in squares."""
        if view not in self._view_features:
            across, down = view
            width, height = (round(SQUARE * it) for it in np.abs(view) * self._size)
            points, descriptors = _features(resized(self._mosaic, width, height)[:, :: int(np.sign(across))])
            on_board = points / (across * SQUARE, down * SQUARE) + (self._size[0] * (across < 0), 0)
            self._view_features[view] = _Features(on_board, descriptors)
        return self._view_features[view]

    def _right_way_round(self, frame: Picture, corners: Points) -> Points | None:
        """Returns the corners for the one way in which the board fits clearly best, if there is one."""
        ways = [self._way(frame, it, corners) for it in (corners, *self._other_ways(corners))]
        best = next((way for way in ways if all(way.beats(it) for it in ways if it is not way)), None)
        if best is None:
            return None
        return corners if best is ways[0] else self._fitted(frame, best.corners)

    def _way(self, frame: Picture, corners: Points, base: Points) -> _Way:
        """Scores the board at these corners. Each score is kept under its place within the `base` corners."""
        middles = self._in_frame(np.add(self._places, 0.5), corners)
        on_base = np.floor(cv2.perspectiveTransform(middles[None], _homography(base, self._outline))[0])
        scores = (score for score, _ in self._matches(frame, corners, _RIM))
        places = [tuple(it) for it in on_base.tolist()]
        landmarks = list(compress(places, self._are_landmarks))
        return _Way(corners, dict(zip(places, scores, strict=True)), landmarks)

    def _fitted(self, frame: Picture, corners: Points) -> Points | None:
        """Fits corners to the squares that match. Each round reaches squares that were too far off before."""
        middles, agreeing = np.add(self._places, 0.5), np.zeros((0, 2))
        for _ in range(_MOST_ROUNDS):
            scores, shifts = map(np.array, zip(*self._matches(frame, corners, _REACH), strict=True))
            if (alike := scores > _ALIKE).sum() < _FEWEST_SQUARES:
                return None
            move, fits = cv2.findHomography(middles[alike], (middles + shifts)[alike], cv2.RANSAC, _TOLERANCE)
            if move is None:
                return None
            moved = cv2.perspectiveTransform(self._outline[None], move)[0]
            corners, agreeing = self._in_frame(moved, corners), middles[alike][fits.ravel() > 0]
            if abs(moved - self._outline).max() < 2 * _UNMOVED:
                break
        spread = cv2.contourArea(cv2.convexHull(agreeing.astype(np.float32))) / np.prod(self._size)
        return corners if len(agreeing) >= _FEWEST_SQUARES and spread >= _LEAST_SPREAD else None

    def _other_ways(self, corners: Points) -> Iterator[Points]:
        """Yields the corners of the board turned, mirrored, or moved by a square, since squares repeat."""
        columns, rows = self._size
        for turns, step in product(range(0, 4, 1 if columns == rows else 2), (1, -1)):
            if (turns, step) != (0, 1):
                yield np.roll(corners, turns, axis=0)[::step]
        for shift in ((1, 0), (-1, 0), (0, 1), (0, -1)):
            yield self._in_frame(self._outline + shift, corners)

    def _matches(self, frame: Picture, corners: Points, reach: int) -> Iterator[tuple[float, Points]]:
        """Yields how well each square correlates near its place, and how far from that, in squares."""
        to_frame = _homography(self._outline * FINE + _REACH - 0.5, corners)
        size = [count * FINE + 2 * _REACH for count in self._size]
        # It is sampled at twice the size, or fine print would turn into noise.
        doubled = to_frame @ np.array([(0.5, 0, -0.25), (0, 0.5, -0.25), (0, 0, 1)])
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        flat = cv2.warpPerspective(frame, doubled, (2 * size[0], 2 * size[1]), flags=flags)
        seen = fine_features(log_colours(resized(np.asarray(flat, np.uint8), *size)))
        for (column, row), square in zip(self._places, self._expected, strict=True):
            top, left = (FINE * it + _RIM + _REACH - reach for it in (row, column))
            around = seen[top:, left:][: len(square) + 2 * reach, : len(square) + 2 * reach]
            _, score, _, place = cv2.minMaxLoc(cv2.matchTemplate(around, square, cv2.TM_CCORR_NORMED))
            yield score, (np.array(place) - reach) / FINE

    @cached_property
    def _expected(self) -> list[Floats]:
        """Returns the features of each square, without its rim."""
        whole = fine_features(log_colours(resized(self._mosaic, *(count * FINE for count in self._size))))
        squares = (whole[row * FINE :, column * FINE :][:FINE, :FINE] for column, row in self._places)
        return [it[_RIM:-_RIM, _RIM:-_RIM] for it in squares]

    @cached_property
    def _are_landmarks(self) -> list[bool]:
        rows = np.reshape(self._expected, (len(self._places), -1))
        return [bool(it < _USUAL) for it in unit(rows) @ unit(np.median(rows, axis=0))]

    def _in_frame(self, points: Points, corners: Points) -> Points:
        return np.asarray(
            cv2.perspectiveTransform(points[None], _homography(self._outline, corners))[0], float
        )


def _is_unmoved(grid: Grid, corners: Points) -> bool:
    return bool(abs(corners - grid.corners).max() < _UNMOVED * grid.pixels_across(0, 0))


def _homography(source: Points, target: Points) -> Points:
    return np.asarray(
        cv2.getPerspectiveTransform(source.astype(np.float32), target.astype(np.float32)), float
    )


def _features(picture: Picture) -> _Features:
    """Finds SIFT features. Faint ones count too, since a board's print is fainter than its cards'."""
    sift = cv2.SIFT.create(_MOST_FEATURES, contrastThreshold=0.012)
    keypoints, descriptors = sift.detectAndCompute(grey(np.ascontiguousarray(picture)), None)
    points = np.array([keypoint.pt for keypoint in keypoints], float).reshape(-1, 2)
    return _Features(points, np.asarray(descriptors if keypoints else (), np.float32).reshape(-1, 128))
