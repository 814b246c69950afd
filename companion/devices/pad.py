"""The tap pad: turns its reader's looks into taps, and resets the reader when it fails."""

import queue
import threading

from companion.devices.pad_reader import PadReader
from companion.devices.protocol import TagReading, TagStatus

POLL_SECONDS = 0.08
# A tag must be away for this many polls before it can be tapped again, so a wavering hand taps once.
POLLS_AWAY = 4
# Nothing shows that a reader with no tag on it has gone deaf, so it is reset every ten seconds or so.
LOOKS_BETWEEN_RESETS = 120


class Pad:
    def __init__(self, reader: PadReader) -> None:
        self.reading: TagReading | None = TagReading(TagStatus.EMPTY)
        """None while the reader is dead."""
        self.resets = 0
        self.looks = 0
        self._reader = reader
        self._taps: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._last_seen: dict[bytes, int] = {}

    def taps(self) -> list[bytes]:
        """The UIDs tapped since this was last asked."""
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
