"""Enrolment by the boardful: the page shows a card for each square, and the host lays them so."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from companion.devices.protocol import REST_SECONDS, TagReading, TagStatus
from companion.games.base.message import Json, Message
from companion.games.wizard.rules.cards import Face
from companion.games.wizard.rules.map import Map
from companion.sensing.rig import Rig
from companion.sensing.wiring import Surface
from companion.setup.enrolment import Enrolment
from companion.setup.task import Task, boardful
from companion.squares import Square


class Photographer(Protocol):
    """The camera, when it learns the cards in the same pass."""

    def sees(self, square: Square) -> bool: ...

    def objection(self, square: Square) -> Message | None: ...

    def take(self, cards: Mapping[Square, Face]) -> list[Square]:
        """Returns the squares whose pictures it has kept."""


class BoardEnrolment(Task):
    def __init__(
        self,
        enrolment: Enrolment,
        board: Map,
        rig: Rig,
        squares: Sequence[Square],
        photographer: Photographer | None = None,
    ) -> None:
        """`squares` have working readers. The plan stays as it is if one fails, since cards lie by it."""
        self._enrolment, self._map, self._rig, self._squares = enrolment, board, rig, squares
        self._photographer = photographer
        self._left_over: dict[Square, TagReading] = {}
        self._show_at: float | None = None
        self._shown = False
        self._new_plan()

    @property
    def outcome(self) -> Message | None:
        return self._enrolment.outcome

    def sense(self, taps: Sequence[bytes], now: float) -> None:
        if (state := self._rig.state) is None:
            return
        surface = self._rig.wiring.surface(state)
        if self._show_at is None:  # a card that was laid just now has yet to be swept
            self._show_at = now + state.sweep_ms / 1000 + REST_SECONDS
        self._shown |= now >= self._show_at
        if not self._shown:
            self._left_over |= _occupied(surface)
        self._left_over = {at: old for at, old in self._left_over.items() if not _has_gone(old, at, surface)}

    def save(self) -> None:
        if (surface := self._rig.surface) is None:
            return
        cards = {square: self._plan[square] for square in self._ready(surface)}
        kept = self._photographer.take(cards) if self._photographer and cards else list(cards)
        if kept:
            self._enrolment.record({surface.readings[square].uid: cards[square] for square in kept})
            self._new_plan()

    def view(self) -> Json:
        surface = self._rig.surface or Surface({})
        problems = {square: self._problem(square, surface) for square in self._map.spaces}
        ask = Message(
            "setup.lay-upright" if self._photographer else "setup.lay", left=len(self._enrolment.wanted)
        )
        return boardful(ask, self._map, self._plan if self._shown else {}, self._ready(surface), problems)

    def _new_plan(self) -> None:
        """Whatever lies there now was not laid for it, and must not pass for one of its cards."""
        self._plan = dict(zip(self._squares, self._enrolment.wanted, strict=False))
        self._left_over = _occupied(self._rig.surface or Surface({}))
        self._show_at, self._shown = None, False

    def _ready(self, surface: Surface) -> list[Square]:
        resting = [at for at, seen in surface.readings.items() if seen.uid and at not in surface.glimpsed]
        seen = filter(self._photographer.sees, resting) if self._photographer else resting
        return [square for square in seen if square in self._plan and not self._problem(square, surface)]

    def _problem(self, square: Square, surface: Surface) -> Message | None:
        reading = surface.readings.get(square)
        if reading is None or reading.status is TagStatus.EMPTY or square in surface.glimpsed:
            return None
        if reading.status is TagStatus.FAULTY:
            return Message("setup.unreadable") if square in self._plan else None
        if self._photographer and (objection := self._photographer.objection(square)):
            return objection
        if square in self._left_over:
            return Message("setup.left-over")
        if reading.status is TagStatus.COLLISION:
            return Message("setup.two-cards")
        if surface.sharing(square):
            return Message("setup.between")
        return self._enrolment.objection(reading.uid) if square in self._plan else Message("setup.stray")


def _occupied(surface: Surface) -> dict[Square, TagReading]:
    return {
        at: seen
        for at, seen in surface.readings.items()
        if seen.status in (TagStatus.TAG, TagStatus.COLLISION)
    }


def _has_gone(old: TagReading, square: Square, surface: Surface) -> bool:
    if square in surface.glimpsed or (reading := surface.readings.get(square)) is None:
        return False
    return reading.status is TagStatus.EMPTY or bool(old.uid and reading.uid and old != reading)
