"""Ties readers to squares: the host lays one tag on each square in turn, and we see which reader has it."""

from collections.abc import Sequence

from companion.devices.link import BoardState
from companion.devices.protocol import Socket, TagStatus
from companion.games.base.message import Json, Message
from companion.games.wizard.rules.map import Map
from companion.sensing.cues import Sound
from companion.sensing.rig import Rig
from companion.setup.task import Task
from companion.squares import Square


class Walk(Task):
    def __init__(self, board: Map, rig: Rig) -> None:
        self._map, self._rig = board, rig
        self._found: list[Socket | None] = []  # for each space so far; None where it was skipped
        # The tag must arrive on a reader. One that it lay on when the question changed does not count.
        self._lay_on = self._holders(rig.state)

    @property
    def outcome(self) -> Message | None:
        if len(self._found) < len(self._map.spaces):
            return None
        crossed = [square for square in self._rig.wiring.crossed if square in self._map.spaces]
        return Message("setup.walked", crossed=len(crossed), skipped=self._found.count(None))

    def sense(self, taps: Sequence[bytes], now: float) -> Sound | None:
        state = self._rig.state
        if state is None or state.glimpsed:
            return None
        holders = self._holders(state)
        self._lay_on &= holders
        if len(holders) != 1 or holders & self._lay_on or not holders.isdisjoint(self._found):
            return None
        self._advance(*holders)
        return Sound.ACCEPTED

    def skip(self) -> None:
        self._advance(None)

    def back(self) -> None:
        del self._found[-1:]
        self._lay_on = self._holders(self._rig.state)

    def view(self) -> Json:
        problem = self._problem()
        return {
            "kind": "walk",
            "map": list(self._map.rows),
            "square": self._map.spaces[len(self._found)],
            "tied": list(self._ties(self._found)),
            "done": len(self._found),
            "problem": problem and problem.to_json(),
        }

    def _advance(self, socket: Socket | None) -> None:
        found = [*self._found, socket]
        if len(found) == len(self._map.spaces):
            self._rig.calibration.replace_ties(self._ties(found))
        self._found, self._lay_on = found, self._holders(self._rig.state)

    def _ties(self, found: list[Socket | None]) -> dict[Square, Socket]:
        return {square: socket for square, socket in zip(self._map.spaces, found, strict=False) if socket}

    def _problem(self) -> Message | None:
        state = self._rig.state
        holders = self._holders(state) - (state.glimpsed if state else set())
        if len(holders) > 1:
            return Message("setup.one-tag")
        tied = [
            square for square, socket in self._ties(self._found).items() if socket in holders - self._lay_on
        ]
        if tied:
            return Message("setup.tied-already", square=tied[0])
        return Message("setup.lift-first") if holders & self._lay_on - set(self._found) else None

    @staticmethod
    def _holders(state: BoardState | None) -> set[Socket]:
        readings = state.readings if state else {}
        return {
            socket for socket, seen in readings.items() if seen.status in (TagStatus.TAG, TagStatus.COLLISION)
        }
