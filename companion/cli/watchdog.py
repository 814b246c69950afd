"""This module tells systemd that the server is ready, and that it is still alive: see sd_notify(3)."""

import logging
import math
import os
import socket
import time
from collections.abc import Callable, Mapping

_BEATS_A_PERIOD = 4
_POLL_SECONDS = 0.1

_log = logging.getLogger(__name__)


class Watchdog:
    """A Watchdog sends systemd its heartbeats. It sends nothing if systemd did not start the server."""

    def __init__(self) -> None:
        self._address = os.environ.get("NOTIFY_SOCKET", "")
        period, watched = os.environ.get("WATCHDOG_USEC", ""), os.environ.get("WATCHDOG_PID", "")
        is_watched = self._address and period.isdecimal() and watched in ("", str(os.getpid()))
        self._beat_seconds = int(period) / 1e6 / _BEATS_A_PERIOD if is_watched else math.inf
        self._stuck: list[str] = []

    def run(self, until: Callable[[], bool], parts: Mapping[str, Callable[[], bool]]) -> None:
        """Sends heartbeats until told to stop, but none while a part is not alive or hangs when asked."""
        self._notify("READY=1")
        beat_at = time.monotonic()
        while not until():
            time.sleep(_POLL_SECONDS)
            if time.monotonic() - beat_at >= self._beat_seconds:
                self._beat([name for name, is_alive in parts.items() if not is_alive()])
                beat_at = time.monotonic()

    def note_stopping(self) -> None:
        self._notify("STOPPING=1")

    def _beat(self, stuck: list[str]) -> None:
        if not stuck:
            self._notify("WATCHDOG=1")
        elif stuck != self._stuck:
            _log.warning("Not answering: %s", ", ".join(stuck))
        self._stuck = stuck

    def _notify(self, state: str) -> None:
        if not self._address:
            return
        address = "\0" + self._address[1:] if self._address.startswith("@") else self._address
        try:
            with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as sender:
                sender.sendto(state.encode(), socket.MSG_DONTWAIT, address)
        except OSError as error:
            _log.warning("systemd could not be told %s: %s", state, error)
