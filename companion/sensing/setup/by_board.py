"""Enrolment by the boardful: the page shows a card for each square, and the host lays them so."""

from collections.abc import Sequence

from companion.games.message import Json, Message
from companion.games.wizard.cards import Face
from companion.games.wizard.map import Map, Square
from companion.sensing.protocol import Reading, Status
from companion.sensing.rig import Rig
from companion.sensing.setup.enrolment import Enrolment
from companion.sensing.setup.task import Task
from companion.sensing.wiring import Surface


class BoardEnrolment(Task):
    def __init__(self, enrolment: Enrolment, board: Map, rig: Rig, squares: Sequence[Square]) -> None:
        """`squares` have working readers. The plan stays as it is if one fails, since cards lie by it."""
        self._enrolment, self._map, self._rig, self._squares = enrolment, board, rig, squares
        self._plan = self._next_plan()
        self._left_over: dict[Square, Reading] = {}

    @property
    def outcome(self) -> Message | None:
        return self._enrolment.outcome

    def sense(self, taps: Sequence[bytes]) -> None:
        if surface := self._rig.surface:
            self._left_over = {
                square: old for square, old in self._left_over.items() if not _has_gone(old, square, surface)
            }

    def save(self) -> None:
        surface = self._rig.surface
        if surface and (ready := self._ready(surface)):
            self._enrolment.record({surface.readings[square].uid: self._plan[square] for square in ready})
            self._plan = self._next_plan()
            # These were laid for the old plan, and must not pass for the cards of the new one.
            self._left_over = {
                at: seen for at, seen in surface.readings.items() if seen.status is not Status.EMPTY
            }

    def view(self) -> Json:
        surface = self._rig.surface or Surface({})
        problems = {square: self._problem(square, surface) for square in self._map.spaces}
        return {
            "kind": "board",
            "map": list(self._map.rows),
            "plan": {square: face.name for square, face in self._plan.items()},
            "ready": self._ready(surface),
            "problems": {square: problem.to_json() for square, problem in problems.items() if problem},
            "left": len(self._enrolment.wanted),
        }

    def _next_plan(self) -> dict[Square, Face]:
        return dict(zip(self._squares, self._enrolment.wanted, strict=False))

    def _ready(self, surface: Surface) -> list[Square]:
        resting = (at for at, seen in surface.readings.items() if seen.uid and at not in surface.glimpsed)
        return [square for square in resting if square in self._plan and not self._problem(square, surface)]

    def _problem(self, square: Square, surface: Surface) -> Message | None:
        reading = surface.readings.get(square)
        if reading is None or reading.status is Status.EMPTY or square in surface.glimpsed:
            return None
        if reading.status is Status.FAULTY:
            return Message("setup.unreadable") if square in self._plan else None
        if square in self._left_over:
            return Message("setup.left-over")
        if reading.status is Status.COLLISION:
            return Message("setup.two-cards")
        if surface.sharing(square):
            return Message("setup.between")
        return self._enrolment.objection(reading.uid) if square in self._plan else Message("setup.stray")


def _has_gone(old: Reading, square: Square, surface: Surface) -> bool:
    if square in surface.glimpsed or (reading := surface.readings.get(square)) is None:
        return False
    return reading.status is Status.EMPTY or bool(old.uid and reading.uid and old != reading)
