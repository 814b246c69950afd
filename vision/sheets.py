"""Tells whether an occluder, which is anything that lies on a card, is one of the set's sheets, and which."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from vision.cards import SURE
from vision.comparator import CELLS, CROP, CROP_SPAN, Comparisons, Pair, compare, crop
from vision.features import Floats, Patch, blurred, fine_features, in_patch, log_colours, unit
from vision.pictures import Picture, resized
from vision.pose import Pose
from vision.second_look import residual
from vision.sprites import Sprite
from vision.templates import FacePicture, TemplateMatch

_ANGLES = np.exp(2j * np.pi * np.arange(24) / 24).tolist()
# The search gives a sheet this many pixels, and looks this far from a spot.
_SIDE, _REACH, _SURROUND = 14, 9, 4
_DRIFTS = np.hypot(*np.indices((2 * _REACH + 1,) * 2) - _REACH) ** 2 / _SIDE**2
_DRIFT_COST, _DRIFT_COST_AT_EDGE = 2, 0.3  # what a correlation loses for lying a whole sheet from its spot
_LEEWAY = 3  # pixels by which a stack may lie aside from the best match
_ZOOM = 1.3  # how much more than the sheet the comparator is shown
_MOST_RIVALS, _MOST_SPOTS = 5, 5
_NUDGES = np.exp(1j * np.radians([0, -7, 7, -15, 15, -30, 30, 45])).tolist()  # for a second look
_AT_FIRST_LOOK = 0.998  # more than `SURE`, since a rival may have been tried at the wrong angle
_CLOSE_BEHIND = 10  # in misfit
_RESIDUAL_WEIGHT, _LEAST_RESIDUAL = 8, 0.02
_FEWEST_CELLS = 3
# With this share unexplained, the odds of a sheet stay as they are. Each step less multiplies them by e.
_EVEN_UNEXPLAINED, _UNEXPLAINED_STEP = 0.27, 0.04
_SUSPECT = 0.2  # the least chance of being covered that makes a cell worth a look

_STEPS = ((np.arange(CELLS) + 0.5) / CELLS - 0.5) * CROP_SPAN
_CELL_CENTRES = _STEPS + 1j * _STEPS[:, None]
_ON_THE_CARD = np.pad(np.ones((CELLS - 2,) * 2, np.float32), 1, constant_values=0.4)  # of each cell


class Sheets(NamedTuple):
    """Sheets are one stack, bottom first. The picture is card-sized, and transparent round the stack."""

    names: tuple[str, ...]
    picture: Picture

    @property
    def opaque(self) -> bool:
        return bool(self.picture[..., 3].mean() > 0.6 * 255)


class Occluder(NamedTuple):
    """An Occluder is something that lies on a card or over its edge, such as a sheet or a pawn."""

    centre: complex  # on the card
    stack: tuple[str, ...] | None  # empty if it is surely no sheet, and None if unsure
    sprite: Sprite | None = None  # on the card, if it is likely to be some stack


class SpotHypotheses(NamedTuple):
    """SpotHypotheses are what may lie at one spot: some stacks of sheets, and last the bare card."""

    centre: complex
    stacks: list[tuple[str, ...]]
    sprites: list[Sprite]
    pairs: list[Pair]


class SheetFinder:
    """A SheetFinder finds and names the sheets that are smaller than a card."""

    def __init__(self, stacks: Sequence[Sheets], faces: Sequence[FacePicture]) -> None:
        ground = np.mean([cv2.mean(face.picture)[:3] for face in faces], axis=0)
        self._names = [stack.names for stack in stacks]
        boxes = [_bounds(stack.picture) for stack in stacks]
        self.size = min(
            max(abs(box.scale) for box in boxes), 1.15 * float(np.median([abs(it.scale) for it in boxes]))
        )
        """This is the side of the largest stack that was cut out cleanly, as a share of a card's."""
        self._sprites = [
            _sprite(stack.picture, Pose(self.size, box.centre))
            for stack, box in zip(stacks, boxes, strict=True)
        ]
        self._rows = np.array([_row(sprite, angle, ground) for sprite in self._sprites for angle in _ANGLES])

    def occluders(self, patch: Patch, card: TemplateMatch, covered: Floats) -> list[Occluder]:
        """Finds what may be sheets in a card's covered spots. After the first few, the rest are unsure."""
        left, found = covered * _ON_THE_CARD, list[Occluder]()
        for number in range(_MOST_SPOTS + 1):
            if left.max() < _SUSPECT:
                break
            spot = complex(_CELL_CENTRES.flat[(blurred(left, 1) * (left >= _SUSPECT)).argmax()])
            if number == _MOST_SPOTS:
                return [*found, Occluder(spot, None)]
            occluder = _judged(self.hypotheses(patch, card, spot), _AT_FIRST_LOOK)
            if occluder.stack is None:
                occluder = _judged(self.hypotheses(patch, card, spot, _NUDGES))
            left[abs(_CELL_CENTRES - spot) < 0.6 * self.size] = 0
            if occluder.stack != ():
                left[abs(_CELL_CENTRES - occluder.centre) < 0.9 * self.size] = 0
                if all(abs(occluder.centre - it.centre) > self.size / 2 for it in found):
                    found.append(occluder)
        return found

    def hypotheses(
        self, patch: Patch, card: TemplateMatch, spot: complex, nudges: Sequence[complex] = (1,)
    ) -> SpotHypotheses:
        """Draws the likeliest stacks on the card, each where it fits best near `spot`."""
        steps, pixels = 2 * _REACH + 1, _SIDE + 2 * (_REACH + _SURROUND)
        area = in_patch(card.pose.compose(Pose(self.size * pixels / _SIDE, spot))).cut(
            patch.picture, 2 * pixels
        )
        features = fine_features(log_colours(resized(area, pixels, pixels)))
        inner = features[_SURROUND:-_SURROUND, _SURROUND:-_SURROUND]
        windows = sliding_window_view(inner, (_SIDE, _SIDE, 3)).reshape(steps**2, -1)
        scores = (self._rows @ unit(windows).T).reshape(len(self._names), len(_ANGLES), steps, steps)
        # Over the card's edge, only a part of a thing is seen to cover it, so the spot says less.
        overhangs = max(abs(spot.real), abs(spot.imag)) + self.size / 2 > 0.5
        scores -= (_DRIFT_COST_AT_EDGE if overhangs else _DRIFT_COST) * _DRIFTS

        down, right = np.unravel_index(scores.max(axis=(0, 1)).argmax(), (steps, steps))
        centre = spot + complex(right - _REACH, down - _REACH) * self.size / _SIDE
        top, left = max(down - _LEEWAY, 0), max(right - _LEEWAY, 0)
        near = scores[..., top : down + _LEEWAY + 1, left : right + _LEEWAY + 1]
        zoom = Pose(self.size * _ZOOM, centre)
        frame = zoom._replace(scale=zoom.scale * CROP_SPAN)
        bare = frame.cut(np.dstack([card.template.picture, _opaque(card)]), CROP, cv2.BORDER_CONSTANT)
        seen, stacks, sprites = crop(patch, card.pose.compose(zoom)), [], []
        for index in np.argsort(-near.max(axis=(1, 2, 3)))[:_MOST_RIVALS]:
            angle, y, x = np.unravel_index(near[index].argmax(), near[index].shape)
            aside = complex(left + x - right, top + y - down) * self.size / _SIDE
            for nudge in nudges:
                stacks.append(self._names[index])
                sprites.append(
                    Sprite(self._sprites[index], Pose(self.size * _ANGLES[angle] * nudge, centre + aside))
                )
        pictures = [*(it.laid_on(bare, frame) for it in sprites), bare]
        return SpotHypotheses(centre, [*stacks, ()], sprites, [Pair(seen, _unmixed(it)) for it in pictures])


def _judged(hypotheses: SpotHypotheses, least_share: float = 0) -> Occluder:
    """Chooses among hypotheses. A stack is named only if sure, with `least_share` of all stacks' chance."""
    every = compare(hypotheses.pairs, as_sheets=True)
    every.misfit[:-1] += _misfit_by_residual(hypotheses.pairs, every.misfit[:-1])
    # Each stack is judged at the angle that suits it best.
    best = {hypotheses.stacks[it]: it for it in np.argsort(-every.misfit[:-1]).tolist()}
    comparisons = Comparisons(*(it[[*best.values(), -1]] for it in every))
    chances = comparisons._replace(believed=_belief_in_sheet(comparisons)).chances()[:-1]
    stack, of_any = [*best][chances.argmax()], chances.sum()
    if of_any < 0.5:
        return Occluder(hypotheses.centre, () if 1 - of_any >= SURE else None)
    is_sure = chances.max() >= max(SURE, least_share * of_any)
    return Occluder(hypotheses.centre, stack if is_sure else None, hypotheses.sprites[best[stack]])


def _misfit_by_residual(pairs: Sequence[Pair], misfit: Floats) -> Floats:
    """Separates close rivals by correlation, since in a blur the network hardly sees under a seal."""
    close, more = np.flatnonzero(misfit < misfit.min() + _CLOSE_BEHIND), np.zeros_like(misfit)
    if len(close) > 1:
        logs = np.log([residual(pairs[it]) + _LEAST_RESIDUAL for it in close.tolist()])
        more[close] = _RESIDUAL_WEIGHT * (logs - logs.min())
    return more


def _belief_in_sheet(comparisons: Comparisons) -> Floats:
    """Returns, for each hypothesis, the chance that the occluder is a sheet at all, and no pawn or chip."""
    odds = comparisons.believed / (1 + 1e-6 - comparisons.believed)
    # Every stack's belief is about that same question, so the highest has a say as well.
    odds = np.sqrt(odds * odds[:-1].max())
    # The network takes a plain sheet for a possible chip, but no sheet explains a chip nearly so well.
    unexplained = comparisons.unexplained[:-1, 2:-2, 2:-2].mean(axis=(1, 2)).min()
    odds *= np.exp((_EVEN_UNEXPLAINED - unexplained) / _UNEXPLAINED_STEP)
    return np.asarray(odds / (1 + odds), np.float32)


def covers_more_than(sprite: Sprite, covered: Floats) -> bool:
    """Returns whether more than a cell of a card is covered beside a stack, beyond the stack itself."""
    outline = sprite.seen_in(Pose(CROP_SPAN), CROP)[..., 3]
    explained = resized(np.asarray(cv2.dilate(outline, np.ones((5, 5))), np.uint8), CELLS, CELLS) / 255
    near = abs(_CELL_CENTRES - sprite.pose.centre) < 1.2 * abs(sprite.pose.scale)
    return bool(((covered - explained).clip(0) * near).sum() > 0.6)


def is_covered(covered: Floats) -> bool:
    """Returns whether anything as large as a small sheet lies on a card."""
    return bool((covered[1:-1, 1:-1] > 0.5).sum() >= _FEWEST_CELLS)


def _opaque(card: TemplateMatch) -> Picture:
    return np.full(card.template.picture.shape[:2], 255, np.uint8)


def _bounds(picture: Picture) -> Pose:
    _, _, width, height = cv2.boundingRect(cv2.inRange(picture[..., 3:], np.array(64), np.array(255)))
    rows, columns = picture.shape[:2]
    # The centre of mass, since a taught picture may have caught a stray piece of its card.
    mass = cv2.moments(picture[..., 3])
    x, y = (mass[it] / (mass["m00"] + 1) + 0.5 for it in ("m10", "m01"))
    return Pose(max(width / columns, height / rows, 0.1), complex(x / columns, y / rows) - (0.5 + 0.5j))


def _sprite(picture: Picture, box: Pose) -> Picture:
    """Cuts a stack out at about the comparator's resolution, with its colours multiplied by its opacity."""
    mixed = np.asarray(cv2.cvtColor(picture, cv2.COLOR_RGBA2mRGBA), np.uint8)
    side = round(CROP / CROP_SPAN / _ZOOM)
    return box.cut(resized(mixed, *[round(side / abs(box.scale))] * 2), side, cv2.BORDER_CONSTANT)


def _unmixed(picture: Picture) -> Picture:
    return np.asarray(cv2.cvtColor(picture, cv2.COLOR_mRGBA2RGBA), np.uint8)


def _row(picture: Picture, angle: complex, ground: Floats) -> Floats:
    """Returns the features that the search looks for, of a sprite that lies at an angle on a plain ground."""
    pixels = _SIDE + 2 * _SURROUND
    sprite, frame = Sprite(picture, Pose(angle)), Pose(pixels / _SIDE)
    plain = np.full((pixels, pixels, 4), (*ground, 255), np.uint8)
    features = fine_features(log_colours(sprite.laid_on(plain, frame)[..., :3]))
    opacity = sprite.seen_in(frame, pixels)[..., 3:]
    return unit((features * opacity)[_SURROUND:-_SURROUND, _SURROUND:-_SURROUND].ravel())
