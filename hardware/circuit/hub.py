"""Defines the hub: the Nano, level shifters from its 5 V to the readers' 3.3 V, and a port for each row."""

from hardware.circuit import kinds
from hardware.circuit.board import GND, V3, V5, CircuitBoard, bus
from hardware.circuit.row import DAMPING

ROWS = range(1, 9)

_CONTROL = {"D9": "RESET", "D10": "SELECT", "D11": "MOSI", "D13": "SCK"}
_ADDRESS = {"A0": "COLUMN0", "A1": "COLUMN1", "A2": "COLUMN2", "A3": "ROW0", "A4": "ROW1", "A5": "ROW2"}
_TO_EVERY_ROW = ("MOSI", "COLUMN0", "COLUMN1", "COLUMN2", "RESET")


def hub() -> CircuitBoard:
    board = CircuitBoard("hub")
    board.add("J9", kinds.SUPPLY, "3.3 V in", {"VCC": V3, "GND": GND})
    board.add("C6", kinds.RESERVOIR, "Steadies the supply", {"PLUS": V3, "MINUS": GND})
    _add_nano(board)
    _add_shifter(board, 1, "Control lines down to 3.3 V", list(_CONTROL.values()))
    _add_shifter(board, 2, "Address down to 3.3 V", list(_ADDRESS.values()))
    _add_row_choice(board)
    _add_up_shifter(board)
    _add_ports(board)
    return board


def _add_nano(board: CircuitBoard) -> None:
    signals = {pin: f"{name}_5V" for pin, name in (_CONTROL | _ADDRESS | {"D12": "MISO"}).items()}
    board.add("A1", kinds.NANO, "Runs the firmware", signals | {"5V": V5, "GND": GND})
    # The Nano's pins float in its bootloader, and whenever it has no power.
    board.add_resistor(14, "10k", "Selects no reader at boot", "SELECT_5V", V5)
    board.add_resistor(15, "10k", "Keeps every field off at boot", "RESET_5V", GND)
    rest = [f"{name}_5V" for name in ("SCK", "MOSI", *_ADDRESS.values())]
    board.add("RN1", kinds.ARRAY, "No input floats at boot", {"COMMON": GND} | bus("R", rest))


def _add_shifter(board: CircuitBoard, number: int, purpose: str, signals: list[str]) -> None:
    """Adds a level shifter. An LVC input has no diode to its supply, so takes 5 V while the 3.3 V is off."""
    inputs = [f"{name}_5V" for name in signals] + [GND] * (8 - len(signals))
    outputs = [f"{name}_3V3" for name in signals]
    board.add_chip(
        number, kinds.SHIFTER, purpose, bus("A", inputs) | bus("B", outputs) | {"DIR": V3, "nOE": GND}
    )


def _add_row_choice(board: CircuitBoard) -> None:
    address = [f"ROW{bit}_3V3" for bit in range(3)]
    selects = [f"SELECT_{row}" for row in ROWS]
    answers = [f"MISO_{row}" for row in ROWS]
    board.add_chip(
        3,
        kinds.DECODER,
        "Selects a row",
        bus("A", address) | bus("Y", selects) | {"nE1": "SELECT_3V3", "nE2": GND, "E3": V3},
    )
    board.add_chip(
        4,
        kinds.MULTIPLEXER,
        "Hears that row alone",
        bus("S", address) | bus("I", answers) | {"nE": GND, "Y": "MISO_3V3"},
    )
    board.add("RN2", kinds.ARRAY, "A missing row reads 0xFF", {"COMMON": V3} | bus("R", answers))


def _add_up_shifter(board: CircuitBoard) -> None:
    board.add_resistor(16, "4k7", "Limits the leak into U5 while USB is off", "MISO_3V3", "MISO_LIMITED")
    board.add_resistor(17, "10k", "Reads 0x00 while the 3.3 V is off", "MISO_3V3", GND)
    board.add_chip(
        5,
        kinds.UP_SHIFTER,
        "MISO up to 5 V",
        bus("A", ["MISO_LIMITED", GND, GND, GND]) | bus("nOE", [GND] * 4) | {"Y0": "MISO_5V"},
        rail=V5,
    )


def _add_ports(board: CircuitBoard) -> None:
    for number, name in enumerate(_TO_EVERY_ROW, len(ROWS) + 1):
        board.add_resistor(number, DAMPING, f"Damps {name}", f"{name}_3V3", name)
    shared = {name: name for name in _TO_EVERY_ROW} | {"VCC": V3, "GND": GND}
    for row in ROWS:
        # Each ribbon has its own resistor, since an echo on the clock would count as a bit.
        board.add_resistor(row, DAMPING, f"Damps row {row}'s SCK", "SCK_3V3", f"SCK_{row}")
        own = {name: f"{name}_{row}" for name in ("SCK", "SELECT", "MISO")}
        board.add(f"J{row}", kinds.PORT, f"Port {row}", shared | own)
