"""Lists every kind of part, with its pins in order and an estimate of its price.

A connector's pins take the roles of whatever is plugged into it, so each board can be checked alone.
"""

from typing import Literal, NamedTuple

from hardware.circuit import packages
from hardware.circuit.packages import Package

# These are SKiDL's names for pin types.
Role = Literal["INPUT", "OUTPUT", "TRISTATE", "BIDIR", "PASSIVE", "PWRIN", "PWROUT"]

_SUPPLIES: dict[str, Role] = {"3V3": "PWROUT", "5V": "PWROUT"}


class PartKind(NamedTuple):
    """A PartKind is a component that can be bought, with the name and role of each pin."""

    name: str
    description: str
    dollars: float
    package: Package
    pins: tuple[tuple[str, Role], ...]


def _pins(names: str, usual: Role, **others: Role) -> tuple[tuple[str, Role], ...]:
    roles: dict[str, Role] = {"VCC": "PWRIN", "GND": "PWRIN", **others}
    return tuple((name, roles.get(name, usual)) for name in names.split())


def _each(pattern: str, role: Role, count: int = 8) -> dict[str, Role]:
    return {pattern.format(number): role for number in range(count)}


def _paired(pins: tuple[tuple[str, Role], ...]) -> tuple[tuple[str, Role], ...]:
    """Puts each signal on two pins side by side, so that one straight wire can join it across every port."""
    twins: list[tuple[str, Role]] = []
    for name, role in pins:
        twins += [(name, role), (name, "PASSIVE")]
    return tuple(twins)


def resistor(value: str) -> PartKind:
    return PartKind(value, "Resistor, 1/4 W", 0.03, packages.AXIAL, _pins("A B", "PASSIVE"))


NANO = PartKind(
    "Arduino Nano",
    "ATmega328P, 5 V, 16 MHz, with Optiboot (the new bootloader) and its pins soldered on",
    6,
    packages.NANO,
    _pins(
        "D1 D0 RST GND D2 D3 D4 D5 D6 D7 D8 D9 D10 D11 D12"
        " D13 3V3 AREF A0 A1 A2 A3 A4 A5 A6 A7 5V RST GND VIN",
        "BIDIR",
        **_SUPPLIES,
    ),
)
SHIFTER = PartKind(
    "74LVC245",
    "Bus buffer whose inputs take 5 V, DIP-20, such as SN74LVC245AN. Not HC or HCT",
    1.5,
    packages.dip(20),
    _pins(
        "DIR A0 A1 A2 A3 A4 A5 A6 A7 GND B7 B6 B5 B4 B3 B2 B1 B0 nOE VCC", "INPUT", **_each("B{}", "TRISTATE")
    ),
)
DECODER = PartKind(
    "74HC138",
    "3-to-8 decoder, DIP-16. Not HCT or LS",
    0.6,
    packages.dip(16),
    _pins("A0 A1 A2 nE1 nE2 E3 Y7 GND Y6 Y5 Y4 Y3 Y2 Y1 Y0 VCC", "INPUT", **_each("Y{}", "OUTPUT")),
)
MULTIPLEXER = PartKind(
    "74HC151",
    "8-input multiplexer, DIP-16. Not HCT or LS",
    0.7,
    packages.dip(16),
    _pins("I3 I2 I1 I0 Y nY nE GND S2 S1 S0 I7 I6 I5 I4 VCC", "INPUT", Y="OUTPUT", nY="OUTPUT"),
)
BUFFER = PartKind(
    "74HC125",
    "Quad buffer, DIP-14. Not HCT or LS",
    0.6,
    packages.dip(14),
    _pins("nOE0 A0 Y0 nOE1 A1 Y1 GND Y2 A2 nOE2 Y3 A3 nOE3 VCC", "INPUT", **_each("Y{}", "TRISTATE", 4)),
)
UP_SHIFTER = BUFFER._replace(
    name="74HCT125", description="Quad buffer that takes 3.3 V as high, DIP-14. Not HC"
)

ARRAY = PartKind(
    "8 x 10k",
    "Resistor network, 9 pins, one of them common (marked A103)",
    0.25,
    packages.ARRAY,
    _pins("COMMON R0 R1 R2 R3 R4 R5 R6 R7", "PASSIVE"),
)
DECOUPLER = PartKind(
    "100n", "Ceramic capacitor, legs 2.5 mm apart", 0.05, packages.DISC, _pins("A B", "PASSIVE")
)
RESERVOIR = PartKind(
    "100u", "Electrolytic capacitor, 10 V or more", 0.15, packages.CAN, _pins("PLUS MINUS", "PASSIVE")
)
SUPPLY = PartKind(
    "Terminal",
    "Screw terminal, 2-way, 5.08 mm",
    0.4,
    packages.TERMINAL,
    (("VCC", "PWROUT"), ("GND", "PWROUT")),
)

# Edges matter on SCK and SELECT alone, so each lies beside a wire that stays still.
RIBBON = "SCK GND MOSI VCC MISO COLUMN0 COLUMN1 COLUMN2 RESET SELECT"
PORT = PartKind(
    "Box header",
    "2 x 10 pins, 2.54 mm, straight, with a key slot",
    0.35,
    packages.BOX_HEADER,
    _paired(_pins(RIBBON, "INPUT", MISO="OUTPUT")),
)
UPLINK = PORT._replace(pins=_paired(_pins(RIBBON, "OUTPUT", MISO="INPUT", VCC="PWROUT", GND="PWROUT")))

READER = PartKind(
    "RC522",
    "Reader module, 60 x 40 mm, with its straight 8-pin header",
    1.8,
    packages.READER_HEADER,
    _pins("SDA SCK MOSI MISO IRQ GND RST VCC", "INPUT", MISO="TRISTATE", IRQ="OUTPUT"),
)
SOCKET = READER._replace(name="Pin header", description="1 x 8 pins, 2.54 mm, straight", dollars=0.08)

PI = PartKind(
    "Raspberry Pi",
    "Model 4 or 5, with its supply and memory card",
    85,
    packages.PI_HEADER,
    _pins(
        "3V3 5V GPIO2 5V GPIO3 GND GPIO4 GPIO14 GND GPIO15 GPIO17 GPIO18 GPIO27 GND GPIO22 GPIO23"
        " 3V3 GPIO24 GPIO10 GND GPIO9 GPIO25 GPIO11 GPIO8 GND GPIO7 GPIO0 GPIO1 GPIO5 GND GPIO6 GPIO12"
        " GPIO13 GND GPIO19 GPIO16 GPIO26 GPIO20 GND GPIO21",
        "BIDIR",
        **_SUPPLIES,
        GND="PWROUT",
    ),
)
BUTTON = PartKind(
    "Button", "Momentary, normally open, for a panel", 0.8, packages.TWO_WIRES, _pins("A B", "PASSIVE")
)
LED = PartKind("LED", "5 mm, red or yellow", 0.1, packages.LED, _pins("CATHODE ANODE", "PASSIVE"))
PIEZO = PartKind(
    "Piezo",
    "Passive piezo sounder, such as TDK PS1240P02BT. Not an active or a magnetic buzzer",
    0.7,
    packages.PIEZO,
    _pins("A B", "PASSIVE"),
)
