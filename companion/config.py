"""`config.toml` in the data folder: what hardware is attached, and to which pins."""

import os
import re
from pathlib import Path
from typing import Annotated, Self

from pydantic import Field, StrictBool, StrictInt, StrictStr, field_validator, model_validator

from companion import files
from companion.games.errors import BadInput
from companion.games.message import quoted
from companion.games.schema import FORMAT, Format, Model, parse
from companion.games.wizard.edition import MAX_PLAYERS

FILE_NAME = "config.toml"
RIBBON = "ribbon"

# Pins go by their GPIO (BCM) numbers.
Pin = Annotated[StrictInt, Field(ge=2, le=27)]
PinPerSeat = Annotated[tuple[Pin, ...], Field(max_length=MAX_PLAYERS)]

SPI_PINS = {"CE1": 7, "CE0": 8, "MISO": 9, "MOSI": 10, "SCK": 11}
"""Turning SPI0 on takes all five. The pad is on CE0."""


class BoardConfig(Model):
    ports: tuple[StrictStr, ...] | None = None  # None: every USB serial port
    fields: Annotated[StrictInt, Field(ge=1, le=4)] = 1


class PadConfig(Model):
    enabled: StrictBool = False
    reset: Pin = 25

    @property
    def pins(self) -> dict[str, int]:
        return {**SPI_PINS, "reset": self.reset}


class PanelConfig(Model):
    enabled: StrictBool = False
    end_turn: Pin = 17
    declare: PinPerSeat = (5, 6, 13, 19)
    turn_lights: PinPerSeat = (12, 16, 20, 21)
    status_light: Pin = 26
    buzzer: Pin = 18

    @property
    def pins(self) -> dict[str, int]:
        """By the key that sets each."""
        return {
            "end_turn": self.end_turn,
            **{f"declare[{seat}]": pin for seat, pin in enumerate(self.declare)},
            **{f"turn_lights[{seat}]": pin for seat, pin in enumerate(self.turn_lights)},
            "status_light": self.status_light,
            "buzzer": self.buzzer,
        }


class CameraConfig(Model):
    device: StrictInt | StrictStr | None = None  # a USB camera's number, RIBBON, or the path of a video

    @field_validator("device", mode="before")
    @classmethod
    def _check_device(cls, device: object) -> object:
        """A number is also taken as Linux names it, or in quotes."""
        if isinstance(device, str) and (number := re.fullmatch(r"(?:/dev/video)?([0-9]{1,2})", device)):
            return int(number[1])
        if (type(device) is int and 0 <= device < 100) or (isinstance(device, str) and device):
            return device
        raise BadInput("input.config.camera", value=quoted(device))


class Config(Model):
    format: Format = FORMAT
    board: BoardConfig = BoardConfig()
    pad: PadConfig = PadConfig()
    panel: PanelConfig = PanelConfig()
    camera: CameraConfig = CameraConfig()

    @model_validator(mode="after")
    def _check_pins(self) -> Self:
        parts: dict[str, PadConfig | PanelConfig] = {"pad": self.pad, "panel": self.panel}
        uses = {
            f"{name}.{key}": pin
            for name, part in parts.items()
            if part.enabled
            for key, pin in part.pins.items()
        }
        first_use: dict[int, str] = {}
        for use, pin in uses.items():
            if first_use.setdefault(pin, use) != use:
                raise BadInput("input.config.pin-taken", pin=pin, other=first_use[pin]).at(use)
        return self


def read_config(data_folder: Path, given: Path | None = None) -> Config:
    """A file that is given must be there. The data folder's own need not be."""
    path = given or data_folder / FILE_NAME
    if not given and not os.path.lexists(path):
        return Config()
    with files.in_file(path):
        return parse(Config, files.read_toml(files.read_bytes(path, files.MAX_TOML_BYTES)))
