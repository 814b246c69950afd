"""Draws the marks on cloud cards. Each has its own silhouette, to be told apart from across the table."""

from companion.drawing.palette import (
    BRIAR,
    CREAM,
    GOLD,
    INK,
    LEAF,
    LILAC,
    PINK,
    RED,
    VIOLET,
    WHITE,
    WINE,
    WOOD,
)
from companion.drawing.vector import Drawing, Shape, box, burst, circle, path, polygon

STAR: Drawing = [Shape(burst(50, 54, 48, 23, 5), GOLD, INK, 8)]

_HEART = path("M50 92 C20 70 5 52 5 33 C5 8 39 2 50 27 C61 2 95 8 95 33 C95 52 80 70 50 92 Z")
HEART: Drawing = [
    Shape(_HEART, WHITE, WHITE, 12),
    Shape(_HEART, RED, INK, 4.5),
    Shape(path("M17 35 C16 25 23 20 30 21"), stroke=PINK, width=5),
]

_THORNS = path(
    "M22 70 L14 48 32 62 Z M38 54 L30 28 48 46 Z M57 40 L54 14 67 33 Z "
    "M34 68 L54 84 43 58 Z M53 51 L74 68 63 43 Z M68 37 L88 44 75 29 Z"
)
THORN: Drawing = [
    Shape(burst(50, 50, 55, 45, 9), LEAF, INK, 4),
    Shape(path("M23 75 C36 54 62 48 76 25"), stroke=BRIAR, width=12),
    Shape(_THORNS, BRIAR, BRIAR, 1.5),
]

DRAGON: Drawing = [
    Shape(circle(50, 50, 50), WINE, INK, 4),
    Shape(path("M52 30 C58 20 68 13 79 13 C73 19 69 27 68 35 Z"), GOLD, INK, 1.5),
    Shape(path("M72 38 L88 36 80 49 92 54 81 62 88 73 74 74 Z"), GOLD, INK, 1.5),
    Shape(
        path(
            "M10 43 C10 37 15 35 20 38 C27 39 33 36 38 31 C47 23 62 25 71 34 C84 47 83 66 74 84 "
            "C65 92 52 95 41 93 C52 86 57 77 54 68 C45 74 30 75 20 68 C29 67 39 63 46 54 L13 53 Z"
        ),
        CREAM,
        INK,
        2,
    ),
    Shape(path("M16 53 L19 60 23 53 27 60 31 53 35 59 38 54 Z"), WHITE),
    Shape(path("M41 40 L58 35 C57 45 47 47 41 40 Z"), INK),
    Shape(circle(17, 43, 1.9), INK),
    Shape(path("M62 64 L70 62 M61 73 L68 72 M57 82 L63 82"), stroke=WINE, width=2),
]

_CHEST = path("M6 36 C6 4 94 4 94 36 L92 90 8 90 Z")
MIMIC: Drawing = [
    Shape(_CHEST, WHITE, WHITE, 13),
    Shape(_CHEST, WOOD, INK, 4.5),
    Shape(box(8, 40, 92, 68), INK),
    Shape(polygon([(10 + 8 * step, 54 if step % 2 else 41) for step in range(11)]), WHITE),
    Shape(polygon([(18 + 8 * step, 56 if step % 2 else 68) for step in range(9)]), WHITE),
    Shape(box(5, 35, 95, 42), GOLD, INK, 2.5),
    Shape(box(6, 67, 94, 74), GOLD, INK, 2.5),
    Shape(path("M44 70 L56 70 56 80 50 85 44 80 Z"), GOLD, INK, 2.5),
    Shape(path("M24 20 L44 27 C40 34 26 33 24 20 Z M76 20 L56 27 C60 34 74 33 76 20 Z"), WHITE, INK, 2),
]

MAGIC: Drawing = [
    Shape(burst(50, 50, 54, 38.2, 4), LILAC, INK, 4.5),
    Shape(path("M54 23 C20 22 14 72 52 77 C62 77 70 72 75 63 C48 72 34 38 54 23 Z"), VIOLET, INK, 2),
    Shape(burst(63, 45, 13, 4, 4), INK),
]

MARKS = {"star": STAR, "heart": HEART, "thorn": THORN, "dragon": DRAGON, "mimic": MIMIC, "magic": MAGIC}
