"""A reader board in Python, which speaks the serial protocol through a pseudo-terminal."""

import os
import select
import threading
import time
import tty
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from companion.games.wizard.map import Square, column_and_row
from companion.sensing import protocol
from companion.sensing.protocol import Frame, Kind, Reading, Status
from companion.sim.table import Laid, Table

_SWEEP_SECONDS = 0.03


class Firmware:
    """The board's side of the protocol."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._decoder = protocol.Decoder()
        self._sequence = 0
        self._reported: dict[Square, Reading] | None = None
        self._heartbeat_due = 0.0

    def exchange(self, received: bytes, now: float) -> bytes:
        """One sweep of the readers: take in what the host sent, and return what to send to it."""
        board, stacks = self._table.edition.map, self._table.stacks
        frames = []
        greeted = any(frame.kind == Kind.HELLO for frame in self._decoder.feed(received))
        if greeted or self._reported is None:
            frames.append(self._frame(Kind.IDENTITY, bytes((protocol.VERSION, *board.size))))
            self._reported, self._heartbeat_due = {}, now
        for square in board.spaces:
            if (reading := _read(stacks.get(square, ()))) != self._reported.get(square):
                self._reported[square] = reading
                frames.append(
                    self._frame(Kind.SQUARE, protocol.square_payload(*column_and_row(square), reading))
                )
        if now >= self._heartbeat_due:
            frames.append(self._frame(Kind.HEARTBEAT))
            self._heartbeat_due = now + protocol.HEARTBEAT_SECONDS
        return b"".join(frames)

    def _frame(self, kind: Kind, payload: bytes = b"") -> bytes:
        self._sequence = (self._sequence + 1) % 256
        return Frame(kind, self._sequence, payload).encode()


def _read(stack: tuple[Laid, ...]) -> Reading:
    if len(stack) == 1:
        return Reading(Status.TAG, stack[0].uid)
    return Reading(Status.COLLISION if stack else Status.EMPTY)


@contextmanager
def serial_port(firmware: Firmware) -> Iterator[str]:
    """Run the firmware behind a pseudo-terminal, and give the name of its port."""
    board_end, host_end = os.openpty()
    tty.setraw(host_end)
    os.set_blocking(board_end, False)
    stopping = threading.Event()

    def run() -> None:
        while not stopping.is_set():
            readable, _, _ = select.select([board_end], [], [], _SWEEP_SECONDS)
            reply = firmware.exchange(os.read(board_end, 4096) if readable else b"", time.monotonic())
            with suppress(BlockingIOError):  # like a real UART, it loses what nobody reads
                os.write(board_end, reply)

    thread = threading.Thread(target=run, name="simulated readers", daemon=True)
    thread.start()
    try:
        yield os.ttyname(host_end)
    finally:
        stopping.set()
        thread.join()
        os.close(board_end)
        os.close(host_end)
