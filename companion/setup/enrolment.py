"""The cards that still need a tag, however the tags are read."""

from collections import Counter
from collections.abc import Mapping

from companion.games.base.message import Message
from companion.games.wizard.rules.cards import Face
from companion.storage.calibration import Calibration


def tags_of(calibration: Calibration, face: Face) -> set[bytes]:
    return {uid for uid, card in calibration.tags.items() if card == face.name}


def known_as(calibration: Calibration, uid: bytes) -> Message | None:
    """Why a tag cannot be enrolled again."""
    if uid in calibration.spell_tags:
        return Message("setup.duplicate-spell")
    card = calibration.tags.get(uid)
    return Message("setup.duplicate", card=Face.named(card).in_words()) if card else None


class Enrolment:
    def __init__(self, calibration: Calibration, deck: Counter[Face], replacing: Face | None = None) -> None:
        """Nobody can say which of several like cards was lost, so `replacing` calls the roll of them all.

        The tags that have not turned up are dropped at the end, and not before.
        """
        self._calibration = calibration
        self._before = calibration.tags
        self._uncalled = tags_of(calibration, replacing) if replacing else set()
        enrolled = Counter(map(Face.named, calibration.tags.values()))
        self.wanted = [replacing] * deck[replacing] if replacing else list((deck - enrolled).elements())
        self._total = len(self.wanted)

    @property
    def outcome(self) -> Message | None:
        return None if self.wanted else Message("setup.enrolled", count=self._total)

    def objection(self, uid: bytes) -> Message | None:
        return None if uid in self._uncalled else known_as(self._calibration, uid)

    def record(self, cards: Mapping[bytes, Face]) -> None:
        wanted, uncalled = self.wanted.copy(), self._uncalled - cards.keys()
        for face in cards.values():
            wanted.remove(face)
        self._calibration.change_tags(
            {uid: face.name for uid, face in cards.items()}, () if wanted else uncalled
        )
        self.wanted, self._uncalled = wanted, uncalled

    def take_back(self, uid: bytes) -> None:
        face = Face.named(self._calibration.tags[uid])
        if uid in self._before:
            self._uncalled.add(uid)
        else:
            self._calibration.change_tags({}, [uid])
        self.wanted.insert(0, face)

    def put_off(self, face: Face) -> None:
        self.wanted.sort(key=lambda wanted: wanted == face)
