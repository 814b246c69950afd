"""Where each part goes, seen from the parts side. The top left hole is 1,1."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from hardware.circuit.board import Board, Pin
from hardware.circuit.packages import Hole

CLOCKWISE, ANTICLOCKWISE = 1, 3


class Stock(NamedTuple):
    millimetres: tuple[int, int]
    holes: tuple[int, int]


ROW_STOCK = Stock((90, 70), (31, 26))
HUB_STOCK = Stock((150, 90), (54, 33))


class Place(NamedTuple):
    """Of pin 1."""

    x: int
    y: int
    quarter_turns: int = 0

    def hole(self, offset: Hole) -> Hole:
        right, down = offset
        for _ in range(self.quarter_turns):
            right, down = -down, right
        return self.x + right, self.y + down


class Body(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float


@dataclass(frozen=True)
class Layout:
    board: Board
    stock: Stock
    places: dict[str, Place]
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


def _chip(number: int, x: int, y: int) -> dict[str, Place]:
    """Notch to the left, with its capacitor by its supply pin."""
    return {f"U{number}": Place(x, y, ANTICLOCKWISE), f"C{number}": Place(x - 2, y - 3, CLOCKWISE)}


def _decoupling(board: Board) -> list[tuple[Pin, Pin]]:
    chips = [ref for ref in board.parts if ref.startswith("U")]
    return [(board.pin(chip, "GND"), board.pin(chip.replace("U", "C"), "B")) for chip in chips]


def row_layout(board: Board) -> Layout:
    places = {
        **{f"J{number}": Place(1 + 3 * number, 2) for number in range(1, 9)},
        "C4": Place(29, 9, ANTICLOCKWISE),
        "RN1": Place(13, 12),
        **_chip(1, 3, 17),
        **_chip(2, 14, 17),
        **_chip(3, 25, 17),
        "R1": Place(29, 12, 2),
        "R2": Place(29, 20, 2),
        "R3": Place(29, 23, 2),
        "J9": Place(19, 23, CLOCKWISE),
    }
    supply = [(board.pin("J9", rail), board.pin("J5", rail)) for rail in ("VCC", "GND")]
    return Layout(board, ROW_STOCK, places, [*supply, *_decoupling(board)])


def hub_layout(board: Board) -> Layout:
    places = {
        **{f"J{row}": Place(10 + 4 * row, 8) for row in range(1, 9)},
        **{f"R{row}": Place(10 + 4 * row, 1, CLOCKWISE) for row in range(1, 9)},
        # In line with the ports' pins, so that the bare wires run straight on to them.
        **{f"R{number}": Place(6, y) for number, y in enumerate((10, 13, 14, 15, 16), 9)},
        "C6": Place(47, 11, ANTICLOCKWISE),
        "J9": Place(51, 11, ANTICLOCKWISE),
        "A1": Place(16, 24, CLOCKWISE),
        "R14": Place(7, 21, 2),
        "R15": Place(9, 21),
        "RN1": Place(2, 32),
        **_chip(1, 21, 26),
        **_chip(2, 21, 32),
        **_chip(3, 34, 26),
        **_chip(4, 45, 26),
        **_chip(5, 34, 32),
        "RN2": Place(44, 21),
        "R16": Place(49, 32, 2),
        "R17": Place(49, 29, 2),
    }
    clock_return = (board.pin("U1", "GND"), board.pin("J5", "GND"))
    return Layout(board, HUB_STOCK, places, [clock_return, *_decoupling(board)])
