"""Lists the shapes of parts: each one's KiCad footprint, and the same thing counted in perfboard holes."""

from typing import NamedTuple, TypeAlias

Hole: TypeAlias = tuple[int, int]  # right and down, in steps of 2.54 mm


class Package(NamedTuple):
    """A Package is the shape of a part, and where its pins are."""

    footprint: str
    holes: tuple[Hole, ...]  # in pin order, from pin 1
    overhang: tuple[float, float] = (0.5, 0.5)  # of the body past the pins, across and down


def _line(pins: int) -> tuple[Hole, ...]:
    return tuple((0, y) for y in range(pins))


def _anticlockwise(pins: int, width: int) -> tuple[Hole, ...]:
    left = _line(pins // 2)
    return (*left, *((width, y) for _, y in reversed(left)))


def _zigzag(pins: int) -> tuple[Hole, ...]:
    return tuple((pin % 2, pin // 2) for pin in range(pins))


def dip(pins: int) -> Package:
    return Package(f"Package_DIP:DIP-{pins}_W7.62mm_Socket", _anticlockwise(pins, 3))


NANO = Package("Module:Arduino_Nano", _anticlockwise(30, 6), (0.6, 1.5))
BOX_HEADER = Package("Connector_IDC:IDC-Header_2x10_P2.54mm_Vertical", _zigzag(20), (1.3, 2))
PI_HEADER = Package("Connector_PinHeader_2.54mm:PinHeader_2x20_P2.54mm_Vertical", _zigzag(40))
READER_HEADER = Package("Connector_PinHeader_2.54mm:PinHeader_1x08_P2.54mm_Vertical", _line(8))
TERMINAL = Package(
    "TerminalBlock_Phoenix:TerminalBlock_Phoenix_MKDS-1,5-2-5.08_1x02_P5.08mm_Horizontal",
    ((0, 0), (2, 0)),
    (1, 2),
)
AXIAL = Package("Resistor_THT:R_Axial_DIN0207_L6.3mm_D2.5mm_P10.16mm_Horizontal", ((0, 0), (4, 0)))
ARRAY = Package("Resistor_THT:R_Array_SIP9", tuple((x, 0) for x in range(9)))
DISC = Package("Capacitor_THT:C_Disc_D3.8mm_W2.6mm_P2.50mm", ((0, 0), (1, 0)))
CAN = Package("Capacitor_THT:CP_Radial_D8.0mm_P5.00mm", ((0, 0), (2, 0)), (0.6, 1.6))
LED = Package("LED_THT:LED_D5.0mm", ((0, 0), (1, 0)))
PIEZO = Package("Buzzer_Beeper:Buzzer_TDK_PS1240P02BT_D12.2mm_H6.5mm", ((0, 0), (2, 0)))
TWO_WIRES = Package("Connector_PinHeader_2.54mm:PinHeader_1x02_P2.54mm_Vertical", _line(2))
