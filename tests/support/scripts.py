"""Works out whole games beforehand, to be played to a server."""

from random import Random
from typing import NamedTuple

from tests.support.games import act, begin, random_header, random_play


class Script(NamedTuple):
    """A Script is a game's header and all of its actions."""

    header: dict
    actions: list


def script(seed, limit=120):
    """Plays a random game: the wizard game for an even seed.

    One that is not over by the limit is voted a draw.
    """
    chance = Random(seed)
    header = random_header(chance, ("wizard", "rlyeh")[seed % 2], mode="dealt")
    match, actions = begin(header), []
    for before, action in random_play(header, chance, limit):
        match = before.apply(action)
        actions.append(action.to_json())
    seats = () if match.over else range(len(header["players"]))
    return Script(header, actions + [act(seat, "vote", choice="draw") for seat in seats])


def route_for(action):
    return "/votes" if action["do"] == "vote" else "/actions"
