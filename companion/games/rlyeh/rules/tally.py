"""Handles printed treasures (R16), which are entered in private and checked once the cards are face up."""

from dataclasses import replace

from companion.games.base.errors import Illegal
from companion.games.base.message import Message, quoted
from companion.games.base.tuples import replaced
from companion.games.rlyeh.rules.actions import Enter
from companion.games.rlyeh.rules.cards import AUCTIONS, BOX, Treasure, flaw_in
from companion.games.rlyeh.rules.flow import finish
from companion.games.rlyeh.rules.state import State


def enterable(state: State, seat: int) -> list[int]:
    """Returns the auctions, counted from 1, whose treasure this seat may enter now."""
    if not state.printed or state.over:
        return []
    return [index + 1 for index in range(AUCTIONS) if state.phase == "tally" or state.has_looked(seat, index)]


def flaw(state: State) -> Message | None:
    """Returns what keeps the entries from being confirmed.

    It gives values away, so it waits for the tally.
    """
    if missing := tuple(number for number, treasure in enumerate(state.treasures, 1) if treasure is None):
        return Message("rlyeh.entries-missing", auctions=missing)
    return flaw_in(filter(None, state.treasures))


def enter(state: State, action: Enter) -> State:
    _check_printed(state)
    if action.auction not in enterable(state, action.seat):
        raise Illegal("R16", "rlyeh.not-yours-to-enter", auction=quoted(action.auction))
    treasure = Treasure(action.tier, action.value)
    if treasure not in BOX:
        raise Illegal("R2", "rlyeh.no-such-treasure", tier=quoted(action.tier), value=quoted(action.value))
    treasures = replaced(state.treasures, action.auction - 1, treasure)
    return (
        state if treasures == state.treasures else replace(state, treasures=treasures, confirmed=frozenset())
    )


def confirm(state: State, seat: int) -> State:
    _check_printed(state)
    if state.phase != "tally":
        raise Illegal("R16", "rlyeh.too-early-to-confirm")
    if problem := flaw(state):
        raise Illegal("R16", "rlyeh.cannot-confirm", flaw=problem)
    if seat in state.confirmed:
        raise Illegal("R16", "rlyeh.confirmed-already")
    state = replace(state, confirmed=state.confirmed | {seat})
    return state if state.awaited else finish(state)


def _check_printed(state: State) -> None:
    if not state.printed:
        raise Illegal("R16", "rlyeh.not-printed")
