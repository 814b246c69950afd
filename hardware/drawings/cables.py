"""Draws a diagram of every cable of the board."""

from companion.squares import square_at
from hardware import power
from hardware.circuit import kinds
from hardware.circuit.hub import ROWS
from hardware.circuit.row import COLUMNS
from hardware.drawings.sketch import BLUE, GREY, INK, MODULE, PERFBOARD, PURPLE, RED, WHITE, Sketch
from hardware.plan import Plan

_TOP = 70
_ROW_STEP = 86
_SOCKET_STEP = 52
_FIRST_SOCKET = 130
_BOARD_RIGHT = _FIRST_SOCKET + len(COLUMNS) * _SOCKET_STEP
_HUB_LEFT, _HUB_RIGHT = 680, 790


def cables_drawing(plan: Plan) -> str:
    bottom = _TOP + len(ROWS) * _ROW_STEP
    sketch = Sketch(1070, bottom + 220, "The cables")
    sketch.box(_HUB_LEFT, _TOP, _HUB_RIGHT - _HUB_LEFT, bottom - _TOP, PERFBOARD)
    sketch.text((_HUB_LEFT + _HUB_RIGHT) / 2, _TOP + 18, "Hub", "middle", size=16)
    for row in ROWS:
        y = _TOP + (row - 1) * _ROW_STEP + 58
        sketch.text(_HUB_LEFT + 8, y, f"Port {row}", colour=INK if row in plan.rows else GREY)
        if row in plan.rows:
            _row(sketch, plan, row, y)
    _pi_and_supply(sketch, plan)

    lead = "Each lead joins pins of the same name. Its length, in mm, is under its reader's square."
    _pin_out(sketch, bottom + 40, lead, [(str(n), name) for n, (name, _) in enumerate(kinds.READER.pins, 1)])
    ribbon = "Each ribbon joins pin 1 to pin 1: put its stripe by the triangle on both plugs."
    pairs = [(f"{2 * n - 1}, {2 * n}", name) for n, name in enumerate(kinds.RIBBON.split(), 1)]
    _pin_out(sketch, bottom + 130, ribbon, pairs)
    return sketch.svg()


def _row(sketch: Sketch, plan: Plan, row: int, y: float) -> None:
    sketch.line((_BOARD_RIGHT, y), (_HUB_LEFT - 3, y), colour=PURPLE, width=6)
    sketch.text((_BOARD_RIGHT + _HUB_LEFT) / 2, y - 14, f"Ribbon, {plan.ribbon_length(row)} mm", "middle")
    sketch.box(20, y - 13, _BOARD_RIGHT - 20, 26, PERFBOARD)
    sketch.text(28, y, f"Row board {row}")
    for column, letter in enumerate(COLUMNS):
        x, square = _FIRST_SOCKET + column * _SOCKET_STEP, square_at(column, row - 1)
        if square in plan.readers:
            sketch.line((x + 20, y - 28), (x + 20, y - 9), colour=BLUE, width=3)
            sketch.card(x, y - 62, 40, 36, square, str(plan.lead_length(square)), fill=MODULE)
        sketch.card(x + 6, y - 9, 28, 18, letter, fill=WHITE)


def _pi_and_supply(sketch: Sketch, plan: Plan) -> None:
    left, width = 860, 170
    middle = left + width / 2
    sketch.line((_HUB_RIGHT, 190), (middle, 190), (middle, 100), (middle, 280), width=3)
    sketch.text(_HUB_RIGHT - 8, 190, "Nano", "end")
    sketch.text((_HUB_RIGHT + left) / 2, 178, "USB", "middle")
    sketch.text(middle + 8, 145, "USB")
    sketch.text(middle + 8, 235, "40-pin header")
    for y, name in ((100, "Camera"), (190, "Raspberry Pi"), (280, "Pad and panel")):
        sketch.card(left, y - 22, width, 44, name)

    plus, minus = middle - 45, middle + 45
    for x, y, colour, sign in ((plus, 700, RED, "J9 +"), (minus, 722, INK, "J9 \N{MINUS SIGN}")):
        sketch.line((x, 430), (x, y), (_HUB_RIGHT, y), colour=colour, width=3)
        sketch.text(_HUB_RIGHT - 8, y, sign, "end")
    sketch.card(left, 400, width, 48, "Mains adapter, 12 V,", "and barrel socket")
    sketch.card(left, 500, width, 48, "Step-down module", f"{power.VOLTS} V, {power.SUPPLY_AMPS} A")
    sketch.card(plus - 40, 600, 80, 44, "Fuse", f"{power.Budget(plan).fuse:g} A, slow", fill=WHITE)
    sketch.text(middle - 15, 742, f"20 AWG, {power.SUPPLY_WIRE_MM} mm at most", "middle")


def _pin_out(sketch: Sketch, y: float, caption: str, pins: list[tuple[str, str]]) -> None:
    sketch.text(20, y, caption)
    for place, (numbers, name) in enumerate(pins):
        sketch.card(20 + place * 90, y + 16, 90, 42, numbers, name.replace("VCC", "3.3V"))
