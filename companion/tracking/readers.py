"""This module turns the readers' reports into square states, and waits for each card to come to rest."""

from collections.abc import Mapping
from dataclasses import dataclass

from companion.devices.link import BoardState
from companion.devices.protocol import REST_SECONDS, TagStatus
from companion.squares import Square
from companion.tracking.observation import PATIENCE_SECONDS, UNKNOWN, Content, Observation, SquareState
from companion.tracking.socket_map import SocketMap

_CONTENTS: dict[TagStatus, Content] = {
    TagStatus.EMPTY: "empty",
    TagStatus.TAG: "card",
    TagStatus.COLLISION: "several cards",
    TagStatus.FAULTY: "unknown",
}


def tags_by_square(board: BoardState, socket_map: SocketMap, faces: Mapping[bytes, str]) -> Observation:
    """Returns what the readers say just now. A reading that the firmware has only glimpsed is changing."""
    sockets = {square: socket for square, socket in socket_map.sockets.items() if socket in board.readings}
    at_rest: dict[Square, SquareState] = {}
    changing: dict[Square, SquareState] = {}
    for square, socket in sockets.items():
        status, tag = board.readings[socket]
        holders = tuple(at for at, it in sockets.items() if board.readings[it].uid == tag) if tag else ()
        state = SquareState(
            _CONTENTS[status], faces.get(tag), tag=tag, shared_with=holders * (len(holders) > 1)
        )
        (changing if socket in board.glimpsed else at_rest)[square] = state
    return Observation(at_rest, changing)


@dataclass
class _Timer:
    """A timer runs from the last change in one reader's report."""

    state: SquareState
    rests_at: float
    restless_since: float
    glimpsed: bool = False

    def has_rested(self, now: float) -> bool:
        return now >= self.rests_at and not self.glimpsed


class ReaderDebouncer:
    """A ReaderDebouncer believes a report once it has lasted, so a card counts only where it stops."""

    def __init__(self) -> None:
        self._timers: dict[Square, _Timer] = {}
        self._at_rest: dict[Square, SquareState] = {}

    def update(self, reports: Observation, now: float) -> Observation:
        newest = reports.newest
        self._timers = {at: self._timer(at, it, at in reports.changing, now) for at, it in newest.items()}
        self._at_rest = {square: state for square, state in self._at_rest.items() if square in newest}
        moving, changing = self._moving_tags(now), {}
        for square, timer in self._timers.items():
            state = newest[square]
            if timer.has_rested(now) and state.tag not in moving:
                # One tag on several squares says nothing of any of them.
                self._at_rest[square] = state._replace(face=None) if state.shared_with else state
                continue
            changing[square] = state
            if not timer.has_rested(now) and now - timer.restless_since > PATIENCE_SECONDS:
                self._at_rest[square] = UNKNOWN
        return Observation(dict(self._at_rest), changing)

    def rests_at(self, square: Square) -> float:
        """Returns when the tag that is now on this square came to rest, or will."""
        return self._timers[square].rests_at

    def _timer(self, square: Square, state: SquareState, glimpsed: bool, now: float) -> _Timer:
        timer, state = (
            self._timers.get(square),
            state._replace(shared_with=()) if state.shared_with else state,
        )
        if timer is None or timer.state != state:
            restless_since = timer.restless_since if timer and not timer.has_rested(now) else now
            timer = _Timer(state, now + REST_SECONDS, restless_since)
        timer.glimpsed = glimpsed
        return timer

    def _moving_tags(self, now: float) -> set[bytes]:
        """Returns the tags that are still leaving or reaching a square, and so cannot rest on another."""
        return {
            state.tag
            for square, timer in self._timers.items()
            if not timer.has_rested(now)
            for state in (timer.state, self._at_rest.get(square))
            if state and state.tag
        }
