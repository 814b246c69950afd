"""This module says what the box holds. Lengths are in millimetres."""

from collections import Counter

from companion.games.wizard.rules.cards import Face

BOARD = (
    "S..#...S",
    "........",
    "....C..#",
    ".#......",
    "........",
    "S......S",
)
CARD, PITCH, BORDER = 50, 56, 24
SHEETS = {"seal": 24, "thorn": 22, "heart": 20}

_COPIES = {
    "": {"straight": 5, "corner": 6, "tee": 4, "cross": 2},
    "-star": {"straight": 3, "corner": 4, "tee": 3, "cross": 2},
    "-star-star": {"straight": 2, "corner": 2, "tee": 1},
    "-heart": {"straight": 2, "corner": 2, "tee": 2},
    "-thorn": {"straight": 2, "corner": 2, "tee": 2, "cross": 1},
    "-dragon-star-star": {"straight": 1, "tee": 1, "cross": 2},
    "-mimic": {"straight": 1, "corner": 2, "cross": 1},
    "-magic-star": {"straight": 2, "corner": 2, "tee": 1},
}
DECK = Counter(
    {Face.named(shape + marks): copies for marks, row in _COPIES.items() for shape, copies in row.items()}
)
