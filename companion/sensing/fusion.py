"""One picture of the table from the readers and the camera, so that either stands in for the other."""

from companion.devices.protocol import TagStatus
from companion.sensing.observer import Observation, Sighting
from companion.squares import Square

NOTHING = Observation({}, {})


class Fusion:
    def __init__(self) -> None:
        self._told: dict[Square, Sighting] = {}
        self._restless_since: dict[Square, float] = {}

    def fused(self, readers: Observation, sight: Observation, now: float, held_from: float) -> Observation:
        """What has begun to change since `held_from` is kept back, as if it had not happened yet."""
        told, changing = {}, {}
        restless = {**sight.changing, **readers.changing}
        for square in {**readers.at_rest, **sight.at_rest, **restless}:
            before = self._told.get(square)
            seen = before if square in readers.changing else _best(square, readers, sight) or before
            if square not in restless and seen == before:
                self._restless_since.pop(square, None)
            elif self._restless_since.setdefault(square, now) > held_from:
                seen = before
            elif square in restless:
                changing[square] = restless[square]
            if seen:
                told[square] = seen
        self._told = told
        return Observation(told, changing)


def _best(square: Square, readers: Observation, sight: Observation) -> Sighting | None:
    """A reader that names a card is believed. One that reads nothing may be deaf, or the tag torn."""
    read, seen = readers.at_rest.get(square), sight.at_rest.get(square)
    if read and (read.face or read.reading.status is TagStatus.COLLISION):
        return read
    if square in sight.changing:
        return None
    return seen if seen and (seen.sure or read is None) else read
