"""Draws the backs of cards. Each looks the same in every rotation, so none shows which way is up."""

from companion.drawing.palette import CREAM, FOAM, GOLD, INK, NIGHT, TEAL, VIOLET, WHITE
from companion.drawing.vector import Drawing, Shape, burst, circle, path, placed
from companion.games.wizard.art import clouds, emblems, spells


def _pinwheel(drawing: Drawing, count: int = 4) -> Drawing:
    return [shape for step in range(count) for shape in placed(drawing, degrees=360 * step / count)]


CLOUD = _pinwheel([*placed(clouds.puff(), 50, 14, 36), *placed(emblems.STAR, 16, 16, 13, -45)])

SPELL: Drawing = [
    Shape(circle(50, 50, 46), NIGHT, GOLD, 2.5),
    *_pinwheel(placed(spells.MANA, 50, 22, 26)),
    *_pinwheel([Shape(burst(73, 27, 7, 2, 4), GOLD)]),
    Shape(burst(50, 50, 14, 6, 8), WHITE, VIOLET, 1),
]

_ARM = path("M50 36 C40 28 44 14 54 12 C62 11 65 21 58 23")
DEPTHS: Drawing = [
    Shape(circle(50, 50, 46), TEAL, INK, 2.5),
    *_pinwheel([Shape(_ARM, stroke=FOAM, width=4.5)], 8),
    Shape(circle(50, 50, 16), CREAM, INK, 2),
    Shape(burst(50, 50, 11, 4, 4), INK),
]
