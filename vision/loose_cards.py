"""Finds the square cards that are spread on a table, in a photo from roughly above.

The clearest outlines give the cards' size and the camera's slant. The table is then searched again as if from
straight above, for squares of just that size.
"""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple

import cv2
import numpy as np

from vision.features import blurred, log_colours
from vision.grid import Points
from vision.pictures import Picture, resized, within
from vision.pose import Pose
from vision.quads import Quad, apart, filled, fitted, rough_quads, straightened
from vision.roads import road_contrasts
from vision.slant import from_above

PIXELS = 128
"""This is the side of a card's picture."""

_SIDES = np.geomspace(1 / 18, 1 / 2.5, 24)  # that are tried, as shares of the photo's length
_ROUGH, _FINE, _FITTED = 28, 48, 96  # pixels to a card, in each step
_WORTH_FITTING, _CLEAR = 0.25, 0.3  # scores
_LOOSE, _STIFF = 0.001, 0.006  # stiffnesses, before and after the slant is known
_MOST_OVERLAP = 0.04
_OF_THE_USUAL = 0.5  # the share of the usual score that a card must reach
_PLAINEST = 0.33  # the same for the detail in its middle
_CARD_COLOURED = 80  # of 255
_MOST_SEEDS = 24
_PLAIN_PRINT, _PLAIN_ROAD = 0.05, 0.2  # in log colours


class LooseCard(NamedTuple):
    """A LooseCard is one card that lies in full view."""

    picture: Picture  # straightened, and any of the four ways up
    corners: list[list[float]]  # clockwise from the picture's top left, as shares of the photo's size


def find_cards(photo: Picture) -> list[LooseCard]:
    """Finds the cards in reading order, without those that are overlapped or cut off by the photo's edge."""
    quads = _clearest(photo)
    # The cards that one search finds lie further apart than the clearest, and so show the slant better.
    if quads and (quads := _of_their_size(photo, quads)):
        clear = _among_the_best([_as_a_card(photo, it) for it in fitted_in(photo, quads)])
        quads = _of_their_size(photo, clear) if clear else quads
    return [LooseCard(cut_out(photo, it.corners), (it.corners / photo.shape[1::-1]).tolist()) for it in quads]


def _of_their_size(photo: Picture, seeds: Sequence[Quad]) -> list[Quad]:
    """Finds the whole cards that are as large on the table as some whose outlines are clear."""
    size = np.array(photo.shape[1::-1])
    to_table, extent = from_above(seeds, size, _FITTED)
    side = float(np.median([it.side for it in seeds]))
    table = _warped(photo, to_table, extent, side / _FITTED)
    small = resized(table, *(extent * _FINE // _FITTED))
    rough = rough_quads(small, _FINE, 30, _WORTH_FITTING)[:400]
    quads = [fitted(table, it.scaled(_FITTED / _FINE).corners, _STIFF) for it in rough]
    plain = _PLAINEST * np.median([print_in(cut_out(photo, it.corners)) for it in seeds])
    quads = [
        it._replace(score=it.score * min(1, print_in(straightened(table, it.corners, _FITTED)) / plain) ** 2)
        for it in quads
    ]
    cards = []
    for quad in _in_reading_order(_in_full_view(table, quads, len(seeds))):
        corners = cv2.perspectiveTransform(quad.corners[None], np.linalg.inv(to_table))[0]
        if ((corners > -1) & (corners < size)).all():
            cards.append(Quad(corners, quad.score))
    return cards


def cut_out(photo: Picture, corners: Points) -> Picture:
    dense = PIXELS * int(np.ceil(Quad(corners, 0).side / PIXELS))
    return resized(straightened(photo, corners, dense), PIXELS, PIXELS)


def outlines_by_size(photo: Picture) -> list[list[Quad]]:
    """Returns the rough outlines of all that may be cards, for each size in turn."""
    reduced, by_size = within(photo, round(_FITTED / _SIDES[0])), []
    for share in _SIDES:
        small = within(reduced, round(_ROUGH / share))
        rough = rough_quads(small, _ROUGH, 12, _WORTH_FITTING)[:120]
        quads = apart((_as_a_card(small, it) for it in apart(rough, 0.5)[:40]), 0.15)
        by_size.append([it.scaled(max(photo.shape) / max(small.shape)) for it in quads])
    return by_size


def fitted_in(photo: Picture, quads: Sequence[Quad]) -> list[Quad]:
    """Fits rough outlines of about one size to the edges in a photo."""
    if not quads:
        return []
    small = within(photo, round(max(photo.shape) * _FITTED / quads[0].side))
    scale = max(photo.shape) / max(small.shape)
    return [fitted(small, it.scaled(1 / scale).corners, _LOOSE).scaled(scale) for it in quads]


def print_in(picture: Picture) -> float:
    """Returns how much detail the middle of a card has. An empty square of a board has little."""
    colours = log_colours(resized(Pose(0.65).cut(picture, 72), 24, 24))
    return float(np.linalg.norm(colours - blurred(colours, 3), axis=2).mean()) + 1e-3


def _clearest(photo: Picture) -> list[Quad]:
    """Returns the outlines of the size that accounts for the most edges."""
    by_size = outlines_by_size(photo)
    # The slant spreads the cards over neighbouring sizes.
    families = [apart(chain(*by_size[max(at - 1, 0) : at + 2]), 0.15) for at in range(len(by_size))]
    best = max(families, key=lambda quads: sum(it.side**0.7 * max(it.score - _CLEAR, 0) ** 2 for it in quads))
    return _among_the_best([_as_a_card(photo, it) for it in fitted_in(photo, best[:_MOST_SEEDS])])


def _among_the_best(quads: Sequence[Quad]) -> list[Quad]:
    highest = sorted((it.score for it in quads), reverse=True)[:3]
    return [it for it in quads if it.score > max(_CLEAR, 0.65 * float(np.mean(highest)))]


def _in_full_view(table: Picture, quads: Sequence[Quad], clear: int) -> list[Quad]:
    """Chooses the outlines that are whole cards, given that the best `clear` of them are."""
    best = apart(quads, _MOST_OVERLAP)
    if not best:
        return []
    least = max(_CLEAR, _OF_THE_USUAL * float(np.median([it.score for it in best[:clear]])))
    best = [it for it in best if it.score > least]
    colours = _card_coloured(table, best[: max(clear, len(best) // 2)], best)
    best = [it for it in best if _is_card_coloured(colours, it)]
    taken = filled(table, best)

    def sticks_out(quad: Quad) -> bool:
        free = straightened(taken, quad.corners, 24) == 0
        return bool(
            free.mean() > 0.3 and straightened(colours, quad.corners, 24)[free].mean() > 2.2 * _CARD_COLOURED
        )

    # Of two cards that overlap, it is hard to tell which is on top, so neither is taken.
    others = [it for it in quads if it.score > least and sticks_out(it)]
    return [
        one
        for one in best
        if not any(one.overlap(it) > 2 * _MOST_OVERLAP and it.score > 0.7 * one.score for it in others)
    ]


def _card_coloured(table: Picture, surest: Sequence[Quad], all_cards: Sequence[Quad]) -> Picture:
    """Returns, from 0 to 255, how much commoner each pixel's colour is on the cards than round them."""
    colours = np.asarray(
        log_colours(table) * (4, 20, 20) + (0, 16, 16), np.float32
    )  # so that each is under 32
    ranges, bins = [0, 32] * 3, [32] * 3
    masks = filled(table, surest), 255 - filled(table, all_cards)
    on, off = (
        cv2.calcHist([colours], [0, 1, 2], it, bins, ranges).ravel() / (1 + it.sum() / 255) for it in masks
    )
    shares = (255 * (on + 1e-6) / (on + off + 2e-6)).astype(np.uint8).reshape(bins)
    return np.asarray(shares[tuple(np.moveaxis(colours.clip(0, 31).astype(np.uint8), 2, 0))], np.uint8)


def _is_card_coloured(colours: Picture, quad: Quad) -> bool:
    """Returns False for an outline that takes in some of the table along any side."""
    inside = straightened(colours, quad.corners, 24)
    return all(np.rot90(inside, side)[1:7].mean() > _CARD_COLOURED for side in range(4))


def _in_reading_order(quads: Iterable[Quad]) -> list[Quad]:
    rows: list[list[Quad]] = []
    for quad in sorted(quads, key=lambda it: it.middle[1]):
        if not rows or quad.middle[1] > rows[-1][0].middle[1] + 0.7 * quad.side:
            rows.append([])
        rows[-1].append(quad)
    return [quad for row in rows for quad in sorted(row, key=lambda it: it.middle[0])]


def _as_a_card(picture: Picture, quad: Quad) -> Quad:
    """Lowers the score of an outline with little print or no roads, such as a square of the board."""
    inside = cut_out(picture, quad.corners)
    printed = np.interp(print_in(inside), (0, _PLAIN_PRINT), (0.2, 1))
    with_roads = np.interp(np.sort(road_contrasts(inside))[-2], (0, _PLAIN_ROAD), (0.75, 1))
    return quad._replace(score=quad.score * float(printed * with_roads))


def _warped(photo: Picture, homography: Points, size: Points, shrinking: float) -> Picture:
    soft = cv2.blur(photo, (round(shrinking) | 1,) * 2)
    return np.asarray(
        cv2.warpPerspective(soft, homography, size.tolist(), borderMode=cv2.BORDER_REPLICATE), np.uint8
    )
