"""Pages that ask to be made the host, by a hand on the panel."""

import math
import threading
from dataclasses import dataclass
from typing import Literal

from companion.hosting import keys

ASKING_SECONDS = 30.0
# A hand can be late, so nobody else may ask straight after.
QUIET_SECONDS = 10.0

Outcome = Literal["waiting", "granted", "contested", "lapsed"]


@dataclass
class _Ask:
    ticket: str
    at: float
    outcome: Outcome = "waiting"


class HostAsks:
    """The button cannot say which page it is held for, so when two ask, neither gets the key."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._ask: _Ask | None = None
        self._free_at = -math.inf

    def ask(self, now: float) -> str | None:
        """A ticket to collect the answer with, or None if another page has asked too lately."""
        with self._lock:
            if now >= self._free_at:
                self._ask = _Ask(keys.new_token(), now)
                self._free_at = now + ASKING_SECONDS + QUIET_SECONDS
                return self._ask.ticket
            if self._ask and self._outcome(self._ask, now) == "waiting":
                self._ask.outcome = "contested"
            # Whoever is turned away may be holding the button already.
            self._free_at = max(self._free_at, now + QUIET_SECONDS)
            return None

    def wait(self, now: float) -> float:
        """How long it is until a page may ask."""
        return max(0, self._free_at - now)

    def awaits(self, held_from: float, now: float) -> bool:
        """Whether a page was asking before the button went down, and still is."""
        ask = self._ask
        return ask is not None and ask.at <= held_from and self._outcome(ask, now) == "waiting"

    def grant(self, held_from: float, now: float) -> bool:
        with self._lock:
            if self._ask is None or not self.awaits(held_from, now):
                return False
            self._ask.outcome, self._free_at = "granted", now + QUIET_SECONDS
            return True

    def outcome(self, ticket: str, now: float) -> Outcome:
        ask = self._ask
        return self._outcome(ask, now) if ask and keys.same(ticket, ask.ticket) else "lapsed"

    def _outcome(self, ask: _Ask, now: float) -> Outcome:
        lasts = ASKING_SECONDS if ask.outcome == "waiting" else ASKING_SECONDS + QUIET_SECONDS
        return ask.outcome if now - ask.at < lasts else "lapsed"
