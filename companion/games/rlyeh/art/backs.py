"""Draws the back of the auction game's cards. It looks the same in every rotation."""

from companion.drawing.palette import CREAM, FOAM, INK, TEAL
from companion.drawing.vector import Drawing, Shape, burst, circle, path, pinwheel

_ARM = path("M50 36 C40 28 44 14 54 12 C62 11 65 21 58 23")
DEPTHS: Drawing = [
    Shape(circle(50, 50, 46), TEAL, INK, 2.5),
    *pinwheel([Shape(_ARM, stroke=FOAM, width=4.5)], 8),
    Shape(circle(50, 50, 16), CREAM, INK, 2),
    Shape(burst(50, 50, 11, 4, 4), INK),
]
