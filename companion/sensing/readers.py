"""The reader board on a serial port."""

import sys
import time
from contextlib import suppress

import serial

from companion.sensing import protocol
from companion.sensing.link import Link

if sys.platform == "win32":
    _PORT_ERRORS: tuple[type[Exception], ...] = (OSError,)
else:
    import termios

    _PORT_ERRORS = (OSError, termios.error)

POLL_SECONDS = 0.05


class ReaderBoard:
    def __init__(self, port_name: str) -> None:
        self.link = Link(time.monotonic())
        self._port_name = port_name
        self._port: serial.Serial | None = None

    def poll(self) -> None:
        """Listen for a moment. A port that is missing or fails is tried again on the next poll."""
        try:
            if self._port is None:
                self._port = serial.Serial(
                    self._port_name, protocol.BAUD_RATE, timeout=POLL_SECONDS, write_timeout=1
                )
            if reply := self.link.exchange(self._port.read(4096), time.monotonic()):
                self._port.write(reply)
        except _PORT_ERRORS:
            self.close()
            time.sleep(POLL_SECONDS)
            self.link.exchange(b"", time.monotonic())

    def close(self) -> None:
        if self._port:
            with suppress(*_PORT_ERRORS):
                self._port.close()
        self._port = None
