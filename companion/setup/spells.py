"""This module enrols spell cards on the pad."""

from collections import Counter

from companion.devices.cues import Sound
from companion.games.base.message import Json, Message, to_json
from companion.games.wizard.rules.edition import Edition
from companion.setup.enrolment import objection_to
from companion.setup.task import Task
from companion.storage.calibration import BoxCalibration
from companion.tracking.status import TableStatus


class SpellEnrolment(Task):
    """A SpellEnrolment shows one spell at a time, and gives it the next tag that is tapped."""

    def __init__(self, box: BoxCalibration, edition: Edition) -> None:
        self._box, self._edition = box, edition
        self._wanted = list((edition.spell_deck - Counter(box.spell_tags.values())).elements())
        self._tapped: list[bytes] = []
        self._objection: Message | None = None

    @property
    def outcome(self) -> Message | None:
        return None if self._wanted else Message("setup.enrolled", count=len(self._tapped))

    def sense(self, status: TableStatus) -> Sound | None:
        if not status.taps:
            return None
        self._objection = objection_to(self._box, status.taps[0])
        if self._objection:
            return Sound.REFUSED
        self._box.add_spell_tag(status.taps[0], self._wanted[0])
        self._tapped.append(status.taps[0])
        del self._wanted[0]
        return Sound.ACCEPTED

    def skip(self, status: TableStatus) -> None:
        first = self._wanted[0]
        self._wanted.sort(key=lambda spell: spell == first)
        self._objection = None

    def back(self, status: TableStatus) -> None:
        if self._tapped:
            spell = self._box.spell_tags[self._tapped[-1]]
            self._box.change_tags({}, [self._tapped[-1]])
            self._wanted.insert(0, spell)
            del self._tapped[-1]
            self._objection = None

    def view(self, status: TableStatus) -> Json:
        return {
            "kind": "pad",
            "spell": to_json(self._edition.spell_name(self._wanted[0])),
            "copies": self._wanted.count(self._wanted[0]),
            "done": len(self._tapped),
            "left": len(self._wanted),
            "problem": self._objection and self._objection.to_json(),
        }
