"""Defines what is wired to the Pi's header: the pad and the panel, on the companion's default pins."""

from companion.config import SPI_PINS, PadConfig, PanelConfig
from hardware.circuit import kinds
from hardware.circuit.board import GND, V3, CircuitBoard

HEADER = "J1"
SERIES_OHMS = 330


def pad() -> CircuitBoard:
    board = CircuitBoard("pad")
    gpios = {name: SPI_PINS[name] for name in ("SCK", "MOSI", "MISO")}
    gpios |= {"SDA": SPI_PINS["CE0"], "RST": PadConfig().reset}
    board.add("A1", kinds.READER, "Pad", {name: name for name in gpios} | {"VCC": V3, "GND": GND})
    _add_header(board, gpios, {"17": V3, "20": GND})
    return board


def panel() -> CircuitBoard:
    board, config = CircuitBoard("panel"), PanelConfig()
    buttons = {"End turn": config.end_turn} | _by_seat("Declare", config.declare)
    lights = {"Status light": config.status_light} | _by_seat("Turn light", config.turn_lights)
    sounder = {"Buzzer": config.buzzer}

    for number, purpose in enumerate(buttons, 1):
        board.add(f"SW{number}", kinds.BUTTON, purpose, {"A": _net(purpose), "B": GND})
    for number, purpose in enumerate(lights | sounder, 1):
        net, load = _net(purpose), f"{_net(purpose)}_LOAD"
        board.add_resistor(number, f"{SERIES_OHMS}R", "Limits the pin's current", net, load)
        if purpose in lights:
            board.add(f"D{number}", kinds.LED, purpose, {"ANODE": load, "CATHODE": GND})
        else:
            board.add("BZ1", kinds.PIEZO, purpose, {"A": load, "B": GND})
    gpios = {_net(purpose): gpio for purpose, gpio in (buttons | lights | sounder).items()}
    _add_header(board, gpios, {"39": GND})
    return board


def _by_seat(purpose: str, gpios: tuple[int, ...]) -> dict[str, int]:
    return {f"{purpose} {seat}": gpio for seat, gpio in enumerate(gpios, 1)}


def _net(purpose: str) -> str:
    return purpose.upper().replace(" ", "_")


def _add_header(board: CircuitBoard, gpios: dict[str, int], power: dict[str, str]) -> None:
    signals = {f"GPIO{gpio}": net for net, gpio in gpios.items()}
    board.add(HEADER, kinds.PI, "The Pi's 40-pin header", signals | power)
