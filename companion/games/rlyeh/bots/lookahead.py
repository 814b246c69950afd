"""Chooses the strong bot's action by Monte Carlo rollouts: it plays each out in the same particles.

Nothing here says to bluff, or to drive every score below zero. Both follow from rivals who read the open bid,
and from R9.
"""

from random import Random

import numpy as np

from companion.games.base.message import Json
from companion.games.rlyeh.bots.inference import Belief, infer, tier_index
from companion.games.rlyeh.bots.particles import Particles, highest, pick
from companion.games.rlyeh.bots.styles import AIMS, CARDS, BiddingStyle, Floats, Ints
from companion.games.rlyeh.rules.cards import AUCTIONED_PER_TIER, AUCTIONS, TIERS

ROLLOUTS = 400
_TRUMP_WORTH = 0.07  # the chance of winning that an unspent trump adds, with every auction still to come


def best_action(view: Json, chance: Random) -> Json:
    belief = infer(view, ROLLOUTS, np.random.default_rng(chance.getrandbits(64)))
    luck = chance.getrandbits(64)
    to_come: float = 1 - (view["sold"] + 1) / AUCTIONS

    def worth(action: Json) -> float:
        wins = max(_wins(view, belief, action, aim, luck) for aim in AIMS)
        return wins + _TRUMP_WORTH * to_come if action["do"] == "keep" else wins

    best: Json = max(view["legal"], key=worth)
    return best


def _wins(view: Json, belief: Belief, action: Json, aim: BiddingStyle, luck: int) -> float:
    """Returns the share of rollouts that an action wins.

    `luck` seeds common random numbers, so that the difference between two actions is theirs alone.
    """
    chance, seat, now = np.random.default_rng(luck), view["seat"], view["sold"]
    particles = belief.particles[belief.particles.each]
    particles.styles[:, seat] = aim
    count = len(particles)
    tiers = _tiers(view, count, chance)
    dealer = np.full(count, seat if action["do"] == "usurp" else view["dealer"])
    value, bids = belief.value, belief.bids.copy()
    bids[:, seat] = action.get("power", bids[:, seat])
    for index in range(now, AUCTIONS):
        if index > now:
            known, bids = view["treasures"][index]["value"], np.zeros_like(bids)
            draws = chance.random(count)
            value = particles.draw(tiers[:, index], draws) if known is None else np.full(count, known)
        is_last = index == AUCTIONS - 1
        _bid(particles, bids, dealer, tiers[:, index], value, is_last, chance.random(bids.shape))
        standing = bids.copy()
        if index == now and action["do"] == "refuse":
            standing[:, seat] = 0
        dealer = highest(standing, dealer)
        particles.settle(bids, dealer, value)
    return float(particles.share_of_the_win(seat).mean())


def _bid(
    particles: Particles, bids: Ints, dealer: Ints, tier: Ints, value: Ints, last: bool, luck: Floats
) -> None:
    """Fills in the bids that are not yet made."""
    opening = CARDS[pick(particles.opening(dealer, value), luck[particles.each, dealer])]
    made = bids[particles.each, dealer]
    bids[particles.each, dealer] = open_bid = np.where(made, made, opening)
    for seat in range(bids.shape[1]):
        preferences = particles.answering(seat, dealer, open_bid, tier, value if last else None)
        bids[:, seat] = np.where(bids[:, seat], bids[:, seat], CARDS[pick(preferences, luck[:, seat])])


def _tiers(view: Json, count: int, chance: np.random.Generator) -> Ints:
    """Returns the tiers of all twelve treasures for each particle, with the unknown ones shuffled."""
    known = {index: tier_index(it) for index, it in enumerate(view["treasures"]) if it["tier"]}
    left = AUCTIONED_PER_TIER - np.bincount(list(known.values()), minlength=len(TIERS))
    tiers = np.zeros((count, AUCTIONS), int)
    tiers[:, list(known)] = list(known.values())
    unknown = [index for index in range(AUCTIONS) if index not in known]
    tiers[:, unknown] = chance.permuted(np.tile(np.repeat(range(len(TIERS)), left), (count, 1)), axis=1)
    return tiers
