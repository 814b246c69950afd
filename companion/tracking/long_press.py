"""This module tells a press of End turn from a long one, which makes a page the host or switches off."""

import threading
from collections.abc import Iterable

from companion.devices.cues import Sound
from companion.tracking.host_requests import HostRequests

# No press in play is this long, so a page that keeps asking is never made the host by the end of a turn.
ANSWER_SECONDS = 2.0
SWITCH_OFF_SECONDS = 6.0


class LongPress:
    """A LongPress times how long the End turn button is held down."""

    def __init__(self) -> None:
        self.host_requests = HostRequests()
        self.switch_off = threading.Event()
        self._down_at: float | None = None
        self._held = 0.0  # as last seen, so that a stall of our own never makes a press long

    def step(self, movements: Iterable[bool], now: float) -> tuple[int, Sound | None]:
        """Takes its movements (True for down), and returns the number of short presses, and a sound."""
        presses, sound = 0, None
        for down in movements:
            if not down and self._down_at is not None:
                if self._held < ANSWER_SECONDS:
                    presses += 1
                elif not self.switch_off.is_set():
                    sound = Sound.GOAL if self.host_requests.grant(self._down_at, now) else Sound.REFUSED
            self._down_at, self._held = now if down else None, 0.0
        if self._down_at is not None:
            before, self._held = self._held, now - self._down_at
            if before < SWITCH_OFF_SECONDS <= self._held:
                self.switch_off.set()
                sound = Sound.FAREWELL
            elif before < ANSWER_SECONDS <= self._held and self.host_requests.awaits(self._down_at, now):
                sound = Sound.ACCEPTED
        return presses, sound
