"""Infers the treasures, the rivals' hands and their bidding styles from a view, by a particle filter.

Each particle guesses whatever the view hides. After each auction they are resampled, so that those in which
the bids that were seen are unlikely give way to copies of the others.
"""

from typing import NamedTuple

import numpy as np

from companion.games.base.message import Json
from companion.games.rlyeh.bots.particles import Flags, Particles, pick
from companion.games.rlyeh.bots.styles import CARDS, RIVALS, TIER_VALUES, BiddingStyle, Floats, Ints
from companion.games.rlyeh.rules.cards import AUCTIONS, SEVENTEEN, TIERS

PARTICLES = 2000
_CHANGES_OF_STYLE = 0.03  # the chance that a rival changes style between two auctions
_SURPRISES = 0.03  # the share of bids that fit no style


class Belief(NamedTuple):
    """A Belief holds the particles as they were before this auction, and each one's guess of it."""

    particles: Particles
    value: Ints
    bids: Ints  # 0 for one that is not yet known to have been made


def tier_index(treasure: Json) -> int:
    return list(TIERS).index(treasure["tier"])


def infer(view: Json, count: int, chance: np.random.Generator) -> Belief:
    """Runs the filter over every auction so far, and returns `count` of its particles."""
    particles = _before_the_first_auction(view, chance)
    for index, auction in enumerate(view["auctions"]):
        particles, value, bids = _observe(particles, view, index, chance)
        if auction["winner"] is not None:
            particles.settle(bids, np.full(len(particles), auction["winner"]), value)
    kept = np.arange(count)
    return Belief(particles[kept], value[kept], bids[kept])


def _before_the_first_auction(view: Json, chance: np.random.Generator) -> Particles:
    hands = [(CARDS != SEVENTEEN) | (it["trump"] == "seventeen") for it in view["trumps"]]
    unseen = np.ones(TIER_VALUES.shape, bool)
    for known in (*view["treasures"], *(view["set_aside"] or ())):
        if known["value"] is not None:
            tier = tier_index(known)
            unseen[tier, np.argmax(unseen[tier] & (TIER_VALUES[tier] == known["value"]))] = False
    styles = chance.choice(RIVALS, (PARTICLES, len(hands)))
    return Particles(
        np.tile(hands, (PARTICLES, 1, 1)),
        styles,
        np.zeros_like(styles),
        np.zeros_like(styles),
        np.tile(unseen, (PARTICLES, 1, 1)),
    )


def _observe(particles: Particles, view: Json, index: int, chance: np.random.Generator) -> Belief:
    """Weighs the particles by the bids of one auction, and resamples them."""
    auction, treasure, count = view["auctions"][index], view["treasures"][index], len(particles)
    changed = chance.random(particles.styles.shape) < _CHANGES_OF_STYLE
    particles.styles = np.where(changed, chance.choice(RIVALS, changed.shape), particles.styles)
    particles.styles[:, view["seat"]] = BiddingStyle.SHREWD
    tier, dealer = np.full(count, tier_index(treasure)), np.full(count, auction["dealer"])
    known = treasure["value"] is not None
    value = np.full(count, treasure["value"]) if known else particles.draw(tier, chance.random(count))
    public = value if index == AUCTIONS - 1 else None
    bids, weights = np.tile([bid or 0 for bid in auction["bids"]], (count, 1)), np.ones(count)

    for seat in range(bids.shape[1]):
        if seat == view["seat"] or (possible := _possible_bids(view, index, seat)) is None:
            continue
        if seat == auction["dealer"]:
            preferences = particles.opening(dealer, value)
        else:
            preferences = particles.answering(seat, dealer, bids[:, auction["dealer"]], tier, public)
        fitting = _as_odds(preferences, particles.hands[:, seat]) * possible
        weights *= fitting.sum(axis=1) + 1e-9
        if auction["bids"][seat] is None:
            bids[:, seat] = CARDS[pick(fitting + 1e-12 * particles.hands[:, seat], chance.random(count))]

    kept = chance.choice(count, count, p=weights / weights.sum())
    return Belief(particles[kept], value[kept], bids[kept])


def _as_odds(preferences: Floats, hand: Flags) -> Floats:
    anything = hand / hand.sum(axis=1, keepdims=True)
    total = preferences.sum(axis=1, keepdims=True)
    odds: Floats = (1 - _SURPRISES) * preferences / total + _SURPRISES * anything
    return odds


def _possible_bids(view: Json, index: int, seat: int) -> Flags | None:
    """Returns which cards this bid can have been, or None if nothing is known of it yet."""
    auction = view["auctions"][index]
    if (seen := auction["bids"][seat]) is not None:
        return np.isin(CARDS, seen)
    if (best := auction["leader"] if auction["winner"] is None else auction["winner"]) is None:
        return None
    played_later = [later["bids"][seat] or 0 for later in view["auctions"][index + 1 :]]
    possible: Flags = (auction["bids"][best] >= CARDS) & ~np.isin(CARDS, played_later)
    return possible
