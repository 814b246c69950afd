"""Models ways of bidding, as tables of how likely each card is.

The strong bot guesses one for each player.
"""

from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from companion.games.rlyeh.rules.cards import POWERS, SEVENTEEN, TIERS

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]

CARDS: Ints = np.array([*POWERS, SEVENTEEN])
TIER_VALUES: Ints = np.array(list(TIERS.values()))
TIER_MEANS: Ints = np.ceil(TIER_VALUES.mean(axis=1)).astype(int)
NO_OPEN_BID = 0


class BiddingStyle(IntEnum):
    """A BiddingStyle is one model of how a player chooses a bid."""

    THRIFTY = 0  # stays just under what the treasure is worth, and ignores the open bid
    SHREWD = 1  # reads the open bid, and wastes only low cards
    WILD = 2  # bids any card
    CLIMBING = 3  # shrewd, with no slips: the bot itself, playing for the top score
    DIVING = 4  # the bot itself, playing for the lowest in case all end below zero


RIVALS = np.array([BiddingStyle.THRIFTY, BiddingStyle.SHREWD, BiddingStyle.WILD])
AIMS = (BiddingStyle.CLIMBING, BiddingStyle.DIVING)


def _preferences() -> Floats:
    """Tabulates each card's weight by style, the treasure's supposed worth, and the open bid.

    Only the ratios within a hand matter.
    """
    worth, open_bid, card = np.ogrid[: TIER_VALUES.max() + 1, : SEVENTEEN + 1, : len(CARDS)]
    power = CARDS[card]
    wins = np.where(power > open_bid, ((power - 3) / (SEVENTEEN - 3)) ** 1.5, 0)
    # A win also wipes lost bids and brings the deal, and a high card may win something better later.
    gain = wins * (worth - power + 3) - 0.05 * power
    thrift = np.where(power < worth, power - worth, worth - power - 12) + 0 * open_bid
    scores = np.stack([thrift / 0.5, gain / 1.2, 0 * gain, gain / 0.1, -wins * (worth - power) / 0.1])
    preferences: Floats = np.exp(scores - scores.max(axis=-1, keepdims=True)) + 1e-200
    return preferences


PREFERENCES = _preferences()


def _value_estimates() -> Ints:
    """Tabulates what a treasure is probably worth, by its dealer's style, its tier and the open bid."""
    opening = PREFERENCES[:, TIER_VALUES, NO_OPEN_BID]  # style, tier, value, card
    likelihood = opening / opening.sum(axis=-1, keepdims=True) + 0.02
    by_card = (likelihood * TIER_VALUES[..., None]).sum(axis=2) / likelihood.sum(axis=2)
    estimates = np.zeros((len(BiddingStyle), len(TIERS), SEVENTEEN + 1), int)
    estimates[..., CARDS] = by_card.round()
    return estimates


VALUE_ESTIMATES = _value_estimates()
