"""Defines the row board, which joins one ribbon from the hub to eight readers."""

from hardware.circuit import kinds
from hardware.circuit.board import GND, V3, CircuitBoard, bus

COLUMNS = "abcdefgh"
DAMPING = "47R"  # in series with a line that drives a cable, so that it does not ring


def row_board() -> CircuitBoard:
    board = CircuitBoard("row")
    address = [f"COLUMN{bit}" for bit in range(3)]
    selects = [f"SELECT_{column}" for column in COLUMNS]
    answers = [f"MISO_{column}" for column in COLUMNS]

    board.add("J9", kinds.UPLINK, "To the hub", {name: name for name in kinds.RIBBON.split()} | {"VCC": V3})
    board.add("C4", kinds.RESERVOIR, "Steadies the row as a field comes on", {"PLUS": V3, "MINUS": GND})
    board.add_chip(
        1,
        kinds.DECODER,
        "Selects a reader",
        bus("A", address) | bus("Y", selects) | {"nE1": "SELECT", "nE2": GND, "E3": V3},
    )
    board.add_chip(
        2,
        kinds.MULTIPLEXER,
        "Hears that reader alone",
        bus("S", address) | bus("I", answers) | {"nE": GND, "Y": "MISO_PICKED"},
    )
    board.add("RN1", kinds.ARRAY, "An empty socket reads 0xFF", {"COMMON": V3} | bus("R", answers))
    # RESET is buffered too, since it has to sink the pull-up on every module.
    board.add_chip(
        3,
        kinds.BUFFER,
        "Drives the cables",
        bus("A", ["RESET", "MISO_PICKED", "MOSI", "SCK"])
        | bus("Y", ["RESET_READERS", "MISO_BUFFERED", "MOSI_BUFFERED", "SCK_BUFFERED"])
        | bus("nOE", [GND] * 4),
    )
    board.add_resistor(1, DAMPING, "Damps SCK", "SCK_BUFFERED", "SCK_READERS")
    board.add_resistor(2, DAMPING, "Damps MOSI", "MOSI_BUFFERED", "MOSI_READERS")
    board.add_resistor(3, DAMPING, "Damps MISO", "MISO_BUFFERED", "MISO")

    shared = {"SCK": "SCK_READERS", "MOSI": "MOSI_READERS", "RST": "RESET_READERS", "VCC": V3, "GND": GND}
    for number, (column, select, answer) in enumerate(zip(COLUMNS, selects, answers, strict=True), 1):
        board.add(f"J{number}", kinds.SOCKET, f"Socket {column}", shared | {"SDA": select, "MISO": answer})
    return board
