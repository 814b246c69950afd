"""Paints a set with other art than the kit's: it has no markers, and sheets of its own."""

from functools import cache

import cv2
import numpy as np

from companion.games.wizard.rules.cards import MARKS, SHAPES
from companion.games.wizard.rules.edition import default_edition
from tests.support.frames import PITCH, Kit
from vision.markers import BORDER

CARD = round(PITCH * 60 / 70)
_ENDS = {"N": (0.5, 0), "E": (1, 0.5), "S": (0.5, 1), "W": (0, 0.5)}


def painted(chance, side, colour, roughness):
    picture = np.zeros((side, side, 3), np.float32) + colour
    for size in (40, 14, 5):
        blotches = chance.normal(0, roughness, (side // size + 2,) * 2 + (1,)) + chance.normal(
            0, roughness / 3, (side // size + 2,) * 2 + (3,)
        )
        picture += cv2.resize(blotches.astype(np.float32), (side, side), interpolation=cv2.INTER_CUBIC)
    return np.clip(picture, 0, 255).astype(np.uint8)


def _badge(picture, x, y, radius, kind):
    angles = np.linspace(0, 2 * np.pi, 3 + kind, endpoint=False)
    outline = np.rint(len(picture) * (np.column_stack([np.sin(angles), -np.cos(angles)]) * radius + (x, y)))
    colour = np.random.default_rng(kind).integers(0, 255, 3).tolist()
    cv2.fillPoly(picture, [outline.astype(np.int32)], (*colour, 255), cv2.LINE_AA)
    cv2.polylines(picture, [outline.astype(np.int32)], True, (245, 245, 245, 255), 2, cv2.LINE_AA)


def _card(face, chance):
    picture = painted(chance, CARD, (120, 70, 60), 9)
    for side in SHAPES[face.shape]:
        end = tuple(round(CARD * it) for it in _ENDS[side])
        cv2.line(picture, (CARD // 2,) * 2, end, (205, 225, 235), CARD // 5, cv2.LINE_AA)
    for number, mark in enumerate(face.marks):
        place = [(0.8, 0.2), (0.2, 0.8), (0.2, 0.2), (0.8, 0.8)][number]
        _badge(picture, *place, 0.12, MARKS.index(mark))
    return cv2.cvtColor(picture, cv2.COLOR_BGR2BGRA)


def _sheet(kind, chance, opaque):
    picture = cv2.cvtColor(painted(chance, CARD, chance.uniform(60, 200, 3), 12), cv2.COLOR_BGR2BGRA)
    if not opaque:  # clear film, with a badge in its middle
        picture[..., 3] = 0
    _badge(picture, 0.5, 0.5, 0.3 if opaque else (0.17 if kind == 9 else 0.25), kind)
    return picture


@cache
def boxed_set(opaque_sheets):
    chance = np.random.default_rng(7)
    board = painted(chance, round((7 + 2 * BORDER) * PITCH), (150, 190, 160), 11)
    for line in np.rint((np.arange(8) + BORDER) * PITCH).astype(int):
        board[line - 1 : line + 1], board[:, line - 1 : line + 1] = 90, 90
    cards = {face: _card(face, chance) for face in default_edition().deck}
    sheets = {
        name: _sheet(kind, chance, opaque_sheets) for name, kind in (("thorn", 0), ("heart", 1), ("seal", 9))
    }
    return Kit(board, cards, sheets)
