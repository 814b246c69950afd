"""Says where each part goes, seen from the parts side. The top left hole is 1,1."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from hardware.circuit.board import CircuitBoard, Pin
from hardware.circuit.packages import Hole

CLOCKWISE, ANTICLOCKWISE = 1, 3


class Stock(NamedTuple):
    """A Stock is a size in which perfboard is sold."""

    millimetres: tuple[int, int]
    holes: tuple[int, int]


ROW_STOCK = Stock((90, 70), (31, 26))
HUB_STOCK = Stock((150, 90), (54, 33))


class Placement(NamedTuple):
    """A Placement is the hole of a part's pin 1, and the part's clockwise rotation about it."""

    x: int
    y: int
    quarter_turns: int = 0

    def hole(self, offset: Hole) -> Hole:
        right, down = offset
        for _ in range(self.quarter_turns):
            right, down = -down, right
        return self.x + right, self.y + down


class Body(NamedTuple):
    """A Body is the rectangle that a part covers, counted in holes."""

    left: float
    top: float
    right: float
    bottom: float


@dataclass(frozen=True)
class PerfboardLayout:
    """A PerfboardLayout places every part of one circuit on a piece of perfboard."""

    board: CircuitBoard
    stock: Stock
    places: dict[str, Placement]
    direct: list[tuple[Pin, Pin]]  # wired to each other, even where a chain of other pins is shorter

    @cached_property
    def holes(self) -> dict[Pin, Hole]:
        return {
            Pin(ref, number): self.places[ref].hole(offset)
            for ref, part in self.board.parts.items()
            for number, offset in enumerate(part.kind.package.holes, 1)
        }

    def body(self, ref: str) -> Body:
        package, place = self.board.parts[ref].kind.package, self.places[ref]
        xs, ys = zip(*map(place.hole, package.holes), strict=True)
        across, down = package.overhang[::-1] if place.quarter_turns % 2 else package.overhang
        return Body(min(xs) - across, min(ys) - down, max(xs) + across, max(ys) + down)


def _chip(number: int, x: int, y: int) -> dict[str, Placement]:
    """Places a chip with its notch to the left, and its capacitor by its supply pin."""
    return {f"U{number}": Placement(x, y, ANTICLOCKWISE), f"C{number}": Placement(x - 2, y - 3, CLOCKWISE)}


def _decoupling(board: CircuitBoard) -> list[tuple[Pin, Pin]]:
    chips = [ref for ref in board.parts if ref.startswith("U")]
    return [(board.pin(chip, "GND"), board.pin(chip.replace("U", "C"), "B")) for chip in chips]


def row_layout(board: CircuitBoard) -> PerfboardLayout:
    places = {
        **{f"J{number}": Placement(1 + 3 * number, 2) for number in range(1, 9)},
        "C4": Placement(29, 9, ANTICLOCKWISE),
        "RN1": Placement(13, 12),
        **_chip(1, 3, 17),
        **_chip(2, 14, 17),
        **_chip(3, 25, 17),
        "R1": Placement(29, 12, 2),
        "R2": Placement(29, 20, 2),
        "R3": Placement(29, 23, 2),
        "J9": Placement(19, 23, CLOCKWISE),
    }
    supply = [(board.pin("J9", rail), board.pin("J5", rail)) for rail in ("VCC", "GND")]
    return PerfboardLayout(board, ROW_STOCK, places, [*supply, *_decoupling(board)])


def hub_layout(board: CircuitBoard) -> PerfboardLayout:
    places = {
        **{f"J{row}": Placement(10 + 4 * row, 8) for row in range(1, 9)},
        **{f"R{row}": Placement(10 + 4 * row, 1, CLOCKWISE) for row in range(1, 9)},
        # These are in line with the ports' pins, so that the bare wires run straight on to them.
        **{f"R{number}": Placement(6, y) for number, y in enumerate((10, 13, 14, 15, 16), 9)},
        "C6": Placement(47, 11, ANTICLOCKWISE),
        "J9": Placement(51, 11, ANTICLOCKWISE),
        "A1": Placement(16, 24, CLOCKWISE),
        "R14": Placement(7, 21, 2),
        "R15": Placement(9, 21),
        "RN1": Placement(2, 32),
        **_chip(1, 21, 26),
        **_chip(2, 21, 32),
        **_chip(3, 34, 26),
        **_chip(4, 45, 26),
        **_chip(5, 34, 32),
        "RN2": Placement(44, 21),
        "R16": Placement(49, 32, 2),
        "R17": Placement(49, 29, 2),
    }
    clock_return = (board.pin("U1", "GND"), board.pin("J5", "GND"))
    return PerfboardLayout(board, HUB_STOCK, places, [clock_return, *_decoupling(board)])
