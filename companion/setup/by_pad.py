"""This module enrols cloud cards on the pad."""

from companion.devices.cues import Sound
from companion.devices.protocol import TagStatus
from companion.games.base.message import Json, Message
from companion.setup.enrolment import Enrolment
from companion.setup.task import Task
from companion.tracking.status import TableStatus


class PadEnrolment(Task):
    """A PadEnrolment shows one card at a time, and gives it the next tag that is tapped."""

    def __init__(self, enrolment: Enrolment) -> None:
        self._enrolment = enrolment
        self._tapped: list[bytes] = []
        self._objection: Message | None = None

    @property
    def outcome(self) -> Message | None:
        return self._enrolment.outcome

    def sense(self, status: TableStatus) -> Sound | None:
        if not status.taps:
            return None
        uid = status.taps[0]  # any after it came before the page could show the next card
        self._objection = self._enrolment.objection(uid)
        if self._objection:
            return Sound.REFUSED
        self._enrolment.record({uid: self._enrolment.wanted[0]})
        self._tapped.append(uid)
        return Sound.ACCEPTED

    def skip(self, status: TableStatus) -> None:
        self._enrolment.put_off(self._enrolment.wanted[0])
        self._objection = None

    def back(self, status: TableStatus) -> None:
        if self._tapped:
            self._enrolment.take_back(self._tapped[-1])
            self._tapped.pop()
            self._objection = None

    def view(self, status: TableStatus) -> Json:
        wanted, problem = self._enrolment.wanted, self._problem(status)
        return {
            "kind": "pad",
            "face": wanted[0].name,
            "copies": wanted.count(wanted[0]),
            "done": len(self._tapped),
            "left": len(wanted),
            "problem": problem and problem.to_json(),
        }

    def _problem(self, status: TableStatus) -> Message | None:
        if not (status.devices.pad and (reading := status.devices.pad.reading)):
            return Message("pad.dead")
        return Message("setup.two-cards") if reading.status is TagStatus.COLLISION else self._objection
