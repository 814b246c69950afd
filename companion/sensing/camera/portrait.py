"""The camera's picture of a game's board, if that board is what lies at rest on the table."""

from collections.abc import Collection
from dataclasses import replace

from companion.games.wizard.rules.board import Board
from companion.games.wizard.rules.cards import Card
from companion.sensing.camera.eye import Sight
from companion.sensing.camera.photo import card_read
from companion.squares import Square, column_and_row
from vision.board import Reading
from vision.overlay import overlay
from vision.pictures import encode


def portrait(sight: Sight, board: Board, changed: Collection[Square]) -> bytes | None:
    """The `changed` squares must be clear. Any other that is not is painted out: it may show a hand."""
    spaces = board.map.spaces
    if sight.grid is None or sight.edition.map != board.map or not set(spaces) <= sight.reads.keys():
        return None
    clear = {
        square: reading
        for square, (reading, *_) in sight.reads.items()
        if reading.empty or reading.sheets or card_read(reading)
    }
    if not set(changed) <= clear.keys():
        return None
    if not all(_shows(reading, board.cards.get(square)) for square, reading in clear.items()):
        return None
    shown = [column_and_row(square) for square in clear]
    return encode(overlay(sight.frame.picture, sight.grid, {}, shown), ".jpg")


def _shows(reading: Reading, card: Card | None) -> bool:
    if reading.empty or card is None:
        return reading.empty and card is None
    if reading.face is None:  # an opaque sheet, which hides all below it
        return card.sheets[-1:] == (reading.sheets or ())[-1:]
    return card_read(reading) == replace(card, chest_opened=False)
