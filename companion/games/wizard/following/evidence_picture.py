"""This module draws the camera's picture of a game's board, if that board is what lies on the table."""

from collections.abc import Collection
from dataclasses import replace

from companion.games.wizard.photos import card_read
from companion.games.wizard.rules.board import Board
from companion.games.wizard.rules.cards import Card
from companion.squares import Square, column_and_row
from companion.tracking.camera_state import CameraState
from vision.board import Reading
from vision.overlay import overlay
from vision.pictures import encode


def evidence_jpeg(camera: CameraState, board: Board, changed: Collection[Square]) -> bytes | None:
    """Returns the picture once the `changed` squares are clear. Others that are not are painted out."""
    spaces = set(board.map.spaces)
    if camera.grid is None or set(camera.model.spaces) != spaces or not spaces <= camera.readings.keys():
        return None
    # Anything else may be somebody's hand of cards.
    clear = {at: it for at, it in camera.readings.items() if it.empty or it.sheets or card_read(it)}
    if not set(changed) <= clear.keys():
        return None
    if not all(_shows(reading, board.cards.get(square)) for square, reading in clear.items()):
        return None
    shown = [column_and_row(square) for square in clear]
    return encode(overlay(camera.frame.picture, camera.grid, {}, shown), ".jpg")


def _shows(reading: Reading, card: Card | None) -> bool:
    if reading.empty or card is None:
        return reading.empty and card is None
    if reading.face is None:  # an opaque sheet, which hides all below it
        return card.sheets[-1:] == (reading.sheets or ())[-1:]
    return card_read(reading) == replace(card, chest_opened=False)
