"""Finds square outlines in a picture, at any angle, by their four straight edges."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from vision.features import Floats, blurred, log_colours
from vision.grid import Points
from vision.pictures import Picture

UNIT_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], float)

_FAINT = 0.012  # a change of log colour, for each pixel, that counts as half an edge
_FITTED_SIDE, _MARGIN = 96, 12  # pixels
_ENDS = 0.08  # the share of each end of a side that is left out, since corners may be rounded
_PARTS = 6  # of a side


class Quad(NamedTuple):
    """A Quad is the outline of a square thing in a picture."""

    corners: Points  # clockwise, in pixels
    score: float  # up to 1, for four bold and unbroken edges

    @property
    def side(self) -> float:
        return float(np.sqrt(cv2.contourArea(self.corners.astype(np.float32))))

    @property
    def middle(self) -> Points:
        return np.asarray(self.corners.mean(axis=0), float)

    def scaled(self, factor: float) -> "Quad":
        """Returns this outline in a picture that is so many times as large."""
        return self._replace(corners=(self.corners + 0.5) * factor - 0.5)

    def overlap(self, other: "Quad") -> float:
        """Returns the share of the smaller of the two that both cover."""
        area, _ = cv2.intersectConvexConvex(self.corners.astype(np.float32), other.corners.astype(np.float32))
        return float(area / min(self.side, other.side) ** 2)


def rough_quads(picture: Picture, side: int, angles: int, least: float) -> list[Quad]:
    """Finds the squares of about `side` pixels that score at least `least`. The best comes first."""
    field, (height, width) = _edge_field(picture), picture.shape[:2]
    length, half = round(side * (1 - 2 * _ENDS)) | 1, side // 2
    best, best_angle = np.zeros((2, height, width), np.float32)
    for angle in np.arange(angles) * 90 / angles:
        cos, sin = np.cos(np.radians(angle)), np.sin(np.radians(angle))
        size = np.ceil([width * cos + height * sin, width * sin + height * cos]).astype(int)
        upright = cv2.getRotationMatrix2D((width / 2, height / 2), angle, 1)
        upright[:, 2] += (size - (width, height)) / 2
        across = cv2.transform(field, np.array([(cos**2 - sin**2, 2 * sin * cos)]))
        across = cv2.warpAffine(across, upright, size.tolist())
        upright_edges = cv2.dilate(cv2.blur(across, (1, length)), np.ones((1, 3)))
        level_edges = cv2.dilate(cv2.blur(-across, (length, 1)), np.ones((3, 1)))
        sides = [np.roll(upright_edges, it, 1) for it in (half, -half)]
        sides += [np.roll(level_edges, it, 0) for it in (half, -half)]
        weakest = np.minimum(np.minimum(*sides[:2]), np.minimum(*sides[2:]))
        scores = cv2.warpAffine(
            weakest / 2 + sum(sides) / 8,
            upright,
            (width, height),
            flags=cv2.WARP_INVERSE_MAP + cv2.INTER_LINEAR,
        )
        best_angle[scores > best] = angle
        best = np.maximum(best, scores)
    best = blurred(best, 0.7)
    peaks = np.argwhere((best >= least) & (best == cv2.dilate(best, np.ones((side // 5 | 1,) * 2))))
    quads = []
    for y, x in peaks.tolist():
        corners = complex(x, y) + (UNIT_SQUARE - 0.5) @ (1, 1j) * side * np.exp(
            1j * np.radians(best_angle[y, x])
        )
        quads.append(Quad(np.column_stack([corners.real, corners.imag]), float(best[y, x])))
    return sorted(quads, key=lambda it: -it.score)


def fitted(picture: Picture, corners: Points, stiffness: float) -> Quad:
    """Moves each side of an outline to the best edge near it. A stiff outline gives way less readily."""
    pixels = _FITTED_SIDE + 2 * _MARGIN
    view = _view(corners, _FITTED_SIDE, _MARGIN)
    field = _edge_field(_warped(picture, view, pixels), sharp=True)[..., 0]
    lines, scores = [], []
    for quarter in range(4):
        edges = np.rot90(field, quarter)[: 2 * _MARGIN] * (1 if quarter % 2 else -1)
        points, score = _best_line(edges, stiffness)
        ends = (points - (pixels - 1) / 2) @ (1, 1j) * 1j**quarter + (pixels - 1) * (0.5 + 0.5j)
        lines.append(np.cross(*np.column_stack([ends.real, ends.imag, (1, 1)])))
        scores.append(score)
    crossings = np.cross(np.roll(lines, 1, axis=0), lines) @ view.T
    return Quad(crossings[:, :2] / crossings[:, 2:], (min(scores) + float(np.mean(scores))) / 2)


def apart(quads: Iterable[Quad], most_overlap: float) -> list[Quad]:
    """Keeps the best of the outlines that overlap."""
    kept: list[Quad] = []
    middles = np.empty((0, 2))
    for quad in sorted(quads, key=lambda it: -it.score):
        near = np.flatnonzero(np.hypot(*(middles - quad.middle).T) < 1.5 * quad.side)
        if all(quad.overlap(kept[it]) < most_overlap for it in near):
            kept.append(quad)
            middles = np.vstack([middles, quad.middle])
    return kept


def filled(picture: Picture, quads: Sequence[Quad]) -> Picture:
    """Returns a mask of what some outlines enclose in a picture."""
    mask = np.zeros(picture.shape[:2], np.uint8)
    for quad in quads:
        cv2.fillConvexPoly(mask, quad.corners.round().astype(np.int32), (255,))
    return mask


def straightened(picture: Picture, corners: Points, pixels: int) -> Picture:
    """Cuts out what lies within an outline, as a square."""
    return _warped(picture, _view(corners, pixels, 0), pixels)


def _view(corners: Points, side: int, margin: int) -> Points:
    square = (UNIT_SQUARE * side + margin - 0.5).astype(np.float32)
    return np.asarray(cv2.getPerspectiveTransform(square, corners.astype(np.float32)), float)


def _warped(picture: Picture, view: Points, pixels: int) -> Picture:
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    warped = cv2.warpPerspective(
        picture, view, (pixels, pixels), flags=flags, borderMode=cv2.BORDER_REPLICATE
    )
    return np.asarray(warped, np.uint8)


def _best_line(edges: Floats, stiffness: float) -> tuple[Points, float]:
    """Finds the line along a strip that is most nearly an edge all the way. Returns its ends and score."""
    rim = _MARGIN + round(_ENDS * _FITTED_SIDE)
    columns = np.arange(rim, edges.shape[1] - rim - 2)
    offsets = np.arange(-7, 8)
    left, right = (it.ravel() for it in np.meshgrid(offsets, offsets))
    rows = _MARGIN - 0.5 + np.linspace(left, right, len(columns), axis=1, dtype=np.float32)
    along = cv2.remap(
        np.ascontiguousarray(edges),
        np.tile(columns.astype(np.float32), (len(rows), 1)),
        rows,
        cv2.INTER_LINEAR,
    )
    scores = along.mean(axis=1)
    best = int((scores - stiffness * (left**2 + right**2) / 2).argmax())
    parts = along[best].reshape(_PARTS, -1).mean(axis=1)
    ends = np.column_stack([columns[[0, -1]], rows[best, [0, -1]]])
    return ends, float(0.7 * scores[best] + 0.3 * parts.min())


def _edge_field(picture: Picture, sharp: bool = False) -> Floats:
    """Returns each pixel's edge as a vector at twice its angle, so that a texture's edges cancel out.

    The first channel is up to 1 on an upright edge, and down to -1 on a level one.
    """
    colours = blurred(log_colours(picture), 0.8 if sharp else 0.5) * np.array([1, 1.5, 1.5], np.float32)
    right, down = (cv2.Scharr(colours, -1, *it, scale=1 / 32) for it in ((1, 0), (0, 1)))
    xx, yy, xy = (np.einsum("yxc,yxc->yx", *it) for it in ((right, right), (down, down), (right, down)))
    energy = xx + yy + 1e-9
    strength = np.sqrt(energy)
    return np.asarray(np.dstack([xx - yy, 2 * xy]) / (strength * (strength + _FAINT))[..., None], np.float32)
