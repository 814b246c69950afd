"""Finds the emblems on a set of road cards, and sorts them into kinds, without knowing what they mean.

An emblem is what is neither ground nor road. Each compact patch of that is sought on all the cards, at every
angle, so that emblems which touch are still counted singly.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

import cv2
import numpy as np

from vision.features import Floats, blurred
from vision.lighting import RIM, SIDE, card_colours, relit
from vision.pictures import Picture, resized
from vision.pose import Pose

Sides: TypeAlias = Sequence[bool]
"""These say whether a card has a road at its top, right, bottom and left."""

_WOBBLE = np.ones((5, 5), np.uint8)  # how far a road may stray
_BROADEST = 24  # pixels, as are the next two lines
_EDGE, _WINDOW = 4, 33
_LEAST_AREA, _USUAL_AREA = 14, 40
_FAINT, _BOLD, _SHARP = 0.11, 0.33, 0.35  # in log colours
_ANGLES = np.exp(2j * np.pi * np.arange(24) / 24).tolist()
_SHAPE = 0.5  # what an emblem's outline counts for, beside its colours
_MOST_LIGHTNESS = 0.4  # that counts, or on a dark ground all emblems would be alike in being light
_USUAL = 40  # percent of like cards. What fewer have in one place is no part of their road.
_MOST_MISFIT = 0.22
_MOST_KINDS, _MOST_SIGHTINGS = 24, 200


class Kind(NamedTuple):
    """A Kind is one emblem, or else a blemish or an ornament that passed for one."""

    counts: list[int]  # how many each picture has
    colour: tuple[float, ...]  # its mean blue, green and red
    clarity: float  # up to 1. A shadow, or a blotch of the ground, has little.
    misfits: list[float]  # of each earlier kind to it, from 0 to 1. Poor light can split one emblem in two.


class _Blob(NamedTuple):
    card: int
    inside: Picture  # a mask
    roundness: float
    clarity: float


class _Sighting(NamedTuple):
    misfit: float
    kind: int
    centre: complex
    radius: float


def find_emblems(pictures: Sequence[Picture], roads: Sequence[Sides]) -> list[Kind]:
    """Returns the kinds of emblem on some cards, the clearest first."""
    colours, odd = _oddness(np.array([card_colours(it) for it in pictures]), roads)
    masks = np.array([_mask(it) for it in odd])
    blobs = [blob for card, it in enumerate(masks) for blob in _blobs(card, it, odd[card], colours[card])]
    layers = [_layers(*it) for it in zip(colours, masks, strict=True)]
    sightings: list[list[_Sighting]] = [[] for _ in pictures]
    examples: list[_Blob] = []
    for blob in sorted(blobs, key=lambda it: -it.roundness * it.clarity):
        explained = sum(np.pi * it.radius**2 for it in _best(sightings[blob.card]) if _lies_in(it, blob))
        if len(examples) < _MOST_KINDS and explained < 0.6 * blob.inside.sum():
            example = _Example(blob, layers[blob.card])
            for found, card, mask in zip(sightings, layers, masks, strict=True):
                found += example.sightings(len(examples), card, mask)
            examples.append(blob)
    counts = [Counter(it.kind for it in _best(found)) for found in sightings]

    def kind(number: int, blob: _Blob) -> Kind:
        small = resized(pictures[blob.card], *[SIDE + 2 * RIM] * 2)[RIM:-RIM, RIM:-RIM]
        near = [it for it in sightings[blob.card] if _lies_in(it, blob)]
        misfits = [min((it.misfit for it in near if it.kind == other), default=1) for other in range(number)]
        colour = tuple(cv2.mean(small, blob.inside)[:3])
        return Kind([it[number] for it in counts], colour, blob.clarity, misfits)

    return [kind(*it) for it in enumerate(examples)]


def _oddness(cards: Floats, roads: Sequence[Sides]) -> tuple[Floats, Floats]:
    """Returns the cards in one light, less the ground's colour, and how odd each pixel is."""
    cards = cards - np.array([_ground(*it) for it in zip(cards, roads, strict=True)])[:, None, None]
    for _ in range(2):
        usual = _percentile(cards, roads, 50)
        cards = np.array([relit(*it, _BROADEST) for it in zip(cards, usual, strict=True)])
        road = _road(cards, roads)
        cards = np.array([_in_common_colours(*it, road) for it in zip(cards, roads, strict=True)])
    road = _road(cards, roads)
    share = (cards @ road / (road @ road + 1e-3)).clip(0, 1.15)
    off_colour = np.linalg.norm(cards - share[..., None] * road, axis=3)
    lowest = _percentile(np.array([cv2.erode(it, _WOBBLE) for it in cards]), roads, _USUAL)
    highest = _percentile(np.array([cv2.dilate(it, _WOBBLE) for it in cards]), roads, 100 - _USUAL)
    out_of_place = np.linalg.norm(np.maximum(cards - highest, lowest - cards).clip(0), axis=3)
    return cards, np.maximum(off_colour, np.minimum(out_of_place, np.linalg.norm(cards, axis=3)))


def _in_common_colours(card: Floats, sides: Sides, road: Floats) -> Floats:
    """Shifts a card's colours so that its ground is 0, and its road is as the other cards' are."""
    card = card - _ground(card, sides)
    own = _road(card[None], [sides])
    if own @ road < 0.7 * np.linalg.norm(own) * np.linalg.norm(road):
        return card  # its road is printed in another colour
    return np.asarray(
        card + (card @ own / (own @ own + 1e-3))[..., None].clip(0, 1) * (road - own), np.float32
    )


def _ground(card: Floats, sides: Sides) -> Floats:
    strips = (np.rot90(card, side)[:_EDGE] for side in range(4))
    bare = [it[:, np.r_[:12, -12:0]] if road else it for it, road in zip(strips, sides, strict=True)]
    return np.asarray(np.median(np.hstack(bare), axis=(0, 1)), np.float32)


def _road(cards: Floats, roads: Sequence[Sides]) -> Floats:
    middles = [
        np.rot90(card, side)[:_EDGE, SIDE // 2 - 2 : SIDE // 2 + 2]
        for card, sides in zip(cards, roads, strict=True)
        for side in np.flatnonzero(sides).tolist()
    ]
    return np.asarray(np.median(middles, axis=(0, 1, 2)), np.float32)


def _percentile(cards: Floats, roads: Sequence[Sides], percent: float) -> Floats:
    """Returns, for each pixel of each card, a percentile over all the ways to lay a card with its roads."""
    laid: dict[tuple[bool, ...], list[Floats]] = {}
    for card, (top, right, bottom, left) in zip(cards, roads, strict=True):
        for picture, sides in (
            (card, (top, right, bottom, left)),
            (card[:, ::-1], (top, left, bottom, right)),
        ):
            for side in range(4):
                laid.setdefault(sides[side:] + sides[:side], []).append(np.rot90(picture, side))
    found = {it: np.percentile(laid[it], percent, axis=0, method="nearest") for it in {*map(tuple, roads)}}
    return np.array([found[tuple(it)] for it in roads])


def _mask(odd: Floats) -> Picture:
    """Marks the pixels of emblems, without the thin lines that edge a road."""
    least = max(_FAINT, 2.5 * float(np.median(odd)))
    mask = (odd > np.maximum(least, 0.35 * cv2.dilate(odd, np.ones((7, 7))))).astype(np.uint8)
    for outline in cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        if cv2.contourArea(outline) < 0.6 * _BROADEST**2:
            cv2.drawContours(mask, [outline], 0, (1,), cv2.FILLED)
    return np.asarray(cv2.morphologyEx(mask, cv2.MORPH_OPEN, _disc(5)), np.uint8)


def _layers(colours: Floats, mask: Picture) -> Floats:
    """Returns the colours and the shape of what is marked on a card, with room round it for a window."""
    lightness = colours[..., 0].clip(-_MOST_LIGHTNESS, _MOST_LIGHTNESS)
    layers = (
        np.dstack([lightness, colours[..., 1:], np.full(mask.shape, _SHAPE, np.float32)]) * mask[..., None]
    )
    return np.pad(blurred(np.asarray(layers, np.float32), 0.8), [*[(_WINDOW // 2,) * 2] * 2, (0, 0)])


def _disc(pixels: int) -> Picture:
    return np.asarray(cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (pixels, pixels)), np.uint8)


def _blobs(card: int, mask: Picture, odd: Floats, colours: Floats) -> Iterator[_Blob]:
    """Yields the patches that may be one whole emblem. A shadow is seldom compact, and runs off the card."""
    count, labels = cv2.connectedComponents(mask, connectivity=4)
    steps = np.linalg.norm(cv2.morphologyEx(colours, cv2.MORPH_GRADIENT, np.ones((3, 3))), axis=2)
    for label in range(1, count):
        inside = (labels == label).astype(np.uint8)
        area, radius = int(inside.sum()), cv2.minEnclosingCircle(cv2.findNonZero(inside))[1] + 0.5
        roundness, at_rim = area / (np.pi * radius**2), area - int(inside[1:-1, 1:-1].sum())
        around = odd[cv2.dilate(inside, _WOBBLE) > cv2.dilate(inside, np.ones((3, 3)))]
        if area >= _LEAST_AREA and radius < _WINDOW / 2 and roundness > 0.35 + 0.08 * at_rim / radius:
            boldness = np.percentile(odd[inside > 0], 75) - np.median(around)
            sharpness = np.median(steps[inside > cv2.erode(inside, _disc(5))]) / _SHARP
            if boldness > _FAINT:
                clarity = min(1, np.sqrt(boldness / _BOLD * sharpness), sharpness, area / _USUAL_AREA)
                yield _Blob(card, inside, roundness, float(clarity))


class _Example:
    """An _Example is one patch of a card, at every angle, to be sought on the others."""

    def __init__(self, blob: _Blob, layers: Floats) -> None:
        self._radius = float(np.sqrt(blob.inside.sum() / np.pi))
        row, column = np.rint(np.argwhere(blob.inside).mean(axis=0)).astype(int)
        window = np.s_[row : row + _WINDOW, column : column + _WINDOW]
        near = cv2.dilate(np.pad(blob.inside, _WINDOW // 2), _WOBBLE).astype(np.float32)
        weights, values = (
            np.array([Pose(angle).cut(it[window], _WINDOW)[::2, ::2] for angle in _ANGLES])
            for it in (near, layers)
        )
        used = weights.any(axis=0)
        self._down, self._right = 2 * np.argwhere(used).T
        self._weights, values = weights[:, used], values[:, used]
        self._weighted = (values * self._weights[..., None]).reshape(len(_ANGLES), -1)
        self._energies = np.einsum("ai,ai->a", self._weighted, values.reshape(len(_ANGLES), -1))

    def sightings(self, kind: int, layers: Floats, mask: Picture) -> list[_Sighting]:
        """Tries the example at each marked pixel of a card, and returns where it is at all alike."""
        rows, columns = np.nonzero(cv2.erode(mask, np.ones((3, 3))))
        windows = layers[rows[:, None] + self._down, columns[:, None] + self._right]
        energies = np.einsum("npc,npc->np", windows, windows) @ self._weights.T + self._energies
        products = windows.reshape(len(rows), self._weighted.shape[1]) @ self._weighted.T
        misfits = (2 - 4 * products / energies).min(axis=1)
        return [
            _Sighting(float(misfits[it]), kind, complex(columns[it], rows[it]), self._radius)
            for it in np.argsort(misfits)[:_MOST_SIGHTINGS]
            if misfits[it] < 1
        ]


def _lies_in(sighting: _Sighting, blob: _Blob) -> bool:
    return bool(blob.inside[int(sighting.centre.imag), int(sighting.centre.real)])


def _best(sightings: Sequence[_Sighting]) -> list[_Sighting]:
    """Keeps the best of the sightings that overlap on one card."""
    kept: list[_Sighting] = []
    for one in sorted((it for it in sightings if it.misfit < _MOST_MISFIT), key=lambda it: it.misfit):
        if all(abs(one.centre - it.centre) > 0.7 * (one.radius + it.radius) for it in kept):
            kept.append(one)
    return kept
