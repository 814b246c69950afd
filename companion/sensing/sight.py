"""Observes a table that has a camera and no readers."""

import math
from collections.abc import Iterable, Mapping

from companion.games.wizard.map import Square
from companion.sensing.camera.glance import Glance
from companion.sensing.observer import PATIENCE_SECONDS, Observation, Sighting
from companion.sensing.protocol import REST_SECONDS, Reading, Status

_UNSEEN = Sighting(Reading(Status.FAULTY))


class SightObserver:
    def __init__(self) -> None:
        self._at_rest: dict[Square, Sighting] = {}
        self._rested_since: dict[Square, float] = {}
        self._restless_since: dict[Square, float] = {}

    def observe(
        self,
        spaces: Iterable[Square],
        glances: Mapping[Square, Glance],
        now: float,
        held_from: float = math.inf,
    ) -> Observation:
        changing = {}
        for square in spaces:
            glance = glances.get(square)
            rested = glance and glance.sure and now - glance.still_since >= REST_SECONDS
            if glance and rested and glance.still_since == self._rested_since.get(square):
                self._at_rest[square] = self._sighting(square, glance)  # a second look may have seen more
                continue
            since = self._restless_since.setdefault(square, now)
            if since > held_from:
                continue
            if glance and rested:
                self._at_rest[square], self._rested_since[square] = (
                    self._sighting(square, glance),
                    glance.still_since,
                )
                del self._restless_since[square]
            elif now - since > PATIENCE_SECONDS:
                self._at_rest[square] = _UNSEEN
            else:
                changing[square] = _UNSEEN
        return Observation(dict(self._at_rest), changing, by_sight=True)

    def _sighting(self, square: Square, glance: Glance) -> Sighting:
        if glance.empty:
            return Sighting(Reading(Status.EMPTY))
        if glance.face is None:  # under an opaque sheet lies what lay there before
            before = self._at_rest.get(square, _UNSEEN)
            return (before if before.face else Sighting(Reading(Status.TAG)))._replace(sheets=glance.sheets)
        # Like cards cannot be told apart, so a face stands in for a tag.
        return Sighting(
            Reading(Status.TAG, glance.face.name.encode()), glance.face, glance.roads, sheets=glance.sheets
        )
