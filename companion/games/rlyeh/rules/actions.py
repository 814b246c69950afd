"""The auction game's actions. Only keys and types are checked here: values are for the rules to refuse."""

from typing import Any, Literal

from pydantic import StrictInt, StrictStr

from companion.games.base.rules import Action
from companion.games.base.schema import parse, select


class Bid(Action):
    do: Literal["bid"] = "bid"
    power: StrictInt


class Rebid(Action):
    do: Literal["rebid"] = "rebid"
    power: StrictInt


class Usurp(Action):
    do: Literal["usurp"] = "usurp"


class Refuse(Action):
    do: Literal["refuse"] = "refuse"


class Keep(Action):
    do: Literal["keep"] = "keep"


class Enter(Action):
    """R16: what a printed treasure is. Auctions count from 1."""

    do: Literal["enter"] = "enter"
    auction: StrictInt
    tier: StrictStr
    value: StrictInt


class Confirm(Action):
    """R16: the entries match the cards on the table."""

    do: Literal["confirm"] = "confirm"


_ACTIONS: dict[str, type[Action]] = {
    "bid": Bid,
    "rebid": Rebid,
    "usurp": Usurp,
    "refuse": Refuse,
    "keep": Keep,
    "enter": Enter,
    "confirm": Confirm,
}


def read_action(data: Any) -> Action:
    return parse(select(data, "do", _ACTIONS), data)
