"""This module remembers the squares on which the table has yet to catch up with the game.

Without it, a refused card that was left on the board would be played for the next player, and so would
one that a take-back or a spell has just removed from the game but that nobody has picked up yet.
"""

from collections.abc import Iterable

from companion.games.wizard.following.seen import SeenBoard, fits, roads_of
from companion.games.wizard.rules.board import Board
from companion.games.wizard.rules.cards import Face
from companion.squares import Square
from companion.tracking.observation import Observation, SquareState


class UnsyncedSquares:
    """UnsyncedSquares are those where the sensors are not believed for now."""

    def __init__(self) -> None:
        self.stale: dict[Square, Face | None] = {}
        """These have not matched the game yet. Each has the face that was first seen lying there."""
        self.vouched: dict[Square, SquareState | None] = {}
        """People say that these lie as the game has them, for as long as the sensors say what they said."""

    def mark(self, squares: Iterable[Square]) -> None:
        for square in squares:
            self.stale.setdefault(square, None)

    def release(self, observation: Observation, table: SeenBoard, board: Board) -> None:
        """Believes the sensors again wherever the table has caught up, or has changed since."""
        for square, first in list(self.stale.items()):
            seen = table.get(square)
            is_another = first and seen and seen.face != first and square not in board.cards
            if is_another or _settled(square, observation, table, board):
                del self.stale[square]
            elif seen and not first:
                self.stale[square] = seen.face
        for square, then in list(self.vouched.items()):
            now = observation.at_rest.get(square)
            if now and now.sure and then and _contradicts(now, then):
                del self.vouched[square]


def _settled(square: Square, observation: Observation, table: SeenBoard, board: Board) -> bool:
    at_rest = square in table and square not in observation.changing
    return at_rest and fits(table[square], board.cards.get(square))


def _contradicts(new: SquareState, old: SquareState) -> bool:
    """True if the two differ in a detail that both know."""
    pairs = (
        (new.empty, old.empty),
        (new.face, old.face),
        (roads_of(new), roads_of(old)),
        (new.sheets, old.sheets),
    )
    return any(None not in pair and pair[0] != pair[1] for pair in pairs)
