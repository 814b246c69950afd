"""Draws the box from below, to scale."""

from companion.drawing.vector import Point
from hardware import reader
from hardware.drawings.sketch import INK, MODULE, PALE, PERFBOARD, WHITE, WOOD, Sketch
from hardware.perfboard.layout import HUB_STOCK, ROW_STOCK
from hardware.plan import RAIL_GAP, RAIL_WIDTH, WALL, Plan

_SCALE = 1.2
_LEFT, _TOP = 70, 110
_SEE_THROUGH_WOOD = f"{WOOD}a0"


def underside_drawing(plan: Plan) -> str:
    width, length = plan.lid
    sketch = Sketch(max(width * _SCALE + 140, 700), length * _SCALE + 240, "The box from below")

    def at(x: float, y: float) -> Point:
        return _LEFT + (width - x) * _SCALE, _TOP + y * _SCALE

    def part(centre: Point, across: float, down: float, fill: str, *lines: str) -> None:
        corner = at(centre[0] + across / 2, centre[1] - down / 2)
        sketch.card(*corner, across * _SCALE, down * _SCALE, *lines, fill=fill)

    middle, (hub_x, hub_y) = (width / 2, length / 2), plan.hub
    part(middle, width, length, WOOD)
    part(middle, width - 2 * WALL, length - 2 * WALL, WHITE)
    for square in plan.readers:
        x, y = plan.centre(square)
        part((x, y + reader.NORTH_END + reader.LENGTH / 2), reader.WIDTH, reader.LENGTH, MODULE, square)
        part((x, y + reader.HEADER), 20, 2.5, INK)
    for rail in (middle, plan.hub):
        part(rail, RAIL_WIDTH, length - 2 * WALL, _SEE_THROUGH_WOOD)
    for row in plan.rows:
        part(
            plan.row_board(row),
            *ROW_STOCK.millimetres,
            PERFBOARD,
            f"Row board {row}",
            "h \N{EM DASH} sockets \N{EM DASH} a",
        )
    hub_length, hub_width = HUB_STOCK.millimetres
    part(plan.hub, hub_width, hub_length, PERFBOARD, "Hub")
    part((hub_x, hub_y + hub_length / 2 + 40), 70, 40, PALE, "Step-down", "module")

    left, top = at(width, 0)
    right, bottom = at(0, length)
    sketch.width_mark(left, right, top - 40, f"{width} (north wall)")
    gap_left = at(hub_x - RAIL_WIDTH / 2, 0)[0]
    sketch.width_mark(gap_left, gap_left + RAIL_GAP * _SCALE, top - 10, str(RAIL_GAP))
    sketch.width_mark(
        gap_left + RAIL_GAP * _SCALE, at(middle[0] - RAIL_WIDTH / 2, 0)[0], top - 10, str(RAIL_WIDTH)
    )
    sketch.height_mark(right + 16, top, bottom, str(length))
    sketch.text(left - 10, (top + bottom) / 2, "East", "end")
    sketch.notes(
        20,
        bottom + 30,
        "Lengths are in mm, calculated. From below, column a is on the right.",
        "Every reader's header is to the south.",
        "The row boards' rail is in the middle. Turn each row board so that its sockets are to the south.",
        "Turn the hub so that its ports face the row boards, and its screw terminal the step-down module.",
    )
    return sketch.svg()
