"""This module asks any game's bot for an action."""

from companion.bots.decision import Decision
from companion.games.registry import GAMES


def decision(kind, view, seed):
    return Decision(GAMES[view["game"]].bots.load, kind, view, seed)


def choice(kind, match, seat, seed="secret"):
    return decision(kind, {**match.view(seat), "seat": seat}, seed).run()
