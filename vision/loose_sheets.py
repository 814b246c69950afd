"""Finds the sheets that lie loose on a table, beside a card that shows how large they are."""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import product
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.features import Floats, blurred, log_colours
from vision.likeness import Print
from vision.loose_cards import PIXELS, cut_out, fitted_in, outlines_by_size
from vision.pictures import Picture, resized, within
from vision.pose import Pose
from vision.quads import Quad, straightened
from vision.templates import FacePicture, Templates

_CARD = 80  # pixels to a card, at which the table is searched
_DEVIATIONS = (4, 6, 9, 14)  # from the table's colour, at each of which things are sought
_SMALLEST, _AS_LARGE_AS_A_CARD, _LARGEST = 0.12, 0.8, 1.25  # of a card's side
_LEAST_CORRELATION = 0.55
_THIN = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (7, 7))  # what this does not fit in is grain, or a line


class LooseSheet(NamedTuple):
    """A LooseSheet is one sheet on the table."""

    picture: Picture  # card-sized, and transparent round the sheet
    corners: list[list[float]]  # of the square that the picture shows, as shares of the photo's size


class _Thing(NamedTuple):
    mask: Picture
    box: Quad  # its score is how plainly it stands out


def find_sheets(photo: Picture, faces: Sequence[Picture], most: int = 3) -> list[LooseSheet]:
    """Finds the sheets, from left to right. There are none without a card with one of the `faces`."""
    card = _card(photo, faces)
    if card is None:
        return []
    small = within(photo, round(max(photo.shape) * _CARD / card.side))
    scale = max(photo.shape) / max(small.shape)
    things = _things(small, card.scaled(1 / scale))
    sheets = []
    for mask, box in sorted(things, key=lambda it: -it.box.score)[:most]:
        if box.side * scale > _AS_LARGE_AS_A_CARD * card.side:
            (outline,) = fitted_in(photo, [box.scaled(scale)])
            alpha = np.full((PIXELS, PIXELS), 255, np.uint8)
        else:
            outline = card._replace(corners=card.corners - card.middle + box.scaled(scale).middle)
            alpha = straightened(mask, outline.scaled(1 / scale).corners, PIXELS)
        picture = np.dstack([cut_out(photo, outline.corners), alpha])
        sheets.append(LooseSheet(picture, (outline.corners / photo.shape[1::-1]).tolist()))
    return sorted(sheets, key=lambda it: np.mean(it.corners, axis=0)[0])


def stacked(sheets: Sequence[Picture]) -> Picture:
    """Draws sheets on one another, given bottom first."""
    layers: list[Floats] = [cv2.cvtColor(it, cv2.COLOR_RGBA2mRGBA).astype(np.float32) for it in sheets]
    mixed = reduce(lambda under, over: over + under * (1 - over[..., 3:] / 255), layers)
    return np.asarray(cv2.cvtColor(mixed.round().astype(np.uint8), cv2.COLOR_mRGBA2RGBA), np.uint8)


def _card(photo: Picture, faces: Sequence[Picture]) -> Quad | None:
    """Returns the outline whose picture is most like one of the faces."""
    quads = [quad for rough in outlines_by_size(photo) for quad in fitted_in(photo, rough[:4])]
    if not quads or not faces:
        return None
    templates = Templates.of([FacePicture("", it) for it in faces])
    fits = [templates.rank(Print(cut_out(photo, it.corners)).patch, Pose())[0].correlation for it in quads]
    return quads[int(np.argmax(fits))] if max(fits) > _LEAST_CORRELATION else None


def _things(picture: Picture, card: Quad) -> list[_Thing]:
    """Finds the compact things that are unlike the table, other than the card."""
    height, width = picture.shape[:2]
    quarter = resized(picture, width // 4, height // 4)
    table = resized(np.asarray(cv2.medianBlur(quarter, round(0.7 * card.side) | 1), np.uint8), width, height)
    change = np.subtract(*np.split(blurred(log_colours(np.vstack([picture, table])), 0.7), 2))
    unshaded = np.dstack([change[..., 0].clip(0), change[..., 1:]])  # for a sheet that a shadow runs across
    things: list[_Thing] = []
    for deviations, least in product((_deviations(change), _deviations(unshaded)), _DEVIATIONS):
        for mask, box in _compact(deviations > least):
            is_new = all(box.overlap(it) < 0.2 for it in (card, *(it.box for it in things)))
            if is_new and _SMALLEST < box.side / card.side < _LARGEST:
                score = box.score * box.side * float(np.linalg.norm(unshaded[mask > 0], axis=1).mean() + 0.05)
                things.append(_Thing(mask, box._replace(score=score)))
    return things


def _compact(marked: NDArray[np.bool_]) -> Iterator[_Thing]:
    """Yields each patch that is about as wide as it is long, and clear of the picture's edge."""
    closed = cv2.morphologyEx(marked.astype(np.uint8), cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))
    thick = cv2.morphologyEx(closed, cv2.MORPH_OPEN, _THIN)
    for outline in cv2.findContours(thick, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        rectangle = cv2.minAreaRect(outline)
        fullness = cv2.contourArea(outline) / max(*rectangle[1], 1) ** 2
        if fullness > 0.4 and (outline > 0).all() and (outline + 1 < marked.shape[::-1]).all():
            mask = np.zeros(marked.shape, np.uint8)
            cv2.drawContours(mask, [outline], 0, (255,), cv2.FILLED)
            # Its rim is a blur of the sheet, its shadow and the table.
            soft = np.asarray(cv2.blur(cv2.erode(mask, np.ones((3, 3), np.uint8)), (3, 3)), np.uint8)
            yield _Thing(soft, Quad(np.asarray(cv2.boxPoints(rectangle), float), fullness))


def _deviations(change: Floats) -> Floats:
    """Returns how far each pixel is from the table's colour, in units of the table's own grain."""
    samples = change[::4, ::4].reshape(-1, 3)
    lengths = np.linalg.norm(samples, axis=1)
    spread = np.cov(samples[lengths <= np.percentile(lengths, 75)].T) + np.diag([0.03, 0.012, 0.012]) ** 2
    return np.asarray(np.sqrt(np.einsum("yxc,yxc->yx", change @ np.linalg.inv(spread), change)), np.float32)
