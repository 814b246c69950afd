"""This module keeps the host's choice of camera, and runs the one that is chosen."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, NamedTuple

from companion.devices.devices import Devices
from companion.storage.calibration import Calibration

if TYPE_CHECKING:
    from companion.devices.cameras import Camera

_SETTING = "camera"


class Choice(NamedTuple):
    """A Choice is one source of pictures that the host can pick."""

    kind: str  # "photos", "phone", or "computer" for whatever this computer reads itself
    device: int | str | None = None  # for "computer", as `device` in the configuration


PHOTOS, PHONE = Choice("photos"), Choice("phone")


class CameraSwitch:
    """A CameraSwitch puts the chosen camera in `devices.camera`, and remembers the choice.

    While the tracker runs, `choose` is a command for its thread. Any thread may read `chosen`.
    """

    def __init__(self, devices: Devices, calibration: Calibration) -> None:
        self.chosen = PHOTOS
        self.phone: Camera | None = None
        """This is the camera that PHONE stands for. Set it before `running`."""
        self._devices, self._calibration = devices, calibration
        self._configured: int | str | None = None
        self._stopping = threading.Event()
        self._threads: list[threading.Thread] = []

    @contextmanager
    def running(self, configured: int | str | None) -> Iterator[None]:
        """Runs the stored choice, or the configuration's device if that was changed more recently."""
        self._configured, stored = configured, self._calibration.settings.get(_SETTING)
        if stored and configured in (None, stored["configured"]):
            self._start(Choice(*stored["choice"]))
        elif configured is not None:
            self._start(Choice("computer", configured))
        try:
            yield
        finally:
            self._stopping.set()
            for thread in self._threads:
                thread.join()

    def choose(self, choice: Choice) -> None:
        """Stores a choice, and changes to it without waiting for either camera."""
        self._calibration.keep_setting(_SETTING, {"choice": choice, "configured": self._configured})
        if choice != self.chosen:
            self._start(choice)

    def _start(self, choice: Choice) -> None:
        self._stopping.set()
        self.chosen, self._stopping = choice, threading.Event()
        if choice.device is None:
            self._devices.camera = self.phone if choice == PHONE else None
            return
        os.environ.setdefault("OPENCV_LOG_LEVEL", "SILENT")  # before it loads, or it complains at every try
        from companion.devices.cameras import feed_for

        self._devices.camera = feed = feed_for(choice.device)
        thread = threading.Thread(target=feed.run, args=(self._stopping,), name="camera", daemon=True)
        thread.start()
        self._threads = [*(it for it in self._threads if it.is_alive()), thread]
