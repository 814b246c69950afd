"""This module holds the one thread that owns the devices."""

import logging
import queue
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from companion.devices.cues import Cues, Sound
from companion.devices.devices import Devices
from companion.games.base.message import Message
from companion.hosting.room import Conflict
from companion.logs import cause
from companion.storage.calibration import Calibration
from companion.tracking.camera_state import CameraState
from companion.tracking.long_press import LongPress
from companion.tracking.square_tracker import SquareTracker
from companion.tracking.status import Follower, TableStatus

T = TypeVar("T")

POLL_SECONDS = 0.03
COMMAND_SECONDS = 10.0

_RETRY_SECONDS = 0.25

_log = logging.getLogger(__name__)


class Tracker:
    """A Tracker polls the devices, hands what it finds to a follower, and tells its listeners.

    Other threads may read `status`, and the attributes of `calibration`, which are only ever replaced whole.
    To change anything, they pass a command to `call`.
    """

    def __init__(self, devices: Devices, calibration: Calibration, follower: Follower) -> None:
        self.devices, self.calibration = devices, calibration
        self.listeners: list[Callable[[TableStatus], None]] = []
        """These are the outputs. Each is called after every round, on this thread, and must not wait."""
        self.long_press = LongPress()
        self._follower, self._squares = follower, SquareTracker(devices, calibration)
        self._commands: queue.SimpleQueue[tuple[Callable[[], Any], Future[Any]]] = queue.SimpleQueue()
        self._went_round = False
        self.status = TableStatus(0, follower.focus(0).model, devices.status(), self._squares.socket_map)

    def submit(self, command: Callable[[], T]) -> Future[T]:
        """Queues a command for the next round. Its future is done once `status` shows its effect."""
        future: Future[T] = Future()
        self._commands.put((command, future))
        return future

    def call(self, command: Callable[[], T]) -> T:
        """Runs a command on the tracker's thread, and returns or raises what it does.

        The caller must hold no game's lock, since the tracker may be waiting for that.
        """
        future = self.submit(command)
        with suppress(TimeoutError):
            future.exception(COMMAND_SECONDS)
        if future.cancel():  # it has not begun, and now never will
            raise Conflict("http.sensors-busy")
        return future.result()

    def show_photo(self, photo: CameraState) -> None:
        """Lets a photo stand in for the camera. This is a command."""
        self._squares.camera.show(photo)

    def run(self, stopping: threading.Event) -> None:
        failure = None
        while not stopping.wait(_RETRY_SECONDS if failure else POLL_SECONDS):
            self._went_round = True
            try:
                self.step(time.monotonic())
                failure = None
            except Exception as error:  # noqa: BLE001 (a full disk or a bad frame must not blind the table for good)
                if failure is not type(error):
                    _log.exception("The sensors failed, and will be tried again")
                self._report(error, is_new=failure is not type(error))
                failure = type(error)

    def is_alive(self) -> bool:
        """True if the thread has gone round since this was last asked."""
        went_round, self._went_round = self._went_round, False
        return went_round

    def step(self, now: float) -> None:
        """Does one round."""
        answers = [self._execute(*self._commands.get()) for _ in range(self._commands.qsize())]
        try:
            self._round(now)
        finally:
            for answer in answers:
                answer()

    def _round(self, now: float) -> None:
        pad, panel = self.devices.pad, self.devices.panel
        status = self._squares.update(self._follower.focus(now), now)
        ends, sound = self.long_press.step(panel.movements() if panel else (), now)
        buttons = (*(panel.seat_presses() if panel else ()), *[None] * ends)
        status = status._replace(buttons=buttons, taps=tuple(pad.taps() if pad else ()))
        # Published before the follower acts too, so that the doctor still sees the devices if that fails.
        self.status = status._replace(cues=self.status.cues._replace(sound=None), failure=self.status.failure)
        cues = self._follower.step(status)
        self.status = status._replace(cues=cues._replace(sound=sound or cues.sound))
        for listener in self.listeners:
            listener(self.status)

    @staticmethod
    def _execute(command: Callable[[], T], future: Future[T]) -> Callable[[], object]:
        """Runs a command, and returns the function that gives its caller the outcome."""
        if not future.set_running_or_notify_cancel():
            return future.cancelled
        try:
            return partial(future.set_result, command())
        except Exception as error:  # noqa: BLE001 (it is raised again in the caller's thread)
            return partial(future.set_exception, error)

    def _report(self, error: Exception, is_new: bool) -> None:
        """Tells the outputs of a failure, since a notice for the screens may be what cannot be saved."""
        cues = Cues(needs_attention=True, sound=Sound.REFUSED if is_new else None)
        failure = Message("doctor.failing", cause=cause(error))
        self.status = self.status._replace(at=time.monotonic(), cues=cues, failure=failure)
        for listener in self.listeners:
            with suppress(Exception):  # it may be what failed
                listener(self.status)
