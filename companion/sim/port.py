"""This module simulates a Nano's USB serial port, as a pseudo-terminal."""

import os
import threading
import time
import tty
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Protocol

from companion.background import background
from companion.sim.readers import SWEEP_MS


class SerialDevice(Protocol):
    """A SerialDevice is whatever is on the far end of the port."""

    def reset(self) -> None: ...

    def exchange(self, received: bytes, now: float) -> bytes: ...


@contextmanager
def serial_port(board: SerialDevice, bootloader_seconds: float = 0.05) -> Iterator[str]:
    """Runs the board behind a port, and gives the port's name. Opening the port resets the board."""
    board_end, host_end = os.openpty()
    name = os.ttyname(host_end)
    tty.setraw(host_end)
    os.close(host_end)
    os.set_blocking(board_end, False)

    def run(stopping: threading.Event) -> None:
        starts_at = None
        while not stopping.wait(SWEEP_MS / 1000):
            received, now = _receive(board_end), time.monotonic()
            if received is None:
                starts_at = None
            elif starts_at is None:
                starts_at = now + bootloader_seconds
                board.reset()
            elif now >= starts_at:
                with suppress(OSError):  # like a real UART, it loses what nobody reads
                    os.write(board_end, board.exchange(received, now))

    try:
        with background("simulated readers", run):
            yield name
    finally:
        os.close(board_end)


def _receive(board_end: int) -> bytes | None:
    """Returns what the host has sent, or None while nobody has the port open."""
    try:
        return os.read(board_end, 4096) or None
    except BlockingIOError:
        return b""
    except OSError:
        return None
