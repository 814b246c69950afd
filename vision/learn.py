"""Takes pictures of faces and sheets from a board on which they have been laid."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from vision.appearance import CROP, appearance, directions
from vision.evidence import Evidence, Verdict
from vision.faces import WHOLE, Face, View, Views
from vision.grid import MARGIN, PATCH, SQUARE
from vision.pictures import Picture
from vision.pose import Patch, Pose

PICTURE = 64  # pixels

_SKEWS = range(-12, 13, 2)
_REACH = 12  # pixels
_EDGE = 2
_ALIKE_AT_A_GLANCE = 0.85
_CHANGED = 0.18  # in the logarithm of a channel
_FAINTEST = 40  # grey levels; a lesser change is a sheet only in part
_LEAST_SHEET = 0.02  # of a card
_OPAQUE = 0.6


def find_card(patch: Picture, card_size: float) -> Pose:
    """By its outline, for a card of which there is no picture yet. Its size is a share of a square."""
    side, middle = round(card_size * SQUARE), (PATCH - 1) / 2
    colours = np.log(cv2.GaussianBlur(patch.astype(np.float32), (0, 0), 0.7) + 10)
    first, steps = (PATCH - side) // 2 - _REACH, 2 * _REACH + 1
    best = (-np.inf, Pose(1, 0))
    for skew in _SKEWS:
        turning = cv2.getRotationMatrix2D((middle, middle), skew, 1)
        square = np.asarray(cv2.warpAffine(colours, turning, (PATCH, PATCH), borderMode=cv2.BORDER_REPLICATE))
        sides = []
        for picture in (square, square.swapaxes(0, 1)):
            # Capped, so that a faint edge all along a side beats bold print along a part of it.
            edges = np.minimum(abs(picture[:, _EDGE:] - picture[:, :-_EDGE]).max(axis=2), 0.12)
            sums = np.cumsum(np.pad(edges, ((1, 0), (1, 1))), axis=0)
            along = (sums[side:] - sums[:-side])[first : first + steps]
            pair = [
                along[:, at : at + steps] + along[:, at - 1 : at - 1 + steps] for at in (first, first + side)
            ]
            sides.append(np.sqrt(pair[0] * pair[1]))
        scores = sides[0] * sides[1].T
        top, left = np.unravel_index(scores.argmax(), scores.shape)
        offset = complex(left, top) + (1 + 1j) * (first + (side - 1) / 2 - middle)
        heading = np.exp(1j * np.radians(skew))
        best = max(
            best,
            (scores.max(), Pose(heading * side / WHOLE, complex(middle, middle) + offset * heading)),
            key=lambda it: it[0],
        )
    return best[1]


def cut_out(patch: Picture, pose: Pose) -> Picture:
    return np.asarray(pose._replace(scale=pose.scale * WHOLE / PICTURE).crop(patch, PICTURE), np.uint8)


def square_of(patch: Picture) -> Picture:
    return patch[MARGIN:-MARGIN, MARGIN:-MARGIN]


def look_alikes(faces: Sequence[Face]) -> Iterator[tuple[int, int, int]]:
    """Each pair of pictures that cannot be told apart once the second is turned by so much."""
    views = Views(faces).all
    looks = directions(appearance(np.array([view.crop for view in views]), blur=2))
    for one in range(len(faces)):
        upright = views[4 * one]
        near = [
            int(it) for it in np.flatnonzero(looks @ looks[4 * one] > _ALIKE_AT_A_GLANCE) if it // 4 > one
        ]
        pictures = np.array([upright.as_cut(views[it]) for it in near], np.float32).reshape(-1, 3, CROP, CROP)
        verdicts = Evidence(upright.crop, upright.crop).against(pictures) if near else []
        for index, verdict in zip(near, verdicts, strict=True):
            if verdict is Verdict.ALIKE:
                yield one, index // 4, views[index].turn


def cut_out_sheets(bare: Picture, covered: Picture, card_size: float) -> Picture | None:
    """What was laid on a card, from its patch before and after. A fourth channel says where it lies."""
    pose = find_card(bare, card_size)
    before = cut_out(bare, pose)
    nudged = View(Face("", before), 0).aligner.refined(Patch(covered), pose)
    tries = [cut_out(covered, it) for it in (pose, nudged, find_card(covered, card_size))]
    after, changed = min(((it, _changed(before, it)) for it in tries), key=lambda pair: pair[1].sum())
    if changed.mean() < _LEAST_SHEET:
        return None
    outline = np.zeros_like(changed)
    cv2.fillConvexPoly(outline, cv2.convexHull(cv2.findNonZero(changed)), 1)
    if outline.mean() > _OPAQUE:
        return np.dstack([tries[-1], np.full_like(outline, 255)])
    return _unmixed(before, after, outline)


def _unmixed(before: Picture, after: Picture, outline: Picture) -> Picture:
    """At its edge a sheet is blurred into the card under it, which must not go along to other cards."""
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
