"""A bot goes along with the people at the table, so that it never holds up what they have agreed."""

from companion.games.base.message import Json


def agreement(view: Json) -> Json | None:
    """Returns a bot's consent to the open motion, or its vote for the ending that every person wants."""
    seat = view["seat"]
    if view["motion"] and seat not in view["motion"]["agreed"]:
        return {"seat": seat, "do": "consent", "agree": True}
    wanted = {vote for vote, bot in zip(view["votes"], view["bots"], strict=True) if not bot}
    if len(wanted) == 1 and (choice := wanted.pop()) not in (None, view["votes"][seat]):
        return {"seat": seat, "do": "vote", "choice": choice}
    return None
