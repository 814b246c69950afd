"""What the panel means: presses, and the lights and sounds that a game calls for."""

from enum import Enum, auto
from typing import Literal, NamedTuple

from companion.games.base.message import Json


class Press(NamedTuple):
    """A button on the panel or on a page, or a spell card on the pad."""

    do: Literal["end", "declare", "spell"]
    at: float
    seat: int | None = None  # None: whoever's turn it is
    tag: bytes = b""


class Lights(NamedTuple):
    seats: frozenset[int] = frozenset()
    needs_attention: bool = False  # the table screen has something to say


class Sound(Enum):
    ACCEPTED = auto()
    REFUSED = auto()
    GOAL = auto()
    FAREWELL = auto()


def lights_for(view: Json | None) -> Lights:
    if view is None or not view["started"]:
        return Lights()
    return Lights(frozenset(view["winners"] if view["over"] else [view["turn"]]), bool(view["notices"]))


def sound_for(before: Json | None, view: Json | None) -> Sound | None:
    """By what has changed, so that an action from a phone sounds like one from the table."""
    if not before or not view or before["id"] != view["id"] or not before["started"]:
        return None
    players = zip(before["players"], view["players"], strict=True)
    if view["winners"] != before["winners"] or any(new["declared"] > old["declared"] for old, new in players):
        return Sound.GOAL
    if any(
        notice["key"] == "notice.refused" and notice not in before["notices"] for notice in view["notices"]
    ):
        return Sound.REFUSED
    if view["last_call"] > before["last_call"]:
        return Sound.GOAL
    moved_on = any(view[key] != before[key] for key in ("round", "turn", "cards", "mana", "this_turn"))
    return Sound.ACCEPTED if moved_on else None
