"""This module keeps track of pages that ask to be made the host by a long press on the panel."""

import math
from dataclasses import dataclass
from typing import Literal

from companion.hosting import keys

ASKING_SECONDS = 30.0
# A hand can be late, so nobody else may ask straight after.
QUIET_SECONDS = 10.0

Outcome = Literal["waiting", "granted", "contested", "lapsed"]


@dataclass
class _Request:
    ticket: str
    at: float
    outcome: Outcome = "waiting"

    def outcome_at(self, now: float) -> Outcome:
        lasts = ASKING_SECONDS if self.outcome == "waiting" else ASKING_SECONDS + QUIET_SECONDS
        return self.outcome if now - self.at < lasts else "lapsed"


class HostRequests:
    """HostRequests serves one page at a time. The button names nobody, so if two ask, both fail."""

    def __init__(self) -> None:
        self._request: _Request | None = None
        self._free_at = -math.inf

    def ask(self, now: float) -> str | None:
        """Returns a ticket to collect the answer with, or None if another page has asked too lately."""
        if now >= self._free_at:
            self._request = _Request(keys.new_token(), now)
            self._free_at = now + ASKING_SECONDS + QUIET_SECONDS
            return self._request.ticket
        if self._request and self._request.outcome_at(now) == "waiting":
            self._request.outcome = "contested"
        # Whoever is turned away may be holding the button already.
        self._free_at = max(self._free_at, now + QUIET_SECONDS)
        return None

    def seconds_until_free(self, now: float) -> float:
        return max(0, self._free_at - now)

    def awaits(self, held_from: float, now: float) -> bool:
        """True if a page was asking before the button went down, and still is."""
        request = self._request
        return request is not None and request.at <= held_from and request.outcome_at(now) == "waiting"

    def grant(self, held_from: float, now: float) -> bool:
        """Grants the request that a long press answers, and says whether there was one."""
        if self._request is None or not self.awaits(held_from, now):
            return False
        self._request.outcome, self._free_at = "granted", now + QUIET_SECONDS
        return True

    def outcome(self, ticket: str, now: float) -> Outcome:
        request = self._request
        return request.outcome_at(now) if request and keys.same(ticket, request.ticket) else "lapsed"
