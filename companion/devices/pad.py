"""This module turns the pad's readings into taps, and resets its reader when that fails."""

import queue
import threading
from typing import NamedTuple

from companion.devices.pad_reader import PadReader
from companion.devices.protocol import TagReading, TagStatus

POLL_SECONDS = 0.08
# A tag must be away for this many polls before it can be tapped again, so a wavering hand taps once.
POLLS_AWAY = 4
# Nothing shows that a reader with no tag on it has gone deaf, so it is reset every ten seconds or so.
LOOKS_BETWEEN_RESETS = 120


class PadStatus(NamedTuple):
    """A PadStatus is how the pad was at one moment."""

    reading: TagReading | None  # None while the reader is dead
    resets: int


class Pad:
    """A Pad polls its reader from a thread of its own, since each poll waits for the chip."""

    def __init__(self, reader: PadReader) -> None:
        self.reading: TagReading | None = TagReading(TagStatus.EMPTY)
        self.resets = 0
        self.looks = 0
        self._reader = reader
        self._taps: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._last_seen: dict[bytes, int] = {}

    def status(self) -> PadStatus:
        return PadStatus(self.reading, self.resets)

    def taps(self) -> list[bytes]:
        """Returns the UIDs tapped since this was last asked."""
        return [self._taps.get() for _ in range(self._taps.qsize())]

    def run(self, stopping: threading.Event) -> None:
        try:
            while not stopping.wait(POLL_SECONDS):
                self.step()
        finally:
            self.reading = None
            self._reader.close()

    def step(self) -> None:
        reading = self._reader.look()
        if reading is None:
            self.resets += self.reading is not None
        if reading is None or (not reading.uid and self.looks % LOOKS_BETWEEN_RESETS == 0):
            self._reader.reset()
            reading = self._reader.look()
        self.reading = reading
        self.looks += 1
        if reading and reading.status is not TagStatus.EMPTY:
            # While a look fails, whatever was on the pad may well be there still.
            present = [reading.uid] if reading.uid else list(self._last_seen)
            if reading.uid and reading.uid not in self._last_seen:
                self._taps.put(reading.uid)
            self._last_seen |= dict.fromkeys(present, self.looks)
        self._last_seen = {uid: at for uid, at in self._last_seen.items() if self.looks - at < POLLS_AWAY}
