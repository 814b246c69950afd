"""Observes by the camera alone."""

from collections.abc import Iterable, Mapping

from companion.devices.protocol import REST_SECONDS, TagReading, TagStatus
from companion.sensing.camera.glance import Glance
from companion.sensing.observer import PATIENCE_SECONDS, Observation, Sighting
from companion.squares import Square

_UNSEEN = Sighting(TagReading(TagStatus.FAULTY))
_EMPTY = Sighting(TagReading(TagStatus.EMPTY))


class SightObserver:
    def __init__(self) -> None:
        self._at_rest: dict[Square, Sighting] = {}
        self._restless_since: dict[Square, float] = {}

    def observe(self, spaces: Iterable[Square], glances: Mapping[Square, Glance], now: float) -> Observation:
        changing = {}
        for square in spaces:
            glance = glances.get(square)
            if glance and glance.sure and now - glance.still_since >= REST_SECONDS:
                card = Sighting(TagReading(TagStatus.TAG), glance.face, glance.roads, sheets=glance.sheets)
                self._at_rest[square] = _EMPTY if glance.empty else card
                self._restless_since.pop(square, None)
            elif now - self._restless_since.setdefault(square, now) > PATIENCE_SECONDS:
                self._at_rest[square] = _UNSEEN
            else:
                changing[square] = _UNSEEN
        return Observation(dict(self._at_rest), changing)
