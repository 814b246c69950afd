"""This module sorts the taps on the pad: spell cards, cloud cards about to be laid, and unknown tags."""

import math
from collections.abc import Collection

from companion.devices.cues import Sound
from companion.games.wizard.following.notices import Notice, unknown_tag
from companion.games.wizard.following.presses import Press
from companion.games.wizard.rules.cards import Face
from companion.squares import Square
from companion.storage.calibration import BoxCalibration
from companion.tracking.status import TableStatus

_UNKNOWN_SHOWN_SECONDS = 30.0


class PadTaps:
    """PadTaps remembers the cloud cards tapped in this turn, and the last tag that was not enrolled."""

    def __init__(self) -> None:
        self.faces: dict[str, Collection[Square]] = {}
        """Each tapped face comes with the squares that held a card already. The newest is last."""
        self._unknown, self._unknown_until = b"", -math.inf

    @property
    def last_face(self) -> Face | None:
        return Face.named(next(reversed(self.faces))) if self.faces else None

    def sort(self, status: TableStatus, box: BoxCalibration) -> tuple[list[Press], Sound | None]:
        """Returns a press for each spell card that was tapped, and the sound for any other card."""
        spells, sound = [], None
        for tag in status.taps:
            if tag in box.spell_tags:
                spells.append(Press("spell", status.at, tag=tag))
            elif face := box.tags.get(tag):
                others = {other: taken for other, taken in self.faces.items() if other != face}
                self.faces, sound = {**others, face: _squares_with_cards(status)}, Sound.ACCEPTED
            else:
                self._unknown, self._unknown_until = tag, status.at + _UNKNOWN_SHOWN_SECONDS
                sound = Sound.REFUSED
        return spells, sound

    def notices(self, now: float, box: BoxCalibration) -> list[Notice]:
        is_enrolled = self._unknown in box.tags or self._unknown in box.spell_tags
        return [] if is_enrolled or now >= self._unknown_until else [unknown_tag(self._unknown, None)]


def _squares_with_cards(status: TableStatus) -> set[Square]:
    camera = status.camera
    states = {square: camera.state_of(square) for square in camera.readings} if camera else {}
    return {square for square, state in states.items() if state and state.content == "card"}
