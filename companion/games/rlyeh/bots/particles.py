"""Holds the particles: many games that could be this one, in arrays whose first axis is the particle."""

from dataclasses import dataclass, fields
from typing import Self

import numpy as np
from numpy.typing import NDArray

from companion.games.rlyeh.bots.styles import (
    CARDS,
    NO_OPEN_BID,
    PREFERENCES,
    TIER_MEANS,
    TIER_VALUES,
    VALUE_ESTIMATES,
    BiddingStyle,
    Floats,
    Ints,
)

Flags = NDArray[np.bool_]


def pick(weights: Floats, luck: Floats) -> Ints:
    """Samples an index for each particle, in proportion to its weights. `luck` is uniform from 0 to 1."""
    running = weights.cumsum(axis=1)
    picked: Ints = (running < running[:, -1:] * luck[:, None]).sum(axis=1)
    return picked


@dataclass
class Particles:
    """Particles are guesses at all that a view hides, which are played on side by side."""

    hands: Flags  # by seat and card
    styles: Ints  # by seat
    profits: Ints
    lost_bids: Ints
    unseen: Flags  # by tier and value: the treasures that may still turn up

    def __len__(self) -> int:
        return len(self.hands)

    def __getitem__(self, chosen: Ints) -> Self:
        return type(self)(*(getattr(self, field.name)[chosen] for field in fields(self)))

    @property
    def each(self) -> Ints:
        return np.arange(len(self))

    def draw(self, tier: Ints, luck: Floats) -> Ints:
        """Draws an unseen treasure of this tier in each particle, and returns its value."""
        index = pick(self.unseen[self.each, tier].astype(float), luck)
        self.unseen[self.each, tier, index] = False
        values: Ints = TIER_VALUES[tier, index]
        return values

    def opening(self, dealer: Ints, value: Ints) -> Floats:
        """Returns the dealer's preference for each of their cards as the open bid."""
        style, hand = self.styles[self.each, dealer], self.hands[self.each, dealer]
        preferences: Floats = PREFERENCES[style, value, NO_OPEN_BID] * hand
        return preferences

    def answering(self, seat: int, dealer: Ints, open_bid: Ints, tier: Ints, public: Ints | None) -> Floats:
        """Returns a seat's preference for each card as a sealed bid.

        `public` is the value, if all know it.
        """
        style = self.styles[:, seat]
        estimate = VALUE_ESTIMATES[self.styles[self.each, dealer], tier, open_bid]
        is_thrifty = style == BiddingStyle.THRIFTY
        worth = np.where(is_thrifty, TIER_MEANS[tier], estimate) if public is None else public
        preferences: Floats = PREFERENCES[style, worth, open_bid] * self.hands[:, seat]
        return preferences

    def settle(self, bids: Ints, winner: Ints, value: Ints) -> None:
        """Spends the bids and scores one auction (R8)."""
        self.hands &= bids[..., None] != CARDS
        self.lost_bids += 1
        self.lost_bids[self.each, winner] = 0
        self.profits[self.each, winner] += value - bids[self.each, winner]

    def share_of_the_win(self, seat: int) -> Floats:
        """Returns the seat's share of the win in each particle, if the game ended now (R9)."""
        scores = self.profits - self.lost_bids
        scores = np.where(scores.max(axis=1, keepdims=True) < 0, -scores, scores)
        winners = scores == scores.max(axis=1, keepdims=True)
        share: Floats = winners[:, seat] / winners.sum(axis=1)
        return share


def highest(bids: Ints, dealer: Ints) -> Ints:
    """Returns the seat with the highest bid. A tie goes to the dealer, and then clockwise (R6)."""
    seats = bids.shape[1]
    winner: Ints = (bids * seats - (np.arange(seats) - dealer[:, None]) % seats).argmax(axis=1)
    return winner
