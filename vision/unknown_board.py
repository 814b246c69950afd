"""Cuts the cards out of a photo of a board, when there is no picture of any card or of any empty square."""

from collections.abc import Mapping, Sequence

import numpy as np

from vision.features import SPAN, Floats, in_patch, log_colours
from vision.grid import PATCH, SQUARE, Grid, Place
from vision.learn import find_card, square_of
from vision.loose_cards import cut_out, print_in
from vision.pictures import Picture, resized
from vision.quads import UNIT_SQUARE, Quad, fitted
from vision.refine import refined
from vision.roads import road_contrasts

_SIZES = (0.78, 0.82, 0.86, 0.9, 0.94, 1)  # of a square, that a card may have
_SAMPLES = 8  # squares, on which each size is tried
_STIFFNESS = 0.008
_NEARLY_AS_CLEAR = 0.8
_FAINTEST_ROAD, _OF_THE_BOLDEST = 0.08, 0.35


class UnknownBoard:
    """An UnknownBoard is a photo of a board, with the best outline of a card on each of some squares."""

    def __init__(self, photo: Picture, grid: Grid, places: Sequence[Place]) -> None:
        patches = {place: grid.patch(photo, *place) for place in places}
        busiest = sorted(places, key=lambda it: -print_in(square_of(patches[it])))[:_SAMPLES]
        tries = [[_outline(patches[it], size) for it in busiest] for size in _SIZES]
        scores = np.array([np.median([it.score for it in outlines]) for outlines in tries])
        # The lines round a square are an outline too, so a smaller one is preferred.
        clearest = tries[int(np.argmax(scores >= _NEARLY_AS_CLEAR * scores.max()))]
        self.card_size = min(1.0, float(np.median([it.side for it in clearest])) / SQUARE)
        outlines = {place: _outline(patch, self.card_size) for place, patch in patches.items()}
        self.pictures = {place: cut_out(patches[place], it.corners) for place, it in outlines.items()}
        """This holds what would be the card on each square, if there is one."""
        self._features = {place: _features(self.pictures[place], it) for place, it in outlines.items()}
        offsets = {it: complex(*(outlines[it].middle / PATCH - 0.5) * SPAN) for it in self.with_cards({})}
        self.photo, self.grid = photo, refined(grid, offsets)

    def square(self, place: Place) -> Picture:
        return np.ascontiguousarray(square_of(self.grid.patch(self.photo, *place)))

    def with_cards(self, known: Mapping[Place, bool]) -> list[Place]:
        """Guesses which squares hold cards, given that of some. Cards have roads, and are otherwise alike."""
        places, features = [*self._features], np.array([*self._features.values()])
        roads = np.exp(features[:, 0])
        is_card = roads > max(_FAINTEST_ROAD, _OF_THE_BOLDEST * np.median(np.sort(roads)[-5:]))
        for _ in range(3):
            is_card = np.array([known.get(*it) for it in zip(places, is_card, strict=True)])
            if is_card.all() or not is_card.any():
                break
            card, empty = (np.median(features[it], axis=0) for it in (is_card, ~is_card))
            spread = abs(features - np.where(is_card[:, None], card, empty)).mean(axis=0) + 0.03
            is_card = ((abs(features - empty) - abs(features - card)) / spread).sum(axis=1) > 0
        return [place for place, guess in zip(places, is_card, strict=True) if known.get(place, guess)]


def _outline(patch: Picture, size: float) -> Quad:
    pose = in_patch(find_card(patch, size))
    corners = (pose.centre + pose.scale * (UNIT_SQUARE - 0.5) @ (1, 1j) + (0.5 + 0.5j)) * PATCH - (0.5 + 0.5j)
    return fitted(patch, np.column_stack([corners.real, corners.imag]), _STIFFNESS)


def _features(picture: Picture, outline: Quad) -> Floats:
    second_road = np.sort(road_contrasts(picture))[-2]
    _, *colour = np.median(log_colours(resized(picture, 16, 16)), axis=(0, 1))
    return np.array([np.log(second_road + 0.03), np.log(print_in(picture) + 0.01), outline.score, *colour])
