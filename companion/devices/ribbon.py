"""This module asks `rpicam-vid` which camera is on a Pi's ribbon, and says how to film with all of it."""

import re
import subprocess
from typing import NamedTuple

_PROGRAM = "rpicam-vid"
_LISTING_SECONDS = 5
_WIDEST = 1920  # pixels in a frame. More would only cost decoding.
_LEAST_TO_BIN = 2560  # a sensor this wide still gives enough pixels when it joins them two by two


class Sensor(NamedTuple):
    """A Sensor is the chip of a ribbon camera."""

    name: str
    width: int
    height: int


_USUAL = Sensor("imx219", 3280, 2464)  # a size at which no Camera Module chooses a cropping mode


def ribbon_sensor() -> Sensor | None:
    """Returns the sensor of the first ribbon camera, if there is one. This does not switch it on."""
    try:
        listing = subprocess.run(
            [_PROGRAM, "--list-cameras"],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=_LISTING_SECONDS,
        ).stdout
    except (OSError, subprocess.TimeoutExpired):
        return None
    first = re.search(r"^0 : (\w+) \[([0-9]+)x([0-9]+)", listing.decode(errors="replace"), re.MULTILINE)
    return Sensor(first[1], int(first[2]), int(first[3])) if first else None


def filming_command(sensor: Sensor | None) -> list[str]:
    """Returns the command that writes JPEG frames of the whole sensor to its standard output."""
    _, width, height = sensor or _USUAL
    if width >= _LEAST_TO_BIN:
        width, height = width // 2, height // 2
    scale = min(1, _WIDEST / width)
    settings = {
        "--codec": "mjpeg",
        # Left to itself it takes the mode nearest to the frame's size, and at 1920 by 1080 that is a crop.
        "--mode": f"{width}:{height}",
        "--width": 2 * round(width * scale / 2),
        "--height": 2 * round(height * scale / 2),
        "--autofocus-mode": "auto",  # once, at the start. The default would follow every hand.
        "--framerate": 12,
        "--quality": 85,
        "--timeout": 0,
        "--verbose": 0,
        "--output": "-",
    }
    return [_PROGRAM, *(str(word) for pair in settings.items() for word in pair), "--nopreview", "--flush"]
