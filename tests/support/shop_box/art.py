"""This module paints the box's pieces: a twilight land seen from above, and roads of cloud.

Pictures are blue, green, red and alpha, at `SCALE` pixels to the millimetre.
"""

from functools import cache
from zlib import crc32

import cv2
import numpy as np

from companion.games.wizard.rules.cards import SHAPES, rotated
from tests.support.shop_box.contents import BOARD, BORDER, CARD, PITCH, SHEETS

SCALE = 4

_INK, _CREAM, _GOLD, _WHITE = "#3a2a3f", "#f6edd8", "#f2c230", "#fdfbf7"
_ROBES = ("#c8402f", "#2f6fc0", "#3c9a4e", "#e0a020")
ENDS = {"N": -0.5j, "E": 0.5, "S": 0.5j, "W": -0.5}
_QUARTERS = (-0.3 - 0.3j, 0.3 + 0.3j, -0.3 + 0.3j, 0.3 - 0.3j)
# The artist drew each shape whichever way up came to hand.
_DRAWN_AT = {"straight": 90, "corner": 180, "tee": 90, "cross": 0}
_FRACTION_BITS = 4


def _bgra(colour):
    return (*bytes.fromhex(colour[1:])[::-1], 255)


def circle(count=32):
    return np.exp(2j * np.pi * np.arange(count) / count)


def rounded_square(half, radius):
    arc = radius * np.exp(0.5j * np.pi * np.linspace(0, 1, 8)) + (half - radius) * (1 + 1j)
    return np.concatenate([arc * 1j**quarter for quarter in range(4)])


class Brush:
    """A Brush paints round one point of a picture. Its points are complex, in units of its size."""

    def __init__(self, picture, centre, size):
        self.picture, self.centre, self.size = picture, centre, size

    def at(self, point, size):
        return Brush(self.picture, self.centre + point * self.size, size * self.size)

    def fill(self, points, colour, outline=_INK):
        cv2.fillPoly(self.picture, self._pixels(points), _bgra(colour), cv2.LINE_AA, _FRACTION_BITS)
        if outline:
            self.stroke([*points, points[0]], outline, 0.07)

    def disc(self, centre, radius, colour, outline=None):
        self.fill(centre + radius * circle(), colour, outline)

    def stroke(self, points, colour, width):
        width = max(1, round(width * self.size))
        cv2.polylines(
            self.picture, self._pixels(points), False, _bgra(colour), width, cv2.LINE_AA, _FRACTION_BITS
        )

    def _pixels(self, points):
        places = (self.centre + np.asarray(points) * self.size) * 2**_FRACTION_BITS
        return [np.rint(np.column_stack([places.real, places.imag])).astype(np.int32)]


def _star(brush):
    brush.fill(-1j * circle(10) * np.tile([1, 0.48], 5), _GOLD)
    brush.disc(-0.15 - 0.15j, 0.13, _WHITE)


def _heart(brush):
    angle = np.angle(circle(40))
    down = -(13 * np.cos(angle) - 5 * np.cos(2 * angle) - 2 * np.cos(3 * angle) - np.cos(4 * angle))
    brush.fill((16 * np.sin(angle) ** 3 + 1j * (down - 2)) / 17, "#e2486c")
    brush.disc(-0.42 - 0.4j, 0.15, "#fbc6d3")


def _thorn(brush):
    brush.fill(circle(22) * np.tile([1, 0.62], 11), "#2f5b33")
    coil = np.linspace(0.1, 0.6, 30)
    brush.stroke(coil * np.exp(20j * coil), "#8fbf5a", 0.11)
    brush.disc(0.4 - 0.35j, 0.17, "#a3203c")


def _dragon(brush):
    brush.fill([-0.1, -0.95 - 0.8j, -0.6 - 0.25j, -1 - 0.05j, -0.55 + 0.15j, -0.3 + 0.5j], "#e8873a")
    brush.stroke([0.6j, -0.5 + 0.85j, -0.9 + 0.6j], "#b52b27", 0.2)
    brush.fill(0.1 + 0.35j + 0.5 * circle(), "#b52b27")
    brush.fill([0.1, 0.15 - 0.7j, 0.05 - 1j, 0.45 - 0.75j, 1 - 0.5j, 0.95 - 0.25j, 0.5 - 0.2j], "#b52b27")
    brush.disc(0.25 + 0.45j, 0.26, "#f3d28a")
    brush.disc(0.48 - 0.53j, 0.09, _WHITE)


def _mimic(brush):
    brush.fill([-0.8 - 0.4j, 0.8 - 0.5j, 0.8 + 0.2j, -0.8 + 0.2j], "#4a1020")
    brush.fill([-0.85 + 0.15j, 0.85 + 0.15j, 0.75 + 0.85j, -0.75 + 0.85j], "#93602c")
    brush.fill([-0.85 - 0.3j, -0.7 - 0.85j, 0.7 - 0.95j, 0.85 - 0.45j], "#93602c")
    for across in np.linspace(-0.6, 0.6, 4):
        brush.fill(across + np.array([-0.15 + 0.15j, -0.2j, 0.15 + 0.15j]), _WHITE, None)
    for eye in (-0.3 - 0.6j, 0.3 - 0.65j, 0.5j):
        brush.disc(eye, 0.13, _GOLD)


def _magic(brush):
    brush.disc(0, 0.92, "#5b36a8", _CREAM)
    for way_up in (1j, -1j):
        brush.stroke(0.75 * way_up * circle(3)[[0, 1, 2, 0]], "#9fe8f0", 0.08)


def _seal(brush):
    brush.disc(0, 0.85, "#28306e")
    brush.stroke(0.4 * np.exp(-1j * np.linspace(0, np.pi, 12)) * 0.8 - 0.1j, "#d9dde6", 0.14)
    brush.fill(rounded_square(0.42, 0.1) + 0.25j, "#d9dde6")
    brush.stroke([0.15j, 0.4j], _INK, 0.14)


def _tower(brush, roof):
    brush.fill([-0.35 - 0.2j, 0.35 - 0.2j, 0.42 + 0.9j, -0.42 + 0.9j], _CREAM)
    brush.fill([-0.55 - 0.2j, -1.1j, 0.55 - 0.2j], roof)
    brush.disc(0.2j, 0.13, _INK)


_MARKS = {"star": _star, "heart": _heart, "thorn": _thorn, "dragon": _dragon, "mimic": _mimic}
_EMBLEMS = {**_MARKS, "magic": _magic, "seal": _seal}


def wash(chance, width, height, top, bottom, grain):
    """Returns a watercolour wash that runs from one colour to another."""
    small = np.linspace(_bgra(top), _bgra(bottom), height // 4, dtype=np.float32)[:, None].repeat(
        width // 4, 1
    )
    for blot in (24, 6, 2):
        blots = chance.normal(0, grain, (height // 4 // blot + 2, width // 4 // blot + 2)).astype(np.float32)
        small[..., :3] += cv2.resize(blots, small.shape[1::-1], interpolation=cv2.INTER_CUBIC)[..., None]
    return cv2.resize(small.clip(0, 255).astype(np.uint8), (width, height))


def die_cut(picture, outline):
    mask = np.zeros_like(picture)
    Brush(mask, (len(picture) - 1) * (0.5 + 0.5j), len(picture)).fill(outline, "#ffffff", None)
    return np.dstack([picture[..., :3], mask[..., 0]])


def printed_roads(face):
    """Returns the roads of a face's picture, as the artist drew it."""
    return rotated(SHAPES[face.shape], _DRAWN_AT[face.shape])


@cache
def card(face):
    """Paints a card. All the cards of one shape share their sky and their road, as a publisher's would."""
    chance, side = np.random.default_rng(crc32(face.shape.encode())), CARD * SCALE
    picture = wash(chance, side, side, "#4f86c6", "#9cc3e0", 4)
    brush = Brush(picture, (side - 1) * (0.5 + 0.5j), side)
    for glint in chance.uniform(-0.45, 0.45, (14, 2)) @ (1, 1j):
        brush.disc(glint, 0.006, _WHITE)
    brush.stroke(rounded_square(0.485, 0.06)[[*range(32), 0]], "#27467c", 0.035)
    puffs = [
        (ENDS[road] * (along + 1j * chance.uniform(-0.07, 0.07)), chance.uniform(0.085, 0.115))
        for road in printed_roads(face)
        for along in np.linspace(0, 1, 7)
    ]
    colour = "#f0dcf7" if "magic" in face.marks else _WHITE
    for shift, shade in ((0.012 + 0.018j, "#7d8fc0"), (0, colour)):
        for centre, radius in puffs:
            brush.disc(centre + shift, radius, shade)
    for centre, radius in puffs[2::3]:
        brush.stroke(centre + 0.55 * radius * circle()[2:12], "#c9d0ea", 0.008)
    for mark, quarter in zip(face.marks, _QUARTERS, strict=False):
        _EMBLEMS[mark](brush.at(quarter, 0.12 if mark == "star" else 0.145))
    return die_cut(picture, rounded_square(0.5, 0.06))


@cache
def sheet(name):
    """Paints a sheet, which is a token of punched card."""
    side = SHEETS[name] * SCALE
    ground = {"seal": "#b9a24a", "thorn": "#d9e6b8", "heart": "#fde8ea"}[name]
    picture = wash(np.random.default_rng(side), side, side, ground, ground, 2)
    _EMBLEMS[name](Brush(picture, (side - 1) * (0.5 + 0.5j), 0.42 * side))
    return die_cut(picture, rounded_square(0.5, 0.12) if name == "thorn" else 0.5 * circle())


def _paint_land(brush, chance):
    """Paints a river, woods and hamlets, far below. The brush's unit is a square."""
    columns, rows = len(BOARD[0]), len(BOARD)
    along = np.linspace(-0.5, columns + 0.5, 80)
    brush.stroke(along + 1j * (3.6 + np.sin(along * 0.9) + 0.3 * np.sin(along * 2.3)), "#6f9fb8", 0.16)
    for wood in chance.uniform(0, (columns, rows), (22, 2)) @ (1, 1j):
        for tree in wood + chance.normal(0, 0.2, (9, 2)) @ (1, 1j):
            brush.at(tree, chance.uniform(0.05, 0.09)).fill([-1.2j, 0.7 + 0.8j, -0.7 + 0.8j], "#4d7360", None)
    for hamlet in chance.uniform(0, (columns, rows), (9, 2)) @ (1, 1j):
        for house in hamlet + chance.normal(0, 0.13, (4, 2)) @ (1, 1j):
            brush.at(house, 0.04).fill([-1 + 1j, -1, -1j, 1, 1 + 1j], "#c9a58c", "#7b6670")


def _paint_square(brush, kind, chance, robes):
    if kind == "#":  # a thundercloud
        for puff in chance.uniform(-0.27, 0.27, (12, 2)) @ (1, 0.7j):
            brush.disc(puff, 0.17, "#4b4763", "#37334a")
        brush.fill([0.05, -0.12 + 0.25j, 0.24j, -0.06 + 0.45j, 0.16 + 0.17j, 0.04 + 0.18j], _GOLD, None)
        return
    brush.stroke(rounded_square(0.46, 0.07)[[*range(32), 0]], "#e9e4ee", 0.014)
    if kind != ".":
        for puff in 0.28 * circle(9):
            brush.disc(puff, 0.16, _WHITE)
        brush.disc(0, 0.3, _WHITE)
    if kind == "S":
        _tower(brush.at(0.02j, 0.27), next(robes))
    if kind == "C":
        for place, size in ((-0.22 + 0.1j, 0.2), (0.22 + 0.1j, 0.2), (0, 0.33)):
            _tower(brush.at(place, size), "#7a4bb0")


def blank_board(chance, top, bottom, grain):
    """Returns a wash of the board's size, and a brush that measures in squares from a1's corner."""
    width, height = ((count * PITCH + 2 * BORDER) * SCALE for count in (len(BOARD[0]), len(BOARD)))
    picture = wash(chance, width, height, top, bottom, grain)
    return picture, Brush(picture, (BORDER * SCALE - 0.5) * (1 + 1j), PITCH * SCALE)


@cache
def board():
    chance, robes = np.random.default_rng(60), iter(_ROBES)
    picture, brush = blank_board(chance, "#8a86b4", "#93b08e", 4)
    _paint_land(brush, chance)
    for row, line in enumerate(BOARD):
        for column, kind in enumerate(line):
            _paint_square(brush.at(complex(column + 0.5, row + 0.5), 1), kind, chance, robes)
    height, width = picture.shape[:2]
    cv2.rectangle(picture, (0, 0), (width, height), _bgra("#2b2850"), 30 * SCALE)
    title = (width // 3, height - 4 * SCALE)
    cv2.putText(
        picture, "Twilight Skyways", title, cv2.FONT_HERSHEY_TRIPLEX, 1.5, _bgra(_GOLD), 2, cv2.LINE_AA
    )
    return picture
