"""Draws the backs of cloud cards and spells. Each looks the same in every rotation."""

from companion.drawing.palette import GOLD, NIGHT, VIOLET, WHITE
from companion.drawing.vector import Drawing, Shape, burst, circle, pinwheel, placed
from companion.games.wizard.art import clouds, emblems, spells

CLOUD = pinwheel([*placed(clouds.puff(), 50, 14, 36), *placed(emblems.STAR, 16, 16, 13, -45)])

SPELL: Drawing = [
    Shape(circle(50, 50, 46), NIGHT, GOLD, 2.5),
    *pinwheel(placed(spells.MANA, 50, 22, 26)),
    *pinwheel([Shape(burst(73, 27, 7, 2, 4), GOLD)]),
    Shape(burst(50, 50, 14, 6, 8), WHITE, VIOLET, 1),
]
