"""A rough search of a patch for every face at once, in every turn, place and size: one matrix product."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from vision.appearance import CROP, INNER, Planes, appearance, directions, planes
from vision.faces import View
from vision.grid import PATCH
from vision.pictures import Picture, resized
from vision.pose import Pose

# All in shrunken pixels, of which a square has 20.
_SHRINK = 3
_SIDES = (16, 18, 20)  # of a card
_WINDOW = 14  # fits inside the smallest
_REACH = 6

_SIDE = PATCH // _SHRINK
_FIRST = (_SIDE - _WINDOW) // 2 - _REACH
_STEPS = 2 * _REACH + 1


class Guess(NamedTuple):
    score: float
    view: View
    pose: Pose


class Guesses:
    """Each view at its best."""

    def __init__(self, views: Sequence[View], scores: Planes) -> None:
        self._views, self._scores = views, scores
        self._best = scores.max(axis=1)

    def best_first(self, name: str | None = None) -> Iterator[Guess]:
        for index in np.argsort(-self._best).tolist():
            if name in (None, self._views[index].name):
                size, top, left = np.unravel_index(
                    self._scores[index].argmax(), (len(_SIDES), _STEPS, _STEPS)
                )
                centre = (complex(left, top) + (1 + 1j) * (_FIRST + _WINDOW / 2)) * _SHRINK - (0.5 + 0.5j)
                pose = Pose(_SIDES[size] * _SHRINK * INNER / CROP, centre)
                yield Guess(float(self._best[index]), self._views[index], pose)


class Search:
    def __init__(self, views: Sequence[View]) -> None:
        self._views = views
        middles = [_middle(planes(resized(view.whole, side, side))) for view in views for side in _SIDES]
        self._templates = _directions(np.array(middles))

    def guesses(self, patch: Picture) -> Guesses:
        small = resized(patch, _SIDE, _SIDE)[_FIRST:-_FIRST, _FIRST:-_FIRST].astype(np.float32)
        windows = sliding_window_view(small, (_WINDOW, _WINDOW), axis=(0, 1))
        scores = self._templates @ _directions(windows.reshape(-1, 3, _WINDOW, _WINDOW)).T
        return Guesses(self._views, scores.reshape(len(self._views), -1))


def _directions(windows: Planes) -> Planes:
    """Each window is taken by itself, so that what lies round a card has no part in it."""
    looks = appearance(windows)
    # Colour is coarser than shade in any camera, so every fourth pixel of it will do.
    parts = (looks[:, 0].reshape(len(looks), -1), 2 * looks[:, 1:, ::2, ::2].reshape(len(looks), -1))
    return directions(np.hstack(parts)[:, None, None])


def _middle(picture: Planes) -> Planes:
    rim = (picture.shape[-1] - _WINDOW) // 2
    return picture[:, rim : rim + _WINDOW, rim : rim + _WINDOW]
