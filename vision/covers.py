"""What lies on a card: one of the set's sheets, or something small that we have no picture of."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from vision.appearance import CROP, Planes, energy, planes, smooth
from vision.evidence import Evidence, Verdict
from vision.faces import TURNS, WHOLE
from vision.pictures import Picture
from vision.pose import Pose

_RIM = (WHOLE - CROP) / 2
_PLAY = 3  # how many pixels a sheet may lie from its place
_SKEWS = (-6, 0, 6)
_STRANGER = round(0.38 * WHOLE)  # the side of the largest unknown thing that is overlooked
# A sheet's edge is never pictured exactly, so stacks must differ by this many grey levels over this share.
_PLAINLY_DIFFERENT, _LEAST_DIFFERING = 40, 0.018
# In the units of `Evidence.unexplained`.
_WORTH_A_LOOK = 0.1
_STRANGE = 0.35
_STANDS_OUT = 3  # times the median


class Sheets(NamedTuple):
    """A stack of sheets, bottom first. They are found in any quarter of a card, and any way round.

    The picture has a fourth channel, and shows them in their proper place on a card at turn 0.
    """

    names: tuple[str, ...]
    picture: Picture

    @property
    def opaque(self) -> bool:
        return bool(self.picture[..., 3].mean() > 0.6 * 255)


class Cover(NamedTuple):
    paint: Planes  # multiplied by `alpha` already
    alpha: Planes
    sheets: tuple[str, ...] | None = None  # None if they are in doubt
    home_turn: int | None = None  # the turn of a card on which this is the sheets' proper place

    @property
    def is_stranger(self) -> bool:
        return self.home_turn is None and self.sheets is None and bool(self.alpha.any())

    def over(self, pictures: Planes) -> Planes:
        return pictures * (1 - self.alpha) + self.paint


BARE = Cover(np.zeros((3, CROP, CROP), np.float32), np.zeros((CROP, CROP), np.float32), ())


class Sprite:
    def __init__(self, sheets: Sheets) -> None:
        self._names = sheets.names
        colours = sheets.picture[..., :3].astype(np.float32)
        alpha = sheets.picture[..., 3:].astype(np.float32) / 255
        whole = cv2.resize(np.dstack([colours * alpha, alpha]), (WHOLE, WHOLE), interpolation=cv2.INTER_AREA)
        left, top, width, height = cv2.boundingRect((whole[..., 3] > 0.1).astype(np.uint8))
        self.side = max(width, height) + 4  # with a clear rim
        centre = complex(left + width / 2, top + height / 2)
        cut = np.pad(whole, ((WHOLE, WHOLE), (WHOLE, WHOLE), (0, 0)))
        x, y = (round(it - self.side / 2) + WHOLE for it in (centre.real, centre.imag))
        upright = cut[y : y + self.side, x : x + self.side].astype(np.float32)
        self._turned = np.array([planes(_rotated(upright, turn + skew)) for turn in TURNS for skew in _SKEWS])
        soft = smooth(self._turned, 0.7)
        paint, opacity = soft[:, :3], soft[:, 3:]
        # What laying it takes from the squared error is linear in these.
        terms: list[Planes] = [opacity, 2 * paint, -energy(paint)[:, None] / opacity.clip(min=1e-3)]
        self._weights = np.concatenate(terms, axis=1).reshape(len(soft), -1).T
        middle = complex(WHOLE, WHOLE) / 2
        self.places = {
            turn: middle + (centre - middle) * 1j ** (turn // 90) - complex(_RIM, _RIM) for turn in TURNS
        }

    def laid(self, relit: Planes, under: Planes, near: complex) -> Cover:
        """In the place and the turn that explain the most."""
        home_turn = min(self.places, key=lambda turn: abs(self.places[turn] - near))
        place, margin = self.places[home_turn], self.side + _PLAY
        left, top = (round(it - self.side / 2) - _PLAY + margin for it in (place.real, place.imag))
        terms = np.array([energy(relit - under) - energy(relit), *relit, np.ones((CROP, CROP), np.float32)])
        canvas = np.zeros((5, CROP + 2 * margin, CROP + 2 * margin), np.float32)
        canvas[:, margin:-margin, margin:-margin] = terms
        reach = self.side + 2 * _PLAY
        windows = sliding_window_view(
            canvas[:, top : top + reach, left : left + reach], (self.side,) * 2, (1, 2)
        )
        gains = np.moveaxis(windows, 0, 2).reshape(-1, len(self._weights)) @ self._weights
        gains = gains.reshape(2 * _PLAY + 1, 2 * _PLAY + 1, -1)
        down, right, quarter = np.unravel_index(gains.argmax(), gains.shape)
        x, y = _peak(gains[down, :, quarter]) + left - margin, _peak(gains[:, right, quarter]) + top - margin
        sprite = np.moveaxis(self._turned[quarter], 0, 2)
        layers = planes(Pose(1, complex(CROP - 1, CROP - 1) / 2 - complex(x, y)).crop(sprite))
        return Cover(layers[:3], layers[3], self._names, home_turn)


def _rotated(sprite: Planes, degrees: float) -> Planes:
    middle = (len(sprite) - 1) / 2
    return np.asarray(
        cv2.warpAffine(sprite, cv2.getRotationMatrix2D((middle, middle), degrees, 1), sprite.shape[:2]),
        np.float32,
    )


def _peak(values: Planes) -> float:
    """Where the greatest lies, to a part of a pixel."""
    at = int(values.argmax())
    if at in (0, len(values) - 1):
        return at
    before, top, after = values[at - 1 : at + 2].tolist()
    return at + float(after - before) / (2 * float(2 * top - before - after) + 1e-9)


def find_cover(crop: Planes, card: Planes, sprites: Sequence[Sprite]) -> tuple[Cover, Evidence]:
    """And the evidence for the card with that on it."""
    evidence = Evidence(crop, card)
    if evidence.unexplained.max() < _WORTH_A_LOOK:
        return BARE, evidence
    spot, window = _worst_spot(evidence)
    relit = _relit(crop, smooth(card, evidence.blur + 0.5), 1 - window)
    covers = [BARE, *(sprite.laid(relit, card, spot) for sprite in sprites)]
    pictures = np.array([cover.over(card) for cover in covers])
    best, evidence, verdicts = evidence.contest(pictures)
    if best == 0 and evidence.unexplained.max() > max(
        _STRANGE, _STANDS_OUT * np.median(evidence.unexplained)
    ):
        stranger = Cover(relit * window, window)
        return stranger, Evidence(crop, stranger.over(card))
    cover, area = covers[best], covers[best].alpha.sum()
    # A sheet that the top one hides is not told of. One that is merely hard to see on this card is a doubt.
    alike = [
        other
        for other, verdict in zip(covers, verdicts, strict=True)
        if verdict is Verdict.ALIKE and abs(other.alpha.sum() - area) <= 0.05 * area
    ]
    differing = (abs(pictures - pictures[best]).max(axis=1) > _PLAINLY_DIFFERENT).mean(axis=(1, 2))
    beaten = sum(
        it is Verdict.BEATEN and share > _LEAST_DIFFERING
        for it, share in zip(verdicts, differing, strict=True)
    )
    if len(alike) + beaten < len(covers) or evidence.unexplained.max() > 2 * _STRANGE:
        return cover._replace(sheets=None), evidence
    return min(alike, key=lambda other: len(other.sheets or ())), evidence


def _worst_spot(evidence: Evidence) -> tuple[complex, Planes]:
    misfit = energy(evidence.observed - evidence.expected)
    x, y = cv2.minMaxLoc(cv2.boxFilter(misfit, -1, (_STRANGER,) * 2, borderType=cv2.BORDER_CONSTANT))[3]
    rows, columns = np.indices((CROP, CROP))
    return complex(x, y), (np.maximum(abs(columns - x), abs(rows - y)) <= _STRANGER // 2).astype(np.float32)


def _relit(crop: Planes, card: Planes, visible: Planes) -> Planes:
    """The crop in the card's own colours: each channel's slope of light and veil are fitted, and undone."""
    y, x = np.indices((CROP, CROP), np.float32) / CROP - 0.5
    slopes = np.array([np.ones_like(x), x, y])
    basis = np.concatenate([card[:, None] * slopes, np.full((3, 1, CROP, CROP), 100, np.float32)], axis=1)
    rows = (basis * visible).reshape(3, 4, -1).astype(float)
    # A channel that is flat all over the card cannot tell light from veil, and is taken to have no veil.
    normal = rows @ rows.transpose(0, 2, 1) + np.diag([1, 1, 1, 30 * CROP**2])
    fit = np.linalg.solve(normal, rows @ crop.reshape(3, -1, 1))[..., 0].astype(np.float32)
    light = np.maximum(np.tensordot(fit[:, :3], slopes, 1), 0.02)
    return np.asarray(np.clip((crop - 100 * fit[:, 3, None, None]) / light, 0, 300), np.float32)
