"""What the End turn button means by how long it is held: a press, an answer to a page, or switching off."""

import threading
from collections.abc import Iterable

from companion.sensing.cues import Press, Sound
from companion.sensing.host_asks import HostAsks

# No press in play is this long, so a page that keeps asking is never made the host by the end of a turn.
ANSWER_SECONDS = 2.0
SWITCH_OFF_SECONDS = 6.0


class Holds:
    def __init__(self) -> None:
        self.asks = HostAsks()
        self.switch_off = threading.Event()
        self._down_at: float | None = None
        self._held = 0.0  # as last seen, so that a stall of our own never makes a press long

    def step(self, movements: Iterable[bool], now: float) -> tuple[list[Press], Sound | None]:
        """Each movement is True for down, and False for up."""
        presses, sound = [], None
        for down in movements:
            if not down and self._down_at is not None:
                if self._held < ANSWER_SECONDS:
                    presses.append(Press("end", now))
                elif not self.switch_off.is_set():
                    sound = Sound.GOAL if self.asks.grant(self._down_at, now) else Sound.REFUSED
            self._down_at, self._held = now if down else None, 0.0
        if self._down_at is not None:
            before, self._held = self._held, now - self._down_at
            if before < SWITCH_OFF_SECONDS <= self._held:
                self.switch_off.set()
                sound = Sound.FAREWELL
            elif before < ANSWER_SECONDS <= self._held and self.asks.awaits(self._down_at, now):
                sound = Sound.ACCEPTED
        return presses, sound
