"""Draws a perfboard three times: its parts, its bare and power wires, and its signal wires."""

from dataclasses import dataclass
from itertools import cycle

from companion.drawing.vector import Point
from hardware.circuit import kinds
from hardware.circuit.board import GND, RAILS, V3, V5, Pin
from hardware.drawings.sketch import (
    BLUE,
    GREEN,
    GREY,
    INK,
    ORANGE,
    PALE,
    PERFBOARD,
    PURPLE,
    RED,
    WHITE,
    Sketch,
)
from hardware.perfboard.layout import Body, PerfboardLayout
from hardware.perfboard.wires import Wire, wires

_STEP = 20
_LEFT = 30
_RAIL_COLOURS = {GND: INK, V3: RED, V5: ORANGE}
_HOLE = "#b0c9a8"
_BOW = 0.12  # so that wires along one row of pins can be told apart


@dataclass(frozen=True)
class _View:
    sketch: Sketch
    layout: PerfboardLayout
    top: float
    mirrored: bool

    def at(self, x: float, y: float) -> Point:
        column = self.layout.stock.holes[0] + 1 - x if self.mirrored else x
        return _LEFT + column * _STEP, self.top + y * _STEP

    def box(self, body: Body, fill: str, stroke: str) -> None:
        x, y = self.at(body.right if self.mirrored else body.left, body.top)
        self.sketch.box(
            x, y, (body.right - body.left) * _STEP, (body.bottom - body.top) * _STEP, fill, stroke
        )


def perfboard_drawing(layout: PerfboardLayout, title: str) -> str:
    columns, rows = layout.stock.holes
    height = (rows + 4) * _STEP
    sketch = Sketch((columns + 4) * _STEP, 3 * height + 50, title)
    parts, power, signals = (_View(sketch, layout, 90 + n * height, mirrored=n > 0) for n in range(3))
    every_wire = wires(layout)

    _blank(parts, "Parts side. A square is pin 1.")
    for ref in layout.board.parts:
        _part(parts, ref)
    _blank(
        power, "Solder side: bare wires (thick) and power. Ground is black, 3.3 V red, and any 5 V orange."
    )
    for wire in every_wire:
        if wire.bare or wire.net in RAILS:
            _wire(power, wire, _RAIL_COLOURS.get(wire.net, BLUE))
    _blank(signals, "Solder side: insulated signal wires. Colours only tell them apart.")
    colours = dict(zip(layout.board.nets, cycle((BLUE, GREEN, PURPLE, ORANGE, RED))))
    for wire in every_wire:
        if not wire.bare and wire.net not in RAILS:
            _wire(signals, wire, colours[wire.net])
    return sketch.svg()


def _blank(view: _View, caption: str) -> None:
    sketch, layout = view.sketch, view.layout
    columns, rows = layout.stock.holes
    sketch.text(_LEFT, view.top - 28, caption, size=14)
    view.box(Body(0, 0, columns + 1, rows + 1), PERFBOARD, GREY)
    for column in range(1, columns + 1):
        sketch.text(*view.at(column, -0.4), str(column), "middle", size=10)
    for row in range(1, rows + 1):
        sketch.dotted(view.at(1, row), view.at(columns + 0.1, row), _STEP, _HOLE)
        for edge in (-0.5, columns + 1.5):
            sketch.text(*view.at(edge, row), str(row), "middle", size=10)
    if view.mirrored:
        for ref in layout.board.parts:
            view.box(layout.body(ref), "none", GREY)
        pins = [view.at(*hole) for hole in layout.holes.values()]
        sketch.dots(pins, 4.5, GREY)
        sketch.dots(pins, 3.5, WHITE)


def _part(view: _View, ref: str) -> None:
    sketch, layout = view.sketch, view.layout
    (kind, purpose), body = layout.board.parts[ref], layout.body(ref)
    view.box(body, PALE, INK)
    pins = [view.at(*layout.holes[Pin(ref, number)]) for number in range(1, len(kind.pins) + 1)]
    sketch.box(pins[0][0] - 4, pins[0][1] - 4, 8, 8, INK)
    sketch.dots(pins[1:], 3, INK)
    x, y = view.at((body.left + body.right) / 2, (body.top + body.bottom) / 2)
    upright = body.bottom - body.top > body.right - body.left

    if kind.package == kinds.PORT.package:
        _box_header(view, body, f"{ref}: {purpose}", upright)
    elif kind == kinds.SOCKET:
        sketch.text(*view.at(body.left + 0.5, body.bottom + 0.5), f"{ref}: {purpose[-1]}", "middle")
        for (name, _), (pin_x, pin_y) in zip(kind.pins, pins, strict=True):
            sketch.text(pin_x - 12, pin_y, name.replace("VCC", "3.3V"), "end", size=9)
    elif kind in (kinds.RESERVOIR, kinds.SUPPLY):
        sketch.text(x, y, ref, "middle")
        for sign, (pin_x, pin_y) in zip(("+", "\N{MINUS SIGN}"), pins, strict=True):
            sketch.text(pin_x + 16, pin_y, sign, "middle", size=16, colour=RED)
    elif kind == kinds.ARRAY:
        sketch.text(*view.at(body.right + 0.2, body.top + 0.5), ref)
    elif kind == kinds.DECOUPLER:
        sketch.text(*view.at(body.left + 0.5, body.bottom + 0.5), ref, "middle", size=12)
    elif upright:
        sketch.text(x + 14, y, f"{ref} {kind.name}", size=12)
    else:
        sketch.text(x, y, f"{ref} {kind.name}", "middle", size=12)
        _mark_end(view, ref, body)


def _box_header(view: _View, body: Body, label: str, upright: bool) -> None:
    x, y = (body.left + body.right) / 2, (body.top + body.bottom) / 2
    key = Body(body.left, y - 0.9, body.left + 0.6, y + 0.9)
    view.box(key if upright else Body(x - 0.9, body.top, x + 0.9, body.top + 0.6), WHITE, INK)
    view.sketch.text(*view.at(x, body.bottom - 0.7), label, "middle", size=12)


def _mark_end(view: _View, ref: str, body: Body) -> None:
    """Marks which way round a chip or the Nano goes."""
    x, y = view.at(body.left, (body.top + body.bottom) / 2)
    if ref.startswith("U"):
        view.sketch.curve((x, y - 8), (x + 16, y), (x, y + 8), INK, 1)
    elif ref.startswith("A"):
        view.sketch.card(x, y - 25, 60, 50, "USB", fill=WHITE)


def _wire(view: _View, wire: Wire, colour: str) -> None:
    points = [view.at(*hole) for hole in wire.holes]
    if wire.bare:
        view.sketch.line(*points, colour=colour, width=4)
    else:
        (x0, y0), (x1, y1) = points
        bow = ((x0 + x1) / 2 + (y1 - y0) * _BOW, (y0 + y1) / 2 - (x1 - x0) * _BOW)
        view.sketch.curve(points[0], bow, points[1], colour, 1.6)
    view.sketch.dots(points, 4.5, colour)
