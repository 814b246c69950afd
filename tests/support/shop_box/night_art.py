"""This module paints the same box in another style: flat gold roads on a night sky, and a board by day."""

from functools import cache
from unittest.mock import patch
from zlib import crc32

import cv2
import numpy as np

from tests.support.shop_box import art
from tests.support.shop_box.art import ENDS, SCALE, Brush, blank_board, circle, die_cut, rounded_square, wash
from tests.support.shop_box.contents import BOARD, BORDER, CARD, SHEETS

_NIGHT, _PAPER, _ROAD = "#18214a", "#f4f1ea", "#e7c877"
_BADGES = {
    "star": ("#fff27a", -1j * circle(8) * np.tile([1, 0.4], 4)),
    "heart": ("#ff8fb0", [1j, -0.95 - 0.2j, -0.55 - 0.8j, -0.35j, 0.55 - 0.8j, 0.95 - 0.2j]),
    "thorn": ("#59c26a", [-0.9 + 0.8j, -0.6 - 0.6j, -0.3 + 0.2j, -1j, 0.3 + 0.2j, 0.6 - 0.6j, 0.9 + 0.8j]),
    "dragon": ("#ff5a3c", [-1 + 0.8j, -0.7 - 0.9j, -0.2 - 0.2j, 0.3 - 0.8j, 1 - 0.3j, 0.4, 0.8 + 0.8j]),
    "mimic": ("#c48a4a", [-0.9 - 0.7j, 0.9 - 0.7j, 0.9 - 0.1j, -0.2, 0.9 + 0.2j, 0.9 + 0.7j, -0.9 + 0.7j]),
    "magic": ("#b48cff", [-1j, 0.7, 1j, -0.7]),
    "seal": ("#d02030", 0.9 * circle(6)),
}
_PLACES = (-0.33 - 0.33j, 0.33 - 0.33j, 0.33 + 0.33j)
_FLAGS = ("#d04030", "#3060c0", "#30a050", "#e0b020")


def _badge(brush, name):
    colour, outline = _BADGES[name]
    brush.fill(np.asarray(outline), colour, _PAPER)


def _road(brush, roads):
    ends, along = [ENDS[it] for it in roads], np.linspace(0, 1, 20)
    is_a_bend = len(ends) == 2 and sum(ends) != 0
    ways = [ends[0] * (1 - along) ** 2 + ends[1] * along**2] if is_a_bend else [it * along for it in ends]
    for colour, width in (("#8a6a2a", 0.2), (_ROAD, 0.16)):
        for way in ways:
            brush.stroke(way, colour, width)


@cache
def card(face):
    """Paints a card. Each kind has a sky of its own."""
    chance, side = np.random.default_rng(crc32(face.name.encode())), CARD * SCALE
    picture = wash(chance, side, side, _NIGHT, "#2c2f6b", 3)
    brush = Brush(picture, (side - 1) * (0.5 + 0.5j), side)
    for wisp in chance.uniform(-0.4, 0.4, (4, 2)) @ (1, 1j):
        brush.stroke([wisp - 0.07, wisp + 0.07], "#454a8a", 0.04)
    brush.stroke(rounded_square(0.49, 0.04)[[*range(32), 0]], _PAPER, 0.05)
    _road(brush, art.printed_roads(face))
    for mark, place in zip(face.marks, _PLACES, strict=False):
        _badge(brush.at(place, 0.1), mark)
    return die_cut(picture, rounded_square(0.5, 0.04))


@cache
def sheet(name):
    side = SHEETS[name] * SCALE
    picture = wash(np.random.default_rng(side), side, side, _PAPER, _PAPER, 1)
    _badge(Brush(picture, (side - 1) * (0.5 + 0.5j), 0.36 * side), name)
    return die_cut(picture, 0.5 * circle(8))


def _paint_square(brush, kind, flags):
    if kind == "#":
        brush.fill([-0.4 + 0.35j, -0.1 - 0.35j, 0.08, 0.2 - 0.15j, 0.4 + 0.35j], "#7d8791", None)
        return
    brush.stroke(rounded_square(0.47, 0.02)[[*range(32), 0]], "#5b8fb9", 0.02)
    if kind == "S":
        brush.stroke([-0.15 + 0.3j, -0.15 - 0.3j], _NIGHT, 0.03)
        brush.fill([-0.15 - 0.3j, 0.3 - 0.15j, -0.15], next(flags), None)
    if kind == "C":
        walls = [
            -0.35 + 0.3j,
            -0.35 - 0.2j,
            -0.2 - 0.2j,
            -0.2,
            -0.35j,
            0.2,
            0.2 - 0.2j,
            0.35 - 0.2j,
            0.35 + 0.3j,
        ]
        brush.fill(walls, _PAPER, _NIGHT)


@cache
def board():
    chance, flags = np.random.default_rng(7), iter(_FLAGS)
    picture, brush = blank_board(chance, "#a9d4f2", "#dceefa", 2)
    for cloud in chance.uniform(0, (len(BOARD[0]), len(BOARD)), (14, 2)) @ (1, 1j):
        for puff in cloud + chance.normal(0, 0.2, (5, 2)) @ (1, 0.3j):
            brush.disc(puff, chance.uniform(0.1, 0.2), "#f7fbff")
    for row, line in enumerate(BOARD):
        for column, kind in enumerate(line):
            _paint_square(brush.at(complex(column + 0.5, row + 0.5), 1), kind, flags)
    title = (BORDER * SCALE, 16 * SCALE)
    cv2.putText(
        picture, "Roads by Night", title, cv2.FONT_HERSHEY_DUPLEX, 1.6, (74, 33, 24, 255), 3, cv2.LINE_AA
    )
    return picture


def in_the_box():
    """Returns a context in which the photos, and the owner, have these pieces."""
    return patch.multiple(art, card=card, sheet=sheet, board=board)
