"""This module photographs the box's pieces on a wooden table, with a phone that is held in the hand."""

from functools import cache
from typing import NamedTuple

import cv2
import numpy as np

from companion.games.wizard.rules.cards import Card, Face, rotated
from companion.squares import column_and_row
from tests.support.frames import paste
from tests.support.shop_box import art
from tests.support.shop_box.art import SCALE
from tests.support.shop_box.contents import BOARD, BORDER, CARD, DECK, PITCH, SHEETS

WIDTH, HEIGHT = 2016, 1512
_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
_ROUND_THE_PIECES = 130  # millimetres of table

POSITION = {
    "b1": Card("EW"),
    "c1": Card("SW", ("star",)),
    "c2": Card("NES", ("heart",)),
    "d2": Card("EW", ("thorn",)),
    "e2": Card("SW", ("mimic",), ("seal",)),
    "c3": Card("NS", ("magic", "star")),
    "g6": Card("NE"),
    "g5": Card("NESW", ("dragon", "star", "star")),
    "f5": Card("NEW", sheets=("thorn",)),
    "h5": Card("SW", ("star", "star"), ("heart",)),
}
"""This is a game in which a1 has reached the castle."""


class Photo(NamedTuple):
    """A Photo is a JPEG file, with the truth about it. Points are shares of its width and height."""

    jpeg: bytes
    corners: list  # of the board's squares, clockwise from a1's
    pieces: list  # each loose card's face or sheet's name, with its middle


def _table(width, height):
    """Returns planks of oak that leave room all round something of this size, in millimetres."""
    size = [round((side + 2 * _ROUND_THE_PIECES) * SCALE) for side in (width, height)]
    grain = np.random.default_rng(1).normal(1, 0.06, (size[1] // 7, 14, 1))
    grain[::70] = 0.6
    return cv2.resize((grain * (96, 142, 184)).clip(0, 255).astype(np.uint8), size)


def _on_table(millimetres):
    return (np.asarray(millimetres, float) + _ROUND_THE_PIECES) * SCALE


def _view(chance, size, roll, tilt):
    """Returns the homography of a phone that leans by `tilt` degrees, and frames something of this size."""
    towards = chance.uniform(0, 2 * np.pi)
    lean = cv2.Rodrigues(np.radians(tilt) * np.array([np.cos(towards), np.sin(towards), 0]))[0]
    spin = cv2.Rodrigues(np.array([0, 0, np.radians(roll + chance.uniform(-5, 5))]))[0]
    in_space = np.pad((_SQUARE - 0.5) * size, ((0, 0), (0, 1))) @ (lean @ spin).T + (0, 0, 1.1 * max(size))
    flat = in_space[:, :2] / in_space[:, 2:]
    flat -= (flat.min(0) + flat.max(0)) / 2
    flat *= chance.uniform(0.86, 0.95) * min(np.divide((WIDTH, HEIGHT), np.ptp(flat, axis=0)))
    in_photo = flat + np.multiply((WIDTH, HEIGHT), chance.uniform(0.485, 0.515, 2))
    return cv2.getPerspectiveTransform(np.float32(_on_table(_SQUARE * size)), np.float32(in_photo))


def _light(chance):
    """Returns the gain at each pixel: a lamp on one side, its tint, and the photographer's soft shadow."""
    y, x = np.mgrid[-1:1:24j, -1:1:32j]
    (across, down), (shadow_x, shadow_y) = chance.uniform(-0.14, 0.14, 2), chance.uniform(-1, 1, 2)
    shadow = 0.25 * np.exp(-((x - shadow_x) ** 2 + (y - shadow_y) ** 2) / 0.2)
    light = chance.uniform(0.8, 1) * (1 + across * x + down * y - 0.06 * (x**2 + y**2)) * (1 - shadow)
    warmth = chance.uniform(-0.04, 0.12)
    return cv2.resize(np.float32(light[..., None] * (1 - warmth, 1, 1 + warmth / 2)), (WIDTH, HEIGHT))


def _photograph(table, size, chance, roll=0, tilt=12, corners=(), pieces=()):
    view = _view(chance, size, roll, tilt)
    seen = cv2.warpPerspective(
        cv2.blur(table, (2, 2)), view, (WIDTH, HEIGHT), borderMode=cv2.BORDER_REPLICATE
    )
    lit = cv2.GaussianBlur(seen, (0, 0), chance.uniform(0.6, 1.1)) * _light(chance)
    lit += 3 * chance.standard_normal((HEIGHT, WIDTH, 1), np.float32)
    jpeg = cv2.imencode(".jpg", lit.clip(0, 255).astype(np.uint8), [cv2.IMWRITE_JPEG_QUALITY, 85])[1]

    def share(point):
        return (cv2.perspectiveTransform(_on_table([[point]]), view)[0, 0] / (WIDTH, HEIGHT)).tolist()

    return Photo(jpeg.tobytes(), [*map(share, corners)], [(piece, share(at)) for piece, at in pieces])


def _lay(table, square, card, chance):
    middle = (np.add(column_and_row(square), 0.5) * PITCH + BORDER) + chance.uniform(-2.5, 2.5, 2)
    drawn = art.printed_roads(card.face)
    rotation = chance.choice([it for it in (0, 90, 180, 270) if rotated(drawn, it) == card.roads])
    paste(table, art.card(card.face), _on_table(middle), rotation + chance.uniform(-3, 3))
    for name in card.sheets:
        paste(table, art.sheet(name), _on_table(middle + chance.uniform(-3, 3, 2)), chance.uniform(0, 360))


def board_photo(cards=None, seed=0, roll=0, tilt=12):
    """Photographs the board with these cards on its squares. `roll` turns it clockwise in the picture."""
    chance, board = np.random.default_rng([1, seed]), art.board()
    size = np.divide(board.shape[1::-1], SCALE)
    table, edge = _table(*size), _ROUND_THE_PIECES * SCALE
    table[edge : edge + board.shape[0], edge : edge + board.shape[1]] = board[..., :3]
    for square, card in (cards or {}).items():
        _lay(table, square, card, chance)
    corners = _SQUARE * (len(BOARD[0]), len(BOARD)) * PITCH + BORDER
    return _photograph(table, size, chance, roll, tilt, corners=corners)


@cache
def empty_board():
    return board_photo()


def spread_photo(pieces, columns, seed=0):
    """Photographs faces and sheets in loose rows. They lie any way up, a little askew, and do not touch."""
    chance, step = np.random.default_rng([2, seed]), 1.3 * CARD
    size = np.array([columns, max(2, -(-len(pieces) // columns))]) * step
    table, laid = _table(*size), []
    for number, piece in enumerate(pieces):
        middle = (np.add(divmod(number, columns)[::-1], 0.5)) * step + chance.uniform(-3, 3, 2)
        picture = art.card(piece) if isinstance(piece, Face) else art.sheet(piece)
        paste(table, picture, _on_table(middle), 90 * chance.integers(4) + chance.uniform(-9, 9))
        laid.append((piece, middle))
    return _photograph(table, size, chance, pieces=laid)


@cache
def deck_photos(seed=0):
    """Photographs the shuffled deck in two halves."""
    deck = list(DECK.elements())
    shuffled = [deck[it] for it in np.random.default_rng(seed).permutation(len(deck))]
    return [spread_photo(shuffled[half::2], 6, 2 * seed + half) for half in range(2)]


def sheets_photo(seed=0):
    """Photographs one sheet of each kind in a row, after a card that shows how large they are."""
    return spread_photo([Face("straight"), *SHEETS], 4, 100 + seed)
