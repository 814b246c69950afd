"""Draws an emblem for each spell, and one for the mana that pays for them."""

from companion.drawing.palette import GOLD, INK, LILAC, RED, SKY, VIOLET, WHITE
from companion.drawing.vector import Drawing, Shape, box, burst, circle, path, placed
from companion.games.wizard.art import clouds, emblems

MANA: Drawing = [
    Shape(path("M50 4 C62 26 82 42 82 63 C82 105 18 105 18 63 C18 42 38 26 50 4 Z"), VIOLET, INK, 5),
    Shape(burst(50, 63, 22, 6.5, 4), WHITE),
]

# The wand stands for any of an edition's own spells.
WAND: Drawing = [
    Shape(path("M14 88 L58 42"), stroke=INK, width=13),
    Shape(path("M14 88 L58 42"), stroke=VIOLET, width=6),
    *placed(emblems.STAR, 64, 34, 58, 15),
    *(Shape(burst(x, y, 11, 3, 4), VIOLET) for x, y in ((20, 30), (80, 78))),
]

_ARROW = [Shape(path("M8 40 L58 40 58 22 95 50 58 78 58 60 8 60 Z"), GOLD, INK, 5)]
_CARD = [Shape(box(3, 3, 97, 97), SKY, INK, 6), *placed(clouds.puff(), size=80)]
_GAP = [Shape(box(3, 3, 97, 97), WHITE, INK, 4)]
_BAN = [Shape(circle(50, 50, 41), stroke=RED, width=11), Shape(path("M22 22 L78 78"), stroke=RED, width=11)]

EMBLEMS: dict[str, Drawing] = {
    "move": [*placed(_GAP, 74, 28, 44), *placed(_CARD, 28, 70, 50), *placed(_ARROW, 60, 42, 50, -45)],
    "swap": [
        *placed(_CARD, 26, 26, 46),
        *placed(_CARD, 74, 74, 46),
        *placed(_ARROW, 74, 28, 42, 60),
        *placed(_ARROW, 26, 72, 42, 240),
    ],
    "double": [*placed(_CARD, 37, 38, 60, -10), *placed(_CARD, 63, 62, 60, 8)],
    "remove": [*placed(_CARD, size=76), Shape(path("M12 12 L88 88 M88 12 L12 88"), stroke=RED, width=12)],
    "seal": placed(clouds.SHEETS["seal"], size=112),
    "thorn": placed(clouds.SHEETS["thorn"], size=86),
    "heart": placed(clouds.SHEETS["heart"], size=86),
    "shift": [
        *placed(_CARD, 70, 70, 54),
        *placed(clouds.SHEETS["seal"], 25, 25, 56),
        *placed(_ARROW, 54, 54, 44, 45),
    ],
    "boost": [*placed(MANA, 30, 60, 68), *placed(MANA, 68, 44, 78)],
    "ban": [Shape(circle(50, 50, 41), LILAC), *placed(emblems.STAR, size=60), *_BAN],
}
