"""Tries cards and spells on a copy of the board.

The copy is a new game with printed cards, which is given the board and the players' starts and nothing
else. So no hand and no deck can bear on what a try does, or on why one is refused.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from companion.games.base.errors import BadInput, located
from companion.games.base.message import Message, quoted
from companion.games.wizard.rules.actions import Cast, Place, read_action
from companion.games.wizard.rules.board import Board
from companion.games.wizard.rules.edition import Edition
from companion.games.wizard.rules.header import WizardHeader
from companion.games.wizard.rules.play import apply
from companion.games.wizard.rules.state import Player, Turn, start

MAX_TRIES = 20


class TriedBoard(NamedTuple):
    """A TriedBoard is the copy of a board after some tries, with the events that they caused."""

    board: Board
    events: tuple[Message, ...] = ()


def try_out(board: Board, players: Sequence[Player], edition: Edition, tries: Sequence[Any]) -> TriedBoard:
    """Plays each try as a turn of its own, by a player who holds whatever it needs."""
    blank = start(WizardHeader(format=1, game="wizard", players=("a", "b"), edition=edition))
    holders = tuple(Player(player.name, player.start, spells=tuple(edition.spells)) for player in players)
    tried = TriedBoard(board)
    for index, data in enumerate(tries):
        with located(f"tries[{index}]"):
            action = _read_try(data, len(players))
        before = replace(blank, board=tried.board, players=holders, turn=Turn(action.seat))
        after = apply(before, action)
        tried = TriedBoard(after.board, (*tried.events, *after.events_since(before)))
    return tried


def _read_try(data: Any, seats: int) -> Place | Cast:
    action = read_action(data)
    if not isinstance(action, Place | Cast):
        raise BadInput("desk.not-a-try", action=quoted(action.do))
    if action.seat not in range(seats):
        raise BadInput("rules.no-seat", seat=quoted(action.seat), last=seats - 1)
    return action
