"""Reads a position from one photo of a marked board, apart from any game and from the table's own camera."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.games.errors import BadInput
from companion.games.wizard.board import Board
from companion.games.wizard.cards import SHAPES, Card, Face, turned
from companion.games.wizard.edition import Edition
from companion.games.wizard.map import Square, column_and_row
from companion.sensing.camera.art import Art
from companion.sensing.camera.eye import LARGEST_PHOTO
from companion.table.equipment import Taught
from vision.cards import Reading
from vision.locate import locate
from vision.overlay import PIXELS
from vision.pictures import Picture, encode, is_grey, within


class Photographed(NamedTuple):
    board: Board  # with only the cards that were read for certain
    unsure: tuple[Square, ...]
    straightened: bytes


def read_board(photo: Picture, edition: Edition, taught: Sequence[Taught]) -> Photographed:
    photo, (columns, rows) = within(photo, LARGEST_PHOTO), edition.map.size
    grid, markers = locate(photo, columns, rows)
    if grid is None:
        raise BadInput("desk.photo.no-board", columns=columns, rows=rows, markers=len(markers))
    art, cards, unsure = Art(edition, taught, is_grey(photo)), {}, []
    for square in edition.map.spaces:
        reading = art.reader.read(grid.patch(photo, *column_and_row(square)), blanks=art.blanks[square])
        if card := card_read(reading):
            cards[square] = card
        elif not reading.empty:
            unsure.append(square)
    straightened = encode(grid.straightened(photo, PIXELS), ".jpg")
    return Photographed(Board(edition.map, cards), tuple(unsure), straightened)


def card_read(reading: Reading) -> Card | None:
    """None unless its face, its turn and its sheets are all certain."""
    if reading.face is None or reading.turn is None or reading.sheets is None:
        return None
    face = Face.named(reading.face)
    return Card(turned(SHAPES[face.shape], reading.turn), face.marks, reading.sheets)
