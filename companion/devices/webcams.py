"""This module lists the webcams without switching one on, and finds one whose number has changed."""

import os
import platform
import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

DEVICES = Path("/dev")

_NUMBERS_A_BACKEND = 100  # OpenCV adds a camera's number to its back end's


class Webcam(NamedTuple):
    """A Webcam is what stays the same of a camera from one day to the next."""

    name: str
    model: str  # its USB vendor and product, if it has them
    path: str  # may change with its socket, so it only tells two of one model apart

    def among(self, present: Iterable["Webcam"]) -> "Webcam | None":
        """Returns this camera as it is listed now. One of another model never stands in for it."""
        alike = [it for it in present if (it.name, it.model) == (self.name, self.model)]
        return self if self in alike else next(iter(alike), None)


def webcams() -> dict[Webcam, int]:
    """Returns each webcam with the number by which OpenCV opens it now. This loads OpenCV."""
    import cv2
    from cv2_enumerate_cameras import enumerate_cameras

    system = platform.system()
    backend = {"Linux": cv2.CAP_V4L2, "Darwin": cv2.CAP_AVFOUNDATION, "Windows": cv2.CAP_DSHOW}.get(system)
    links = {os.path.realpath(link): str(link) for link in DEVICES.glob("v4l/by-id/*")}
    found: dict[Webcam, int] = {}
    for it in sorted(enumerate_cameras(backend) if backend else (), key=lambda it: it.index):
        # Linux also lists the parts of a video chip, of which a Pi has a dozen. None of them is on USB.
        if it.vid is not None or system != "Linux":
            model, path = f"{it.vid or 0:04x}:{it.pid or 0:04x}", it.path or str(it.index)
            found[Webcam(it.name, model, links.get(path, path))] = it.backend + it.index
    return found


def webcam_numbered(number: int) -> Webcam | None:
    return next((it for it, own in webcams().items() if own % _NUMBERS_A_BACKEND == number), None)


def number_of(device: int | Path | Webcam) -> int | None:
    """Returns the number by which OpenCV opens a camera now, or None if it is not there."""
    if isinstance(device, Webcam):
        found = device.among(present := webcams())
        return present[found] if found else None
    if isinstance(device, Path):
        node = re.fullmatch(r"video([0-9]+)", Path(os.path.realpath(device)).name)
        return int(node[1]) if node else None
    return device
