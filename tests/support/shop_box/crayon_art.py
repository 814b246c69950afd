"""This module paints the same box in a third style: crayon on cream paper, on a board of grass.

It is held out. Run nothing on it but the benchmark, and tune nothing by what that shows.
"""

from functools import cache
from unittest.mock import patch
from zlib import crc32

import cv2
import numpy as np

from tests.support.shop_box import art
from tests.support.shop_box.art import ENDS, SCALE, Brush, blank_board, circle, die_cut, rounded_square, wash
from tests.support.shop_box.contents import BOARD, CARD, SHEETS

_LINE, _PAPER, _CLOUD = "#4a3b32", "#f7ecd0", "#8ec9ea"
_DRAWINGS = {
    "star": ("#f5a81c", -1j * circle(10) * np.tile([1, 0.55], 5)),
    "heart": ("#e8384f", [0.95j, -0.9, -0.8 - 0.6j, -0.35 - 0.8j, -0.4j, 0.35 - 0.8j, 0.8 - 0.6j, 0.9]),
    "thorn": ("#3f7d3a", circle(14) * np.tile([1, 0.5], 7)),
    "dragon": (
        "#1f8a8a",
        [-1 + 0.6j, -0.5 - 0.2j, -0.6 - 0.9j, -0.3j, 0.5 - 0.9j, 1 - 0.3j, 0.5, 0.6 + 0.8j],
    ),
    "mimic": ("#7a4a22", rounded_square(0.8, 0.25)),
    "magic": ("#9a4fc4", [-1j, 0.45 + 0.4j, 1 + 0.7j, -1 + 0.7j, -0.45 + 0.4j]),
    "seal": ("#303030", 0.85 * circle(16)),
}
_PLACES = (0.32 + 0.32j, -0.32 + 0.32j, -0.32 - 0.32j)


def _draw(brush, name):
    colour, outline = _DRAWINGS[name]
    brush.fill(np.asarray(outline), colour, _LINE)


@cache
def card(face):
    """Paints a card. The artist drew the road of each kind afresh, and put birds round it."""
    chance, side = np.random.default_rng(crc32(face.name.encode())), CARD * SCALE
    picture = wash(chance, side, side, _PAPER, "#f3e0b8", 3)
    brush = Brush(picture, (side - 1) * (0.5 + 0.5j), side)
    for bird in chance.uniform(-0.4, 0.4, (3, 2)) @ (1, 1j):
        brush.at(bird, 0.035).stroke([-1 - 0.5j, 0, 1 - 0.5j], "#a08c78", 0.25)
    along = np.linspace(0, 1.05, 12)
    ways = [
        ENDS[road] * (along + 1j * chance.uniform(-0.12, 0.12) * np.sin(np.pi * along))
        for road in art.printed_roads(face)
    ]
    for colour, width in (("#4f93c0", 0.25), (_CLOUD, 0.21), ("#d8effa", 0.04)):
        for way in ways:
            brush.stroke(way, colour, width)
    for mark, place in zip(face.marks, _PLACES, strict=False):
        _draw(brush.at(place + complex(*chance.uniform(-0.02, 0.02, 2)), 0.115), mark)
    return die_cut(picture, rounded_square(0.5, 0.08))


@cache
def sheet(name):
    side = SHEETS[name] * SCALE
    picture = wash(np.random.default_rng(side), side, side, "#ffffff", "#eeeeee", 1)
    _draw(Brush(picture, (side - 1) * (0.5 + 0.5j), 0.38 * side), name)
    return die_cut(picture, rounded_square(0.5, 0.05))


def _paint_square(brush, kind, chance):
    if kind == "#":
        brush.fill(0.36 * circle(9) * chance.uniform(0.8, 1.1, 9), "#35609a", _LINE)
        return
    for dash in rounded_square(0.45, 0.2)[::2]:
        brush.disc(dash, 0.014, _PAPER)
    if kind == "S":
        brush.disc(0, 0.34, _PAPER, _LINE)
        brush.fill([-0.1 - 0.2j, 0.2, -0.1 + 0.2j], "#d8602a", None)
    if kind == "C":
        brush.fill(rounded_square(0.3, 0.02) + 0.08j, "#e8e0f0", _LINE)
        brush.fill([-0.38 - 0.2j, -0.45j, 0.38 - 0.2j], "#c03a50", _LINE)


@cache
def board():
    chance, size = np.random.default_rng(11), (len(BOARD[0]), len(BOARD))
    picture, brush = blank_board(chance, "#5f9e62", "#8db56a", 5)
    for tuft in chance.uniform(0, size, (70, 2)) @ (1, 1j):
        brush.at(tuft, 0.07).stroke([-1 - 1j, -0.4, -1.2j, 0.4, 1 - 1j], "#3f7a48", 0.25)
    for row, line in enumerate(BOARD):
        for column, kind in enumerate(line):
            _paint_square(brush.at(complex(column + 0.5, row + 0.5), 1), kind, chance)
    height, width = picture.shape[:2]
    cv2.rectangle(picture, (0, 0), (width, height), (208, 236, 247, 255), 16 * SCALE)
    return picture


def in_the_box():
    """Returns a context in which the photos, and the owner, have these pieces."""
    return patch.multiple(art, card=card, sheet=sheet, board=board)
