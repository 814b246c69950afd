"""Enrolment at one tap a card."""

from collections.abc import Sequence

from companion.devices.pad import Pad
from companion.devices.protocol import TagStatus
from companion.games.base.message import Json, Message
from companion.sensing.cues import Sound
from companion.setup.enrolment import Enrolment
from companion.setup.task import Task


class PadEnrolment(Task):
    def __init__(self, enrolment: Enrolment, pad: Pad) -> None:
        self._enrolment, self._pad = enrolment, pad
        self._tapped: list[bytes] = []
        self._objection: Message | None = None

    @property
    def outcome(self) -> Message | None:
        return self._enrolment.outcome

    def sense(self, taps: Sequence[bytes], now: float) -> Sound | None:
        if not taps:
            return None
        uid = taps[0]  # any after it came before the page could show the next card
        self._objection = self._enrolment.objection(uid)
        if self._objection:
            return Sound.REFUSED
        self._enrolment.record({uid: self._enrolment.wanted[0]})
        self._tapped.append(uid)
        return Sound.ACCEPTED

    def skip(self) -> None:
        self._enrolment.put_off(self._enrolment.wanted[0])
        self._objection = None

    def back(self) -> None:
        if self._tapped:
            self._enrolment.take_back(self._tapped[-1])
            self._tapped.pop()
            self._objection = None

    def view(self) -> Json:
        wanted, problem = self._enrolment.wanted, self._problem()
        return {
            "kind": "pad",
            "face": wanted[0].name,
            "copies": wanted.count(wanted[0]),
            "done": len(self._tapped),
            "left": len(wanted),
            "problem": problem and problem.to_json(),
        }

    def _problem(self) -> Message | None:
        if (reading := self._pad.reading) is None:
            return Message("pad.dead")
        return Message("setup.two-cards") if reading.status is TagStatus.COLLISION else self._objection
