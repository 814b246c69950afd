"""Defines the auction game's three bots."""

from random import Random
from statistics import mean

from companion.games.base.bots import Bot
from companion.games.base.message import Json
from companion.games.base.tuples import without
from companion.games.rlyeh.bots.lookahead import best_action


def moment(view: Json) -> object:
    return view["sold"], view["phase"]


def random(view: Json, chance: Random) -> Json | None:
    return chance.choice(view["legal"]) if view["legal"] else None


def greedy(view: Json, chance: Random) -> Json | None:
    """Bids the card nearest below the treasure's expected value, or else its lowest. It keeps its trump."""
    bids: list[Json] = [action for action in view["legal"] if action["do"] == "bid"]
    if not bids:
        return next((action for action in view["legal"] if action["do"] == "keep"), None)
    worth = _expected_value(view)
    below = [bid for bid in bids if bid["power"] < worth]
    return max(below, key=_power) if below else min(bids, key=_power)


def strong(view: Json, chance: Random) -> Json | None:
    if len(view["legal"]) < 2:
        return random(view, chance)
    return best_action(view, chance)


def _power(bid: Json) -> int:
    return int(bid["power"])


def _expected_value(view: Json) -> float:
    on_sale = view["treasures"][view["sold"]]
    if on_sale["value"] is not None:
        return float(on_sale["value"])
    unseen = tuple(view["tiers"][on_sale["tier"]])
    for treasure in (*view["treasures"], *(view["set_aside"] or ())):
        if treasure["tier"] == on_sale["tier"] and treasure["value"] is not None:
            unseen = without(unseen, treasure["value"])
    return float(mean(unseen))


BOTS: dict[str, Bot] = {"random": random, "greedy": greedy, "strong": strong}
