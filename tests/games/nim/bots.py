"""These are Nim's three bots."""

from companion.games.base.bots import Strategies
from tests.games.nim.rules import MOST_TAKEN


def random(view, chance):
    return chance.choice(view["legal"]) if view["legal"] else None


def greedy(view, chance):
    return view["legal"][-1] if view["legal"] else None


def strong(view, chance):
    """Leaves a multiple of four if it can, from which the other player cannot win."""
    winning = [take for take in view["legal"] if take["stones"] == view["stones"] % (MOST_TAKEN + 1)]
    return winning[0] if winning else random(view, chance)


def strategies():
    return Strategies({"random": random, "greedy": greedy, "strong": strong}, lambda view: view["stones"])
