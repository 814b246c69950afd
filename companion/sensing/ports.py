"""Finds the reader board among the serial ports, by greeting each. Port names prove nothing: they change
from one plugging to the next, and a CH340 adapter has no serial number."""

import errno
import glob
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

import serial
from serial.tools import list_ports

from companion.games.message import Message, printable
from companion.sensing import protocol
from companion.sensing.link import RETRY_SECONDS
from companion.sensing.protocol import Frame, Kind

if sys.platform == "win32":
    PORT_ERRORS: tuple[type[Exception], ...] = (OSError,)
else:
    import termios

    PORT_ERRORS = (OSError, termios.error)

# Opening a port resets a Nano. Its bootloader then takes over a second, and its first sweep up to two more.
GREETING_SECONDS = 6.0
# A bootloader that is spoken to can stay in charge.
BOOTLOADER_SECONDS = 2.0
LISTING_SECONDS = 1.0

_OPEN_FAILURES = {
    errno.EACCES: "port.forbidden",
    errno.EBUSY: "port.busy",
    errno.EWOULDBLOCK: "port.busy",
}


def port_names(patterns: Sequence[str] | None) -> list[str]:
    """The ports that match, or with no patterns given, every USB serial port."""
    if patterns is None:
        return sorted(port.device for port in list_ports.comports() if port.vid is not None)
    names = (glob.glob(pattern) if glob.has_magic(pattern) else [pattern] for pattern in patterns)  # noqa: PTH207
    # A Windows port is no file.
    return sorted({name for found in names for name in found if os.name == "nt" or os.path.lexists(name)})


def close(port: serial.Serial) -> None:
    with suppress(*PORT_ERRORS):
        port.close()


class Found(NamedTuple):
    port: serial.Serial
    received: bytes  # with an IDENTITY in it


class _Greeting:
    def __init__(self, name: str, now: float) -> None:
        self.port = serial.Serial(name, protocol.BAUD_RATE, timeout=0, write_timeout=1, exclusive=True)
        self.ends_at = now + GREETING_SECONDS
        self._ask_at = now + BOOTLOADER_SECONDS
        self._received = b""

    def answer(self, now: float) -> bytes | None:
        self._received = self._received[-2 * protocol.MAX_BODY - 2 :] + self.port.read(4096)
        if any(frame.kind == Kind.IDENTITY for frame in protocol.Decoder().feed(self._received)):
            return self._received
        if now >= self._ask_at:
            self._ask_at = now + RETRY_SECONDS
            self.port.write(Frame(Kind.HELLO, 0).encode())
        return None


class Search:
    def __init__(self, list_names: Callable[[], Sequence[str]]) -> None:
        self.passed_over: dict[str, Message] = {}
        """The ports that are there but are no use, and why."""
        self._list_names = list_names
        self._greetings: dict[str, _Greeting] = {}
        # Another device is greeted once and then left in peace, since opening its port may reset it too.
        self._strangers: set[str] = set()
        self._boards: set[str] = set()
        self._list_at: float | None = None

    @property
    def under_way(self) -> bool:
        return self._list_at is None or bool(self._greetings)

    def step(self, now: float) -> Found | None:
        if self._list_at is None or now >= self._list_at:
            self._greet_newcomers(now)
            self._list_at = now + LISTING_SECONDS
        for name, greeting in list(self._greetings.items()):
            try:
                received = greeting.answer(now)
            except PORT_ERRORS as error:
                self._pass_over(name, _failure(name, error))
                continue
            if received:
                del self._greetings[name]
                self._boards.add(name)
                self.close()
                return Found(greeting.port, received)
            if now > greeting.ends_at:
                self._pass_over(name, Message("port.silent", port=printable(name)))
                self._strangers |= {name} - self._boards
        return None

    def close(self) -> None:
        while self._greetings:
            close(self._greetings.popitem()[1].port)

    def _greet_newcomers(self, now: float) -> None:
        names = set(self._list_names())
        self._strangers &= names
        self._boards &= names
        passed_over = {name: why for name, why in self.passed_over.items() if name in self._strangers}
        for name in sorted(names - self._strangers - self._greetings.keys()):
            try:
                self._greetings[name] = _Greeting(name, now)
            except PORT_ERRORS as error:
                passed_over[name] = _failure(name, error)
        self.passed_over = passed_over

    def _pass_over(self, name: str, why: Message) -> None:
        close(self._greetings.pop(name).port)
        self.passed_over = {**self.passed_over, name: why}  # a new one, since other threads read it


def _failure(name: str, error: Exception) -> Message:
    if key := _OPEN_FAILURES.get(getattr(error, "errno", 0)):
        return Message(key, port=printable(name))
    return Message("port.failed", port=printable(name), reason=printable(str(error)))
