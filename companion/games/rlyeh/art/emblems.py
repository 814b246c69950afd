"""Draws the auction game's emblems: a creature for each tier of treasure, and a sign for each trump."""

from companion.drawing.palette import CREAM, FOAM, GOLD, INK, NIGHT, PINK, RED, TEAL, WHITE, WINE
from companion.drawing.vector import Drawing, Shape, burst, circle, path, placed

_SHELL = [
    Shape(path("M36 72 L32 84 68 84 64 72 Z"), PINK, INK, 3),
    Shape(
        path(
            "M50 80 L13 50 C9 40 15 33 21 33 C21 23 31 18 38 22 C43 13 57 13 62 22 C69 18 79 23 79 33 "
            "C85 33 91 40 87 50 Z"
        ),
        CREAM,
        INK,
        3,
    ),
    Shape(path("M50 79 L22 35 M50 79 L39 24 M50 79 L61 24 M50 79 L78 35"), stroke=INK, width=2),
]
_FISH = [
    Shape(path("M38 36 C44 20 60 20 66 24 L60 40 Z M68 50 L92 32 C87 44 87 56 92 68 Z"), GOLD, INK, 3),
    Shape(path("M9 51 C22 26 56 26 75 50 C56 76 22 74 9 51 Z"), CREAM, INK, 3),
    Shape(
        path("M34 37 C40 45 40 56 34 65 M48 42 C52 47 52 54 48 59 M58 45 C61 48 61 53 58 56"), None, INK, 2
    ),
    Shape(circle(24, 48, 3.5), INK),
]
_ARMS = path(
    "M36 54 C30 72 12 72 15 58 M44 58 C44 76 38 86 29 81 M56 58 C56 76 62 86 71 81 M64 54 C70 72 88 72 85 58"
)
_OCTOPUS = [
    Shape(_ARMS, stroke=FOAM, width=8),
    Shape(path("M33 60 C12 28 34 12 50 12 C66 12 88 28 67 60 C58 65 42 65 33 60 Z"), FOAM),
    Shape(path("M33 40 L47 46 C43 53 33 51 33 40 Z M67 40 L53 46 C57 53 67 51 67 40 Z"), INK),
]


def _medal(ground: str, drawing: Drawing) -> Drawing:
    return [Shape(circle(50, 50, 48), ground, INK, 3), *placed(drawing, size=86)]


# A deeper tier has a darker ground.
TIERS = {"shallow": _medal(FOAM, _SHELL), "middle": _medal(TEAL, _FISH), "deep": _medal(NIGHT, _OCTOPUS)}

TRUMPS: dict[str, Drawing] = {
    "text": [
        Shape(path("M24 86 L82 86 82 94 24 94 C14 94 14 86 24 86 Z"), CREAM, INK, 3),
        Shape(path("M16 88 L16 14 C16 8 20 6 26 6 L84 6 84 82 26 82 C20 82 16 84 16 88 Z"), WINE, INK, 3),
        Shape(path("M30 44 C42 27 62 27 74 44 C62 61 42 61 30 44 Z"), GOLD, INK, 2),
        Shape(path("M52 33 C58 40 58 48 52 55 C46 48 46 40 52 33 Z"), INK),
    ],
    "usurp": [
        Shape(path("M16 82 L8 30 32 52 50 20 68 52 92 30 84 82 Z"), GOLD, INK, 4),
        *(Shape(circle(x, y, 6), RED, INK, 3) for x, y in ((9, 27), (50, 16), (91, 27), (50, 66))),
    ],
    "seventeen": [
        Shape(burst(50, 50, 48, 39, 17), GOLD, INK, 3),
        Shape(path("M29 39 L37 32 37 68 M51 33 L72 33 58 68"), stroke=INK, width=8),
    ],
    "rebid": [
        *(
            Shape(path("M80 62 C68 94 20 90 16 52 C14 22 50 6 72 28"), stroke=colour, width=width)
            for colour, width in ((INK, 19), (TEAL, 12))
        ),
        Shape(path("M58 42 L88 14 92 48 Z"), TEAL, INK, 3.5),
    ],
    "refuse": [
        Shape(
            path("M50 5 C62 13 76 16 88 16 C90 58 76 82 50 95 C24 82 10 58 12 16 C24 16 38 13 50 5 Z"),
            RED,
            INK,
            4,
        ),
        Shape(path("M35 34 L65 64 M65 34 L35 64"), stroke=WHITE, width=10),
    ],
}

GEM: Drawing = [
    Shape(path("M26 18 L74 18 94 42 50 92 6 42 Z"), GOLD, INK, 3),
    Shape(path("M34 42 L50 18 66 42 50 92 Z"), CREAM, INK, 2),
    Shape(path("M6 42 L94 42 M26 18 L34 42 M74 18 L66 42"), stroke=INK, width=2),
]
BONES: Drawing = [
    Shape(
        path("M30 52 L80 52 M42 34 C47 44 47 60 42 70 M54 37 C58 45 58 59 54 67 M66 42 C68 48 68 56 66 62"),
        None,
        INK,
        4,
    ),
    Shape(path("M32 30 C18 32 8 42 4 52 C8 62 18 72 32 74 Z M78 52 L96 36 92 52 96 68 Z"), WHITE, INK, 3),
    Shape(path("M17 44 L24 51 M24 44 L17 51"), stroke=INK, width=2.5),
]

# Each player's set of power cards has its own sign.
SUITS: list[Drawing] = [
    [Shape(outline, colour, INK, 6)]
    for outline, colour in (
        (circle(50, 50, 42), RED),
        (path("M50 8 L94 88 6 88 Z"), GOLD),
        (path("M12 12 L88 12 88 88 12 88 Z"), TEAL),
        (burst(50, 50, 48, 17, 4), NIGHT),
        (path("M62 6 C0 4 0 96 62 94 C74 94 84 88 90 80 C40 86 32 24 62 6 Z"), WHITE),
    )
]
