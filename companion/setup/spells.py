"""Enrolment of spell cards, at one tap each."""

from collections import Counter
from collections.abc import Sequence

from companion.games.base.message import Json, Message, to_json
from companion.games.wizard.rules.edition import Edition
from companion.sensing.cues import Sound
from companion.setup.enrolment import known_as
from companion.setup.task import Task
from companion.storage.calibration import Calibration


class SpellEnrolment(Task):
    def __init__(self, calibration: Calibration, edition: Edition) -> None:
        self._calibration, self._edition = calibration, edition
        self._wanted = list((edition.spell_deck - Counter(calibration.spell_tags.values())).elements())
        self._tapped: list[bytes] = []
        self._objection: Message | None = None

    @property
    def outcome(self) -> Message | None:
        return None if self._wanted else Message("setup.enrolled", count=len(self._tapped))

    def sense(self, taps: Sequence[bytes], now: float) -> Sound | None:
        if not taps:
            return None
        self._objection = known_as(self._calibration, taps[0])
        if self._objection:
            return Sound.REFUSED
        self._calibration.add_spell_tag(taps[0], self._wanted[0])
        self._tapped.append(taps[0])
        del self._wanted[0]
        return Sound.ACCEPTED

    def skip(self) -> None:
        first = self._wanted[0]
        self._wanted.sort(key=lambda spell: spell == first)
        self._objection = None

    def back(self) -> None:
        if self._tapped:
            spell = self._calibration.spell_tags[self._tapped[-1]]
            self._calibration.change_tags({}, [self._tapped[-1]])
            self._wanted.insert(0, spell)
            del self._tapped[-1]
            self._objection = None

    def view(self) -> Json:
        return {
            "kind": "pad",
            "spell": to_json(self._edition.spell_name(self._wanted[0])),
            "copies": self._wanted.count(self._wanted[0]),
            "done": len(self._tapped),
            "left": len(self._wanted),
            "problem": self._objection and self._objection.to_json(),
        }
