"""The reader board, on whichever serial port it turns up."""

import time
from collections.abc import Sequence

import serial

from companion.devices import port_search, protocol
from companion.devices.link import Link
from companion.devices.ports import KnownPorts
from companion.games.base.message import Message
from companion.storage.calibration import Calibration

# After so long without a sound frame the port is opened afresh, which resets the board.
REOPEN_SECONDS = 8.0


class ReaderBoard:
    def __init__(self, port_patterns: Sequence[str] | None, calibration: Calibration | None = None) -> None:
        """With no patterns, it waits for the host to choose a port. `calibration` remembers the choice."""
        self.link = Link(time.monotonic())
        self.search = port_search.PortSearch(port_patterns, KnownPorts(calibration))
        self.port_name: str | None = None
        """Where it is, or where it last was."""
        self._port: serial.Serial | None = None
        self._well_at = 0.0

    def problem(self, now: float) -> Message | None:
        if (version := self.link.foreign_version) is not None:
            return Message("notice.board-version", found=version, known=protocol.VERSION)
        return Message("notice.board-lost") if self.link.lost(now) else None

    def poll(self, now: float) -> None:
        """Takes in what has come, and never waits."""
        try:
            if self._port:
                self._converse(self._port, self._port.read(4096), now)
            elif found := self.search.step(now):
                self._port, self.port_name, self._well_at = found.line, found.line.name, now
                self._converse(found.line, found.received, now)
        except port_search.PORT_ERRORS:
            self._hang_up()

    def close(self) -> None:
        self._hang_up()
        self.search.close()

    def _converse(self, port: serial.Serial, received: bytes, now: float) -> None:
        if request := self.link.exchange(received, now):
            port.write(request)
        if self.link.state or self.link.foreign_version is not None:
            self._well_at = now
        elif now - self._well_at > REOPEN_SECONDS:
            self._hang_up()

    def _hang_up(self) -> None:
        if self._port:
            port_search.close(self._port)
        self._port = self.link.foreign_version = None
        self.link.lose_step()
