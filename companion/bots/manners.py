"""A bot never holds up what the people at the table have agreed on, and gives them time to speak."""

from companion.games.base.message import Json

PACE_SECONDS = 0.7
TO_SPEAK_SECONDS = 5.0
TO_TAKE_BACK_SECONDS = 10.0


def pause(view: Json) -> float:
    """After this public view. People may want to declare, to overrule, or to take back one more step."""
    newest = view["log"][-1]["key"] if view.get("log") else None
    if view["motion"]:
        return PACE_SECONDS
    if newest == "log.taken-back":
        return TO_TAKE_BACK_SECONDS
    just_ruled = newest == "log.round" and view["verdicts"]
    return TO_SPEAK_SECONDS if view["last_call"] or just_ruled else PACE_SECONDS


def agreement(view: Json) -> Json | None:
    """Its consent to a motion, or its vote for the ending that every person has voted for."""
    seat = view["seat"]
    if view["motion"] and seat not in view["motion"]["agreed"]:
        return {"seat": seat, "do": "consent", "agree": True}
    wanted = {vote for vote, bot in zip(view["votes"], view["bots"], strict=True) if not bot}
    if len(wanted) == 1 and (choice := wanted.pop()) not in (None, view["votes"][seat]):
        return {"seat": seat, "do": "vote", "choice": choice}
    return None
