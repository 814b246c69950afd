"""This module draws the simulated table's pieces."""

from collections.abc import Mapping
from typing import NamedTuple

import cv2
import numpy as np

from companion.drawing.raster import raster
from companion.games.wizard.art import clouds
from companion.games.wizard.art.expected import kit_sheets, square_picture
from companion.games.wizard.rules.cards import Face
from companion.games.wizard.rules.edition import Edition
from companion.games.wizard.rules.map import Map
from companion.squares import column_and_row
from vision import markers
from vision.pictures import Picture, in_colour, resized

_PITCH, _CARD = 100, 86
_BORDER = round(markers.BORDER * _PITCH)


class Pieces(NamedTuple):
    """Pieces are the board, the cards and the sheets, all to one scale. The last two have alpha."""

    board: Picture  # with its border
    cards: Mapping[Face, Picture]
    sheets: Mapping[str, Picture]


def kit_pieces(edition: Edition) -> Pieces:
    cards = {
        face: cv2.cvtColor(raster(clouds.card(face), _CARD), cv2.COLOR_BGR2BGRA) for face in edition.deck
    }
    sheets = {it.names[0]: resized(it.picture, _CARD, _CARD) for it in kit_sheets() if len(it.names) == 1}
    return Pieces(_board(edition.map), {face: np.asarray(it, np.uint8) for face, it in cards.items()}, sheets)


def _board(board: Map) -> Picture:
    columns, rows = board.size
    picture = np.full((rows * _PITCH + 2 * _BORDER, columns * _PITCH + 2 * _BORDER, 3), 255, np.uint8)

    def paste(piece: Picture, left: float, top: float, side: float) -> None:
        x, y, pixels = round(left * _PITCH) + _BORDER, round(top * _PITCH) + _BORDER, round(side * _PITCH)
        picture[y : y + pixels, x : x + pixels] = in_colour(resized(piece, pixels, pixels))

    for square, kind in board.kinds.items():
        paste(square_picture(square, kind), *column_and_row(square), 1)
    for marker in markers.layout(columns, rows):
        cells = np.where(marker.black_cells(), 0, 255).astype(np.uint8)
        paste(cells.repeat(20, 0).repeat(20, 1), marker.left, marker.top, markers.SIZE)
    return picture
