"""A game of either kind, as an immutable value, with the table's power to end it by consent."""

from dataclasses import dataclass, replace
from typing import Any, Literal, Self

from companion.games.errors import Illegal
from companion.games.message import Json, quoted
from companion.games.rlyeh.game import RLYEH
from companion.games.rules import Action, GameState, Header, Rules
from companion.games.schema import parse, select
from companion.games.tuples import replaced
from companion.games.wizard.game import WIZARD

GAMES: dict[str, Rules[Any, Any]] = {"wizard": WIZARD, "rlyeh": RLYEH}

Ending = Literal["draw", "abandon"]


class Vote(Action):
    """A game ends when every seat has voted for the same ending. One `play-on` clears all the votes."""

    do: Literal["vote"] = "vote"
    choice: Ending | Literal["play-on"]


def read_header(data: Any) -> Header:
    header: Header = parse(select(data, "game", GAMES).header, data)
    return header


@dataclass(frozen=True)
class Match:
    header: Header
    state: GameState
    votes: tuple[Ending | None, ...]

    @classmethod
    def begin(cls, data: Any) -> Self:
        header = read_header(data)
        return cls(header, GAMES[header.game].start(header), votes=(None,) * len(header.players))

    @property
    def rules(self) -> Rules[Any, Any]:
        return GAMES[self.header.game]

    @property
    def over(self) -> bool:
        return self.state.over

    @property
    def ended_by(self) -> Ending | None:
        return self.votes[0] if len(set(self.votes)) == 1 else None

    def read_line(self, data: Any) -> Action:
        """A line of a record: one of the game's actions, or a vote."""
        if isinstance(data, dict) and data.get("do") == "vote":
            return parse(Vote, data)
        return self.rules.read_action(data)

    def apply(self, action: Action) -> Self:
        if self.over:
            raise Illegal(self.rules.ending_rule, "rules.over")
        if action.seat not in range(seats := len(self.votes)):
            raise Illegal(self.rules.seating_rule, "rules.no-seat", seat=quoted(action.seat), last=seats - 1)
        if isinstance(action, Vote):
            return self._count(action)
        return replace(self, state=self.rules.apply(self.state, action))

    def _count(self, vote: Vote) -> Self:
        if vote.choice == "play-on":
            return replace(self, votes=(None,) * len(self.votes))
        match = replace(self, votes=replaced(self.votes, vote.seat, vote.choice))
        return replace(match, state=self.rules.stop(self.state)) if match.ended_by else match

    def legal(self, seat: int) -> list[Action]:
        """The game's own actions. Votes are not listed: any seat may vote until the game is over."""
        return list(self.rules.legal(self.state, seat))

    def view(self, seat: int | None) -> Json:
        """What `seat` may know. `None` is the public."""
        return {
            "game": self.header.game,
            "names": list(self.header.players),
            "votes": [None] * len(self.votes) if self.over else list(self.votes),
            "ended_by": self.ended_by,
            **self.rules.view(self.state, seat),
        }

    def summary(self) -> Json:
        summary = self.rules.summary(self.state)
        return {**summary, "ended_by": self.ended_by} if self.ended_by else summary
