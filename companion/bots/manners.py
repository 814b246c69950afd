"""A bot never holds up what the people at the table have agreed on."""

from companion.games.message import Json


def agreement(view: Json) -> Json | None:
    """Its consent to a motion, or its vote for the ending that every person has voted for."""
    seat = view["seat"]
    if view["motion"] and seat not in view["motion"]["agreed"]:
        return {"seat": seat, "do": "consent", "agree": True}
    wanted = {vote for vote, bot in zip(view["votes"], view["bots"], strict=True) if not bot}
    if len(wanted) == 1 and (choice := wanted.pop()) not in (None, view["votes"][seat]):
        return {"seat": seat, "do": "vote", "choice": choice}
    return None
