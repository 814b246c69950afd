"""This module refuses what could show a hand of cards while any game is in play."""

from companion.games.base.message import Message
from companion.hosting.rooms import Rooms
from companion.web.errors import Refused

_GAMES_NAMED = 5


def refusal_in_play(rooms: Rooms) -> Refused | None:
    """Returns the refusal that names the games in play, or None if there are none."""
    games = tuple(
        Message("camera.game", code=game.code, names=tuple(game.header["players"]))
        for game in rooms.games_in_play(_GAMES_NAMED)
    )
    return Refused(409, "camera.in-play", games=games) if games else None
