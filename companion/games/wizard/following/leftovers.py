"""The squares on which the table has yet to catch up with the game, and is not to be believed.

Without it, a refused card that was left on the board would be played for the next player, and so would
one that a take-back or a spell has just removed from the game but that nobody has picked up yet.
"""

from collections.abc import Collection, Iterable

from companion.games.wizard.following.picture import Picture, fits, known
from companion.games.wizard.rules.board import Board
from companion.games.wizard.rules.cards import Face
from companion.sensing.observer import Observation, Sighting
from companion.squares import Square


class Leftovers:
    def __init__(self) -> None:
        self.stale: dict[Square, Face | None] = {}
        """With the card that was first seen lying there."""
        self.vouched: dict[Square, Sighting | None] = {}
        """People say that these lie as the game has them, for as long as the sensors say what they said."""

    def mark(self, squares: Iterable[Square]) -> None:
        for square in squares:
            self.stale.setdefault(square, None)

    def mark_unsettled(self, observation: Observation, board: Board, but: Collection[Square]) -> None:
        picture = known(observation.at_rest, {}, board)
        self.mark(
            square
            for square in board.map.spaces
            if square not in but and not _settled(square, observation, picture, board)
        )

    def clear(self, observation: Observation, picture: Picture, board: Board) -> None:
        for square, first in list(self.stale.items()):
            seen = picture.get(square)
            is_another = first and seen and seen.face != first and square not in board.cards
            if is_another or _settled(square, observation, picture, board):
                del self.stale[square]
            elif seen and not first:
                self.stale[square] = seen.face
        for square, sighting in list(self.vouched.items()):
            now = observation.at_rest.get(square)
            if now and now.sure and sighting and _contradicts(now, sighting):
                del self.vouched[square]


def _settled(square: Square, observation: Observation, picture: Picture, board: Board) -> bool:
    at_rest = square in picture and square not in observation.changing
    return at_rest and fits(picture[square], board.cards.get(square))


def _contradicts(new: Sighting, old: Sighting) -> bool:
    pairs = ((new.empty, old.empty), (new.face, old.face), (new.roads, old.roads), (new.sheets, old.sheets))
    return any(None not in pair and pair[0] != pair[1] for pair in pairs)
