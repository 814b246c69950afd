"""Draws a section through the lid, from north to south through one square."""

from hardware import plan as box
from hardware import reader
from hardware.drawings.sketch import BLUE, GREY, INK, MODULE, ORANGE, PALE, PERFBOARD, WHITE, WOOD, Sketch
from hardware.plan import Plan

_SCALE = 6
_CENTRE, _TOP = 460, 130  # of the square, on the lid's top face
_REACH = 58
_LABELS = 870
_CARD = 0.5
_PLUG = 16.5


def section_drawing(plan: Plan) -> str:
    sketch = Sketch(1180, 780, "Section through the lid")
    module = box.LID + box.SPACER
    parts_side = module + reader.THICKNESS
    rail = box.LID + box.RAIL_DROP
    perfboard = rail + box.WALL + box.STANDOFF
    half_card, table = plan.edition.card_mm / 2, box.LID + box.WALL_HEIGHT

    _slab(sketch, -_REACH, _REACH, 0, box.LID, WOOD)
    _slab(sketch, -_REACH, _REACH, -box.PAPER, box.PAPER, WHITE)
    _slab(sketch, -12.5, 12.5, -box.PAPER - _CARD, _CARD, ORANGE)
    _slab(sketch, -half_card, half_card, -box.PAPER - 2 * _CARD, _CARD, PALE)
    _slab(sketch, reader.NORTH_END, reader.SOUTH_END, module, reader.THICKNESS, MODULE)
    _slab(sketch, reader.NORTH_END + 2, -reader.NORTH_END - 2, parts_side, 0.5, ORANGE)
    for south in sorted({south for _, south in reader.HOLES}):
        _screw(sketch, south, parts_side)
    _slab(sketch, reader.HEADER - 0.3, reader.HEADER + 0.3, module - 1.5, 4, GREY)
    _slab(sketch, reader.HEADER - 1.3, reader.HEADER + 1.3, parts_side, _PLUG, INK)
    sketch.curve(_at(reader.HEADER, parts_side + _PLUG), _at(reader.HEADER, 35), _at(_REACH, 35), BLUE, 4)

    _slab(sketch, -_REACH, _REACH, rail, box.WALL, WOOD)
    _slab(sketch, -35, 35, perfboard, 1.6, PERFBOARD)
    for south in (-32, 32):
        _slab(sketch, south - 2, south + 2, rail + box.WALL, box.STANDOFF, WHITE)
    _slab(sketch, 8, 28, perfboard + 1.6, _PLUG, INK)
    sketch.curve(_at(18, perfboard + _PLUG), _at(18, 85), _at(_REACH, 85), BLUE, 4)
    sketch.line(_at(-_REACH, table), _at(_REACH, table), colour=GREY, width=2)

    for south, depth, label_depth, label in (
        (10, -0.6, -11, "Tag, under the middle of the card"),
        (half_card, -1.1, -7, f"Card, {plan.edition.card_mm:g}"),
        (_REACH, -0.2, -2.5, "Printed board"),
        (_REACH, 2, 2, f"Lid, {box.LID}: no metal, foil or metallic paint"),
        (26, 5.5, 6, f"Nylon screw and nut, and spacer, {box.SPACER}"),
        (reader.SOUTH_END, 8, 10, "RC522, parts side down, header to the south"),
        (reader.HEADER, 18, 18, "Straight header, and the lead's plug"),
        (_REACH, 35, 35, "Lead: keep it down, away from the antennas"),
        (_REACH, rail + 6, rail + 6, f"Rail, {box.WALL}"),
        (35, perfboard + 1, perfboard + 1, f"Row board, parts side down, on standoffs, {box.STANDOFF}"),
        (_REACH, table, table, "Foot of the walls"),
    ):
        y = _at(0, label_depth)[1]
        sketch.line(_at(south, depth), (_at(south, 0)[0] + 30, y), (_LABELS - 6, y), colour=GREY)
        sketch.text(_LABELS, y, label)
    sketch.text(*_at(0, 14), "Antenna, centred on the square", "middle")
    _heights(sketch, parts_side, rail, table)
    sketch.notes(
        20,
        730,
        f"Lengths are in mm, and north is on the left. "
        f"The tag is {box.TAG_TO_ANTENNA:.1f} from the antenna (calculated).",
        "The sizes of the module and of the plugs are estimated. Card, tag and paper are drawn too thick.",
    )
    return sketch.svg()


def _at(south: float, depth: float) -> tuple[float, float]:
    return _CENTRE + south * _SCALE, _TOP + depth * _SCALE


def _slab(sketch: Sketch, north: float, south: float, depth: float, thickness: float, fill: str) -> None:
    sketch.box(*_at(north, depth), (south - north) * _SCALE, thickness * _SCALE, fill)


def _screw(sketch: Sketch, south: float, parts_side: float) -> None:
    _slab(sketch, south - 3, south + 3, box.LID, box.SPACER, PALE)
    _slab(sketch, south - 2.8, south + 2.8, parts_side, 2.4, PALE)
    outline = ((-3, 0), (3, 0), (1.5, 1.7), (1.5, 12), (-1.5, 12), (-1.5, 1.7), (-3, 0))
    sketch.line(*(_at(south + aside, depth) for aside, depth in outline), fill=WHITE)


def _heights(sketch: Sketch, antenna: float, rail: float, table: float) -> None:
    sketch.line(_at(-_REACH - 3, antenna), _at(reader.NORTH_END, antenna), colour=GREY)
    for south, top, bottom in (
        (-_REACH - 3, -box.PAPER, antenna),
        (-48, box.LID, rail),
        (-_REACH - 10, box.LID, table),
    ):
        x, y = _at(south, top)
        sketch.height_mark(x, y, _at(south, bottom)[1], f"{bottom - top:g}", "end")
