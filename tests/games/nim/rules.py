"""Two players (N1) take turns (N2) to take one to three stones (N3). Whoever takes the last wins (N4)."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal

from pydantic import Field, StrictInt, model_validator

from companion.games.base.errors import Illegal
from companion.games.base.rules import Action, Header, Rules
from companion.games.base.schema import parse

MOST_TAKEN = 3


class NimHeader(Header):
    stones: Annotated[StrictInt, Field(ge=1, le=99)] = 10

    @model_validator(mode="after")
    def _check(self):
        self.check_player_count("N1", least=2, most=2)
        return self


class Take(Action):
    do: Literal["take"] = "take"
    stones: StrictInt


@dataclass(frozen=True)
class State:
    stones: int
    turn: int | None = 0  # None once the game is over
    winners: tuple[int, ...] = ()

    holds_secret = False

    @property
    def over(self):
        return self.turn is None


def legal(state, seat):
    most = min(MOST_TAKEN, state.stones) if seat == state.turn else 0
    return [Take(seat=seat, stones=stones) for stones in range(1, most + 1)]


def apply(state, take):
    if take.seat != state.turn:
        raise Illegal("N2", "nim.not-your-turn")
    if take not in legal(state, take.seat):
        raise Illegal("N3", "nim.how-many", most=min(MOST_TAKEN, state.stones))
    if left := state.stones - take.stones:
        return State(left, turn=1 - take.seat)
    return State(0, turn=None, winners=(take.seat,))


def summary(state):
    return {"over": state.over, "winners": list(state.winners), "turn": state.turn, "stones": state.stones}


def view(state, seat):
    actions = [] if seat is None else legal(state, seat)
    return {**summary(state), "legal": [action.to_json() for action in actions]}


RULES = Rules(
    header=NimHeader,
    start=lambda header: State(header.stones),
    read_action=lambda data: parse(Take, data),
    apply=apply,
    legal=legal,
    view=view,
    summary=summary,
    stop=lambda state: replace(state, turn=None),
    seating_rule="N1",
    ending_rule="N4",
)
