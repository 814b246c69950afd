"""Lists a game's moments: one before play, and one after each line of its record that was not taken back."""

from collections.abc import Sequence
from hashlib import sha256
from typing import NamedTuple

from companion.games.base.match import Match
from companion.games.base.message import Message
from companion.games.wizard.rules.board import Board
from companion.games.wizard.rules.state import State
from companion.squares import Square


class Moment(NamedTuple):
    """A Moment is one step of a game, with the states before and after it."""

    number: int
    round: int  # the round of its step; `state` may be in the next already
    before: State
    state: State
    closes_round: bool = False
    remark: Message | None = None  # describes the beginning or an agreed end, which log no event

    @property
    def events(self) -> tuple[Message, ...]:
        return (self.remark,) if self.remark else self.state.events_since(self.before)

    @property
    def changed(self) -> list[Square]:
        return differences(self.before.board, self.state.board)


def moments(match: Match) -> list[Moment]:
    steps, now = match.standing(), match.state
    assert isinstance(now, State)
    first = steps[0].before if steps else now
    found = [Moment(0, first.round, first, first, remark=Message("desk.time.begin"))]
    for number, (action, before, after) in enumerate(steps, 1):
        overrules = action.do == "overrule"
        closes = overrules or after.over or after.round != before.round
        round_ = found[-1].round if overrules else before.round
        found.append(Moment(number, round_, before, after, closes))
    if match.ended_by:
        ending = Message(f"outcome.{match.ended_by}")
        found.append(Moment(len(found), now.round, found[-1].state, now, closes_round=True, remark=ending))
    return found


def in_round(past: Sequence[Moment], round_: int) -> list[Moment]:
    return [moment for moment in past if moment.round == round_]


def differences(before: Board, after: Board) -> list[Square]:
    return [square for square in before.map.spaces if before.cards.get(square) != after.cards.get(square)]


def last_change(past: Sequence[Moment]) -> Moment | None:
    """Returns the latest of these moments that changed the board."""
    return next((moment for moment in reversed(past) if moment.before.board != moment.state.board), None)


def picture_name(game: str, change: Moment) -> str:
    """Names the photo of a board by its round, its seat and a hash of its cards.

    The moment's number would not do, since a take-back or a rewritten turn may give it to another board.
    """
    cards = sorted((at, card.roads, card.marks, card.sheets) for at, card in change.state.board.cards.items())
    digest = sha256(repr(cards).encode()).hexdigest()[:16]
    return f"{game}-round{change.round}-seat{change.before.turn.seat}-{digest}"
