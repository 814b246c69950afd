"""Renders photos of the printed kit with a few cards on it, in good light."""

from functools import cache

import numpy as np

from companion.games.wizard.rules.cards import Face
from tests.support.frames import Conditions, Lying, centre_of, cover, laid_out, paper_kit, paste, photograph
from tests.support.untidy import token


def lying(name, rotation, sheets=()):
    return Lying(Face.named(name), rotation, sheets=sheets)


@cache
def photo_of(hand=None, **cards):
    """Renders a photo. `b1=("corner", 180)` lays a card, and `hand` names a square that is covered."""
    chance = np.random.default_rng(0)
    table = laid_out(paper_kit(), {square: lying(*card) for square, card in cards.items()}, chance)
    if hand:
        cover(table, hand, chance)
    return photograph(table, Conditions(tilt=15, roll=92))


def photo_with_a_hidden_star():
    """Photographs a corner on b1, and a tee on c3 with a chip on its star."""
    cards, chance = {"b1": lying("corner", 180), "c3": lying("tee-star", 0)}, np.random.default_rng(4)
    table = laid_out(paper_kit(), cards, chance)
    paste(table, token(chance, "chip"), centre_of("c3", cards["c3"]) - 43, 0)
    return photograph(table, Conditions())
