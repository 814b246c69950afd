"""A photo of the printed kit with a few cards on it, in good light."""

from functools import cache

import numpy as np

from companion.games.wizard.cards import Face
from tests.support.frames import Conditions, Lying, cover, laid_out, paper_kit, photograph


def _lying(name, turn, sheets=()):
    return Lying(Face.named(name), turn, sheets=sheets)


@cache
def photo_of(hand=None, **cards):
    """`b1=("corner", 180)` lays a card, and `hand` names a square that a hand or a sleeve covers."""
    chance = np.random.default_rng(0)
    table = laid_out(paper_kit(), {square: _lying(*card) for square, card in cards.items()}, chance)
    if hand:
        cover(table, hand, chance)
    return photograph(table, Conditions(tilt=15, roll=92))
