"""This module works out the lights and the sounds that a game calls for, from its public view."""

from companion.devices.cues import Cues, Sound
from companion.games.base.message import Json


def cues_for(before: Json | None, view: Json | None) -> Cues:
    """Returns the cues for a view. They go by what changed, so a phone's action sounds like the table's."""
    if view is None or not view["started"]:
        return Cues()
    seats = frozenset(view["winners"] if view["over"] else [view["turn"]])
    has_changed = before and before is not view and before["id"] == view["id"] and before["started"]
    needs_attention = any(notice["key"] != "notice.check" for notice in view["notices"])
    return Cues(seats, needs_attention, _sound(before, view) if before and has_changed else None)


def _sound(before: Json, view: Json) -> Sound | None:
    players = zip(before["players"], view["players"], strict=True)
    if view["winners"] != before["winners"] or any(new["declared"] > old["declared"] for old, new in players):
        return Sound.GOAL
    if any(it["key"] == "notice.refused" and it not in before["notices"] for it in view["notices"]):
        return Sound.REFUSED
    if view["last_call"] > before["last_call"]:
        return Sound.GOAL
    moved_on = any(view[key] != before[key] for key in ("round", "turn", "cards", "mana", "this_turn"))
    return Sound.ACCEPTED if moved_on else None
