"""This module keeps count of the cards that still need a tag, however the tags are read."""

from collections import Counter
from collections.abc import Mapping

from companion.devices.protocol import is_random
from companion.games.base.message import Message
from companion.games.wizard.rules.cards import Face
from companion.storage.calibration import BoxCalibration


def tags_of(box: BoxCalibration, face: Face) -> set[bytes]:
    return {uid for uid, card in box.tags.items() if card == face.name}


def objection_to(box: BoxCalibration, uid: bytes) -> Message | None:
    """Returns why a tag cannot be enrolled, if it cannot."""
    if is_random(uid):
        return Message("setup.random-tag")
    if uid in box.spell_tags:
        return Message("setup.duplicate-spell")
    card = box.tags.get(uid)
    return Message("setup.duplicate", card=Face.named(card).in_words()) if card else None


class Enrolment:
    """An Enrolment lists the cards that are wanted, and stores each tag as it is given."""

    def __init__(self, box: BoxCalibration, deck: Counter[Face], replacing: Face | None = None) -> None:
        """Lists the cards with no tag, or every copy of `replacing`, since nobody can say which was lost.

        The tags that have not turned up are dropped at the end, and not before.
        """
        self.box = box
        self._before = box.tags
        self._not_yet_shown = tags_of(box, replacing) if replacing else set()
        enrolled = Counter(map(Face.named, box.tags.values()))
        self.wanted = [replacing] * deck[replacing] if replacing else list((deck - enrolled).elements())
        self._total = len(self.wanted)

    @property
    def outcome(self) -> Message | None:
        return None if self.wanted else Message("setup.enrolled", count=self._total)

    def objection(self, uid: bytes) -> Message | None:
        return None if uid in self._not_yet_shown else objection_to(self.box, uid)

    def record(self, cards: Mapping[bytes, Face]) -> None:
        wanted, not_yet_shown = self.wanted.copy(), self._not_yet_shown - cards.keys()
        for face in cards.values():
            wanted.remove(face)
        self.box.change_tags({uid: face.name for uid, face in cards.items()}, () if wanted else not_yet_shown)
        self.wanted, self._not_yet_shown = wanted, not_yet_shown

    def take_back(self, uid: bytes) -> None:
        face = Face.named(self.box.tags[uid])
        if uid in self._before:
            self._not_yet_shown.add(uid)
        else:
            self.box.change_tags({}, [uid])
        self.wanted.insert(0, face)

    def put_off(self, face: Face) -> None:
        self.wanted.sort(key=lambda wanted: wanted == face)
