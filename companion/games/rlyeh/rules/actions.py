"""Defines the auction game's actions.

Only keys and types are checked here: values are for the rules to refuse.
"""

from typing import Any, Literal

from pydantic import StrictInt, StrictStr

from companion.games.base.rules import Action
from companion.games.base.schema import parse, select


class Bid(Action):
    """A Bid plays a power card: openly by the dealer (R4), or sealed by anyone else (R5)."""

    do: Literal["bid"] = "bid"
    power: StrictInt


class Rebid(Action):
    """A Rebid spends that trump to replace the player's bid with another card (R14)."""

    do: Literal["rebid"] = "rebid"
    power: StrictInt


class Usurp(Action):
    """A Usurp spends that trump to become the dealer of this auction (R12)."""

    do: Literal["usurp"] = "usurp"


class Refuse(Action):
    """A Refuse spends that trump to give up a leading bid, so that the best other bid wins (R15)."""

    do: Literal["refuse"] = "refuse"


class Keep(Action):
    """A Keep declines to play a trump when its holder is asked."""

    do: Literal["keep"] = "keep"


class Enter(Action):
    """An Enter says what a printed treasure is (R16). Auctions count from 1."""

    do: Literal["enter"] = "enter"
    auction: StrictInt
    tier: StrictStr
    value: StrictInt


class Confirm(Action):
    """A Confirm says that the entries match the cards on the table (R16)."""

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
