"""This module keeps the host's choice of camera, and runs the one that is chosen."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from companion.devices.devices import Devices
from companion.devices.webcams import Webcam, webcam_numbered
from companion.storage.calibration import Calibration, Corners

if TYPE_CHECKING:
    from companion.devices.cameras import Camera

SETTINGS = CHOICE, _NUMBERED, _CORNERS = "camera", "numbered camera", "corners of other cameras"
"""These are the stored settings."""


class Choice(NamedTuple):
    """A Choice is one source of pictures that the host can pick."""

    kind: Literal["photos", "phone", "simulated", "computer"]
    device: int | str | Webcam | None = (
        None  # for "computer": a webcam, or a `device` as in the configuration
    )

    @property
    def name(self) -> str:
        return self.device.name if isinstance(self.device, Webcam) else str(self.device)


PHOTOS, PHONE, SIMULATED = Choice("photos"), Choice("phone"), Choice("simulated")


class CameraSwitch:
    """A CameraSwitch puts the chosen camera in `devices.camera`, and remembers the choice.

    While the tracker runs, `choose` is a command for its thread. Any thread may read the attributes.
    """

    def __init__(self, devices: Devices, calibration: Calibration) -> None:
        self.phone: Camera | None = None
        """This is the camera that PHONE stands for. Set it before `running`."""
        self._simulated = devices.camera  # only a simulated table brings its own
        self.chosen = SIMULATED if devices.camera else PHOTOS
        self.preset = SIMULATED if devices.camera else None
        """This is the camera that the table was started with, which the host can always go back to."""
        self._devices, self._calibration = devices, calibration
        self._configured: int | str | None = None
        self._stopping = threading.Event()
        self._threads: list[threading.Thread] = []

    @contextmanager
    def running(self, configured: int | str | None) -> Iterator[None]:
        """Runs the host's last choice, or the configuration's device if that was set or changed since."""
        os.environ.setdefault("OPENCV_LOG_LEVEL", "SILENT")  # before it loads, or it complains at every try
        self._configured, stored = configured, self._calibration.settings.get(CHOICE)
        if configured is not None:
            self.preset = Choice("computer", self._pinned(configured))
        if stored and configured in (None, stored["configured"]):
            kind, device = stored["choice"]
            self._start(Choice(kind, Webcam(*device) if isinstance(device, list) else device))
        elif self.preset:
            self._start(self.preset)
        try:
            yield
        finally:
            self._stopping.set()
            for thread in self._threads:
                thread.join()

    def choose(self, choice: Choice) -> None:
        """Stores a choice, and changes to it without waiting for either camera."""
        self._calibration.keep_setting(CHOICE, {"choice": choice, "configured": self._configured})
        if choice != self.chosen:
            self._change_corners(choice)
            self._start(choice)

    def _pinned(self, device: int | str) -> int | str | Webcam:
        """Returns the webcam that a number stood for at first, since tomorrow it may be the laptop's own."""
        if not isinstance(device, int):
            return device
        number, known = self._calibration.settings.get(_NUMBERED, (None, None))
        if number == device:
            return Webcam(*known)
        if webcam := webcam_numbered(device):
            self._calibration.keep_setting(_NUMBERED, (device, webcam))
        return webcam or device

    def _change_corners(self, choice: Choice) -> None:
        """Puts dragged corners aside until their camera is back, since they hold for no other."""
        old, new = (f"{it.kind} {it.name}" for it in (self.chosen, choice))
        corners: dict[str, Any] = {
            **self._calibration.settings.get(_CORNERS, {}),
            old: self._calibration.corners,
        }
        self._calibration.keep_setting(_CORNERS, corners)
        self._calibration.set_corners(Corners(*corners[new]) if corners.get(new) else None)

    def _start(self, choice: Choice) -> None:
        self._stopping.set()
        self.chosen, self._stopping = choice, threading.Event()
        if choice.device is None:
            self._devices.camera = {PHONE: self.phone, SIMULATED: self._simulated}.get(choice)
            return
        from companion.devices.cameras import feed_for  # only now, since it loads OpenCV

        self._devices.camera = feed = feed_for(choice.device)
        thread = threading.Thread(target=feed.run, args=(self._stopping,), name="camera", daemon=True)
        thread.start()
        self._threads = [*(it for it in self._threads if it.is_alive()), thread]
