"""Takes pictures of faces and sheets from a board on which they have been laid."""

from collections.abc import Iterator, Sequence
from itertools import combinations

import cv2
import numpy as np

from vision.cards import look_alike
from vision.features import SPAN, Patch, in_patch, log_colours
from vision.grid import MARGIN
from vision.outline import find_outline
from vision.pictures import Picture, resized
from vision.pose import Pose
from vision.templates import ROTATIONS, FacePicture, Template

PICTURE = 64  # pixels

_SKEWS = range(-12, 13, 2)
_OUTLINE_PIXELS = 60  # to a square
_ALIKE_AT_A_GLANCE = 0.7  # a correlation
_CHANGED = 0.18  # in the logarithm of a channel
_FAINTEST = 40  # grey levels; a lesser change is a sheet only in part
_LEAST_SHEET = 0.02  # of a card
_OPAQUE = 0.6


def find_card(patch: Picture, card_size: float) -> Pose:
    """Finds a card of which there is no picture yet. Its size is a share of a square."""
    return find_outline(
        log_colours(resized(patch, *[round(SPAN * _OUTLINE_PIXELS)] * 2)), [card_size], _SKEWS
    )


def cut_out(patch: Picture, pose: Pose) -> Picture:
    return resized(in_patch(pose).cut(patch, 2 * PICTURE), PICTURE, PICTURE)


def square_of(patch: Picture) -> Picture:
    return patch[MARGIN:-MARGIN, MARGIN:-MARGIN]


def look_alikes(faces: Sequence[FacePicture]) -> Iterator[tuple[int, int, int]]:
    """Yields each pair of pictures that cannot be told apart, and by how much the second is then rotated."""
    templates = [[Template(face, rotation) for rotation in ROTATIONS] for face in faces]
    for one, other in combinations(range(len(faces)), 2):
        upright = templates[one][0]
        for rotated in templates[other]:
            if upright.signature @ rotated.signature > _ALIKE_AT_A_GLANCE and look_alike(upright, rotated):
                yield one, other, rotated.rotation


def cut_out_sheets(bare: Picture, covered: Picture, card_size: float) -> Picture | None:
    """Cuts out what was laid on a card, given its patch before and after. It is transparent round that."""
    pose = find_card(bare, card_size)
    before = cut_out(bare, pose)
    nudged = Template(FacePicture("", before)).aligned(Patch(covered), pose).pose
    tries = [cut_out(covered, it) for it in (pose, nudged, find_card(covered, card_size))]
    # The difference is capped, so that the card's own print chooses the cut, and the sheet does not.
    after = min(tries, key=lambda it: np.minimum(cv2.absdiff(before, it), _FAINTEST).sum())
    changed = _changed(before, after)
    if changed.mean() < _LEAST_SHEET:
        return None
    outline = np.zeros_like(changed)
    cv2.fillConvexPoly(outline, cv2.convexHull(cv2.findNonZero(changed)), 1)
    if outline.mean() > _OPAQUE:
        return np.dstack([tries[-1], np.full_like(outline, 255)])
    return _unmixed(before, after, outline)


def _unmixed(before: Picture, after: Picture, outline: Picture) -> Picture:
    """Mattes a sheet, whose blurred edge holds colours of the card under it that must not be kept."""
    change = after.astype(np.float32) - before
    strength, near = np.linalg.norm(change, axis=2), np.ones((5, 5), np.uint8)
    share = strength / np.maximum(cv2.dilate(strength, near), _FAINTEST)
    alpha = np.where(
        cv2.erode(outline, near), 1, np.where(cv2.dilate(outline, near) & (share > 0.25), share, 0)
    )
    colours = before + change / np.maximum(alpha, 0.25)[..., None]
    return np.asarray(np.dstack([colours, 255 * alpha]).clip(0, 255), np.uint8)


def _changed(before: Picture, after: Picture) -> Picture:
    old, new = (np.log(cv2.GaussianBlur(it.astype(np.float32), (0, 0), 0.8) + 10) for it in (before, after))
    change = new - old
    exposure = np.clip(np.median(change), -0.15, 0.15)
    changed = (abs(change - exposure).max(axis=2) > _CHANGED).astype(np.uint8)
    # Thin lines are only the card's own print, a fraction of a pixel out.
    return np.asarray(cv2.morphologyEx(changed, cv2.MORPH_OPEN, np.ones((3, 3), np.uint8)), np.uint8)
