"""Draws how the pad and the panel are wired to the Pi, from their netlists."""

from hardware.circuit import kinds
from hardware.circuit.board import GND, V3, CircuitBoard, Pin
from hardware.circuit.pi import HEADER
from hardware.drawings.sketch import BLUE, GREY, INK, MODULE, PALE, RED, WHITE, Sketch

_TOP = 100
_PIN_STEP = 24
_LINE_STEP = 40
_WIRES_FROM = 290
_COLOURS = {GND: INK, V3: RED}


def _header_pins(board: CircuitBoard) -> dict[str, Pin]:
    return {net: pin for net, pins in board.nets.items() for pin in pins if pin.ref == HEADER}


def _sketch_with_header(board: CircuitBoard, title: str) -> Sketch:
    sketch = Sketch(800, 640, title)
    used = {pin.number: _COLOURS.get(net, BLUE) for net, pin in _header_pins(board).items()}
    sketch.text(80, _TOP - 34, "Memory card end", "middle")
    sketch.box(52, _TOP - 16, 56, 19 * _PIN_STEP + 32, PALE)
    sketch.text(80, _TOP + 19 * _PIN_STEP + 32, "USB end", "middle")
    for number, (right, down) in enumerate(kinds.PI.package.holes, 1):
        x, y = 68 + right * _PIN_STEP, _TOP + down * _PIN_STEP
        sketch.dot(x, y, 10.5, used.get(number, WHITE), GREY)
        sketch.text(x, y, str(number), "middle", size=11, colour=WHITE if number in used else GREY)
    sketch.text(20, 618, "The Pi is seen from above. Its even pins are along the edge of the board.")
    return sketch


def _wire_from_pi(sketch: Sketch, board: CircuitBoard, net: str, y: float, to: float) -> None:
    pin, colour = _header_pins(board)[net], _COLOURS.get(net, BLUE)
    sketch.card(_WIRES_FROM - 130, y - 13, 130, 26, f"Pin {pin.number}: {board.pin_name(pin)}")
    sketch.line((_WIRES_FROM, y), (to, y), colour=colour, width=2)


def pad_drawing(board: CircuitBoard) -> str:
    sketch, left = _sketch_with_header(board, "The pad"), 440
    net_of = {pin.number: net for net, pins in board.nets.items() for pin in pins if pin.ref != HEADER}
    sketch.card(left, _TOP - 24, 320, 7 * _LINE_STEP + 48, "RC522", fill=MODULE)
    for number, (name, _) in enumerate(kinds.READER.pins, 1):
        y = _TOP + (number - 1) * _LINE_STEP
        if number in net_of:
            _wire_from_pi(sketch, board, net_of[number], y, left + 14)
        else:
            sketch.text(left - 10, y, "Not connected", "end", colour=GREY)
        sketch.dot(left + 14, y, 5)
        sketch.text(left + 28, y, name.replace("VCC", "3.3V"))
    sketch.notes(160, 450, "Go by the names printed on the module.", "Never use pin 2 or 4: 5 V destroys it.")
    return sketch.svg()


def panel_drawing(board: CircuitBoard) -> str:
    sketch, ground = _sketch_with_header(board, "The panel"), 760
    signals = sorted(_header_pins(board).keys() - {GND})
    for line, net in enumerate(signals):
        y = _TOP + line * _LINE_STEP
        _wire_from_pi(sketch, board, net, y, ground)
        sketch.dot(ground, y, 4)
        for pin in _chain(board, net):
            kind, purpose = board.parts[pin.ref]
            if pin.ref.startswith("R"):
                sketch.card(330, y - 11, 80, 22, f"{pin.ref} {kind.name}", fill=WHITE)
            else:
                sketch.card(510, y - 14, 200, 28, f"{pin.ref} {kind.name}: {purpose}")
            if board.pin_name(pin) == "ANODE":
                sketch.text(504, y - 10, "long leg", "end", size=11)
    bottom = _TOP + len(signals) * _LINE_STEP
    _wire_from_pi(sketch, board, GND, bottom, ground)
    sketch.line((ground, _TOP), (ground, bottom), width=2)
    return sketch.svg()


def _chain(board: CircuitBoard, net: str) -> list[Pin]:
    """Returns the pin by which current enters each part, from a GPIO pin to ground."""
    nets = board.nets
    net_of = {pin: name for name, pins in nets.items() for pin in pins}
    chain, came_from = [], HEADER
    while net != GND:
        (pin,) = (pin for pin in nets[net] if pin.ref != came_from)
        chain.append(pin)
        net, came_from = net_of[Pin(pin.ref, 2 if pin.number == 1 else 1)], pin.ref
    return chain
