"""This module decides when the bots wait for people, and when they give a blocked game up."""

from companion.games.base.message import Json

TO_SPEAK_SECONDS = 5.0
TO_TAKE_BACK_SECONDS = 10.0
MOST_ROUNDS = 60


def pause(view: Json) -> float:
    """Returns the seconds that people get to declare, to overrule, or to take back one more step."""
    newest = view["log"][-1]["key"] if view["log"] else None
    if newest == "log.taken-back":
        return TO_TAKE_BACK_SECONDS
    just_ruled = newest == "log.round" and view["verdicts"]
    return TO_SPEAK_SECONDS if view["last_call"] or just_ruled else 0


def is_blocked(summary: Json) -> bool:
    return bool(summary["round"] > MOST_ROUNDS)
