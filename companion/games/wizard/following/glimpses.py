"""This module remembers what lay on the table for a while, and was changed again before it was recorded."""

from collections.abc import Iterator
from typing import NamedTuple

from companion.games.base.rules import Action
from companion.games.wizard.following.seen import SeenBoard, SeenCard, differing, lies_as
from companion.games.wizard.rules.actions import AimedCast, Move, Place
from companion.games.wizard.rules.board import Board
from companion.games.wizard.rules.cards import Card
from companion.squares import Square


class Glimpses(NamedTuple):
    """Glimpses are the ways in which squares have differed from the game, since it last caught up."""

    states: tuple[tuple[Square, SeenCard | None], ...] = ()

    def after(self, table: SeenBoard, board: Board) -> "Glimpses":
        """Adds the table's differences. A card that seems rotated may have been replaced under the hand."""
        present = ((at, table[at]) for at in differing(table, board))
        emptied = ((at, None) for at, card in board.cards.items() if _seems_rotated(table[at], card))
        return Glimpses(tuple(dict.fromkeys((*self.states, *present, *emptied))))

    def actions(self, seat: int, table: SeenBoard, board: Board) -> Iterator[Action]:
        """Yields what this seat may have done to this board, of which the table now shows nothing."""
        for at, then in reversed(self.states):
            now = table[at]
            if then:
                yield from _undone(seat, at, then, now)
            elif now and at in board.cards and now.home != at:
                yield from _making_way(seat, at, board.cards[at], table, board)


NO_GLIMPSES = Glimpses()


def _seems_rotated(seen: SeenCard | None, card: Card) -> bool:
    return seen is not None and seen.face == card.face and not lies_as(seen, card)


def _undone(seat: int, at: Square, then: SeenCard, now: SeenCard | None) -> Iterator[Action]:
    """Yields the laying of a card or a sheet that has left its square again."""
    if not (now and now.face == then.face):
        yield from (Place(seat=seat, at=at, roads=it, marks=then.face.marks) for it in then.possible_roads)
    lifted = (it for it in then.sheets if not (now and it in now.sheets))
    yield from (AimedCast(seat=seat, spell=it, at=at) for it in lifted)


def _making_way(seat: int, at: Square, card: Card, table: SeenBoard, board: Board) -> Iterator[Action]:
    """Yields the spells that could have taken this card off a square, on which another now lies."""
    if _seems_rotated(table[at], card):
        yield AimedCast(seat=seat, spell="remove", at=at)
    for to in differing(table, board):
        if to != at and (there := table[to]) and there.face == card.face:
            yield from (Move(seat=seat, spell="move", at=at, to=to, roads=it) for it in there.possible_roads)
