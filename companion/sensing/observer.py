"""Observes by the readers, which say what lies where. A camera adds how it is turned, and its sheets."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from companion.devices.protocol import REST_SECONDS, TagReading, TagStatus
from companion.games.wizard.rules.cards import Face
from companion.sensing.camera.glance import Glance, Subject
from companion.sensing.wiring import Surface
from companion.squares import Square

# How long to wait for a flickering reader, or for a still picture of a new card, before saying so.
PATIENCE_SECONDS = 3.0


Confirm = Callable[[Mapping[Square, Subject], float], Mapping[Square, Glance]]


class Sighting(NamedTuple):
    """What is on one square. None stands for unknown: an opaque sheet, say, hides the face and the roads."""

    reading: TagReading
    face: Face | None = None
    roads: str | None = None
    shared: tuple[Square, ...] = ()  # every square that reads this tag, if there are several
    sheets: tuple[str, ...] | None = None

    @property
    def empty(self) -> bool:
        return self.reading.status is TagStatus.EMPTY

    @property
    def sure(self) -> bool:
        return self.empty or self.face is not None or bool(self.sheets)


class Observation(NamedTuple):
    at_rest: Mapping[Square, Sighting]  # each square as it last settled; one that never has is left out
    changing: Mapping[Square, Sighting]  # what is now said of the squares that have changed since


@dataclass
class _Watch:
    """One square, since its reading last changed."""

    sighting: Sighting
    quiet_from: float
    restless_since: float
    awaits_camera: bool
    filmed_at: float  # when the camera last made the card out
    glimpsed: bool = False

    def quiet(self, now: float) -> bool:
        """So that a card slid across squares counts only where it rests."""
        return now >= self.quiet_from and not self.glimpsed

    def at_rest(self, now: float) -> bool:
        return self.quiet(now - PATIENCE_SECONDS if self.awaits_camera else now)


class Observer:
    def __init__(self) -> None:
        self._watches: dict[Square, _Watch] = {}
        self._at_rest: dict[Square, Sighting] = {}

    def observe(
        self, surface: Surface, tags: Mapping[bytes, str], now: float, camera: Confirm | None = None
    ) -> Observation:
        self._watches = {square: self._watch(square, surface, tags, now) for square in surface.readings}
        self._at_rest = {square: seen for square, seen in self._at_rest.items() if square in self._watches}
        self._look(camera, now)
        moving = self._moving_tags(now)
        changing = {}
        for square, watch in self._watches.items():
            reading = watch.sighting.reading
            if watch.at_rest(now) and reading.uid not in moving:
                shared = surface.sharing(square)
                self._at_rest[square] = Sighting(reading, shared=shared) if shared else watch.sighting
                continue
            changing[square] = watch.sighting
            if not watch.quiet(now) and now - watch.restless_since > PATIENCE_SECONDS:
                self._at_rest[square] = Sighting(TagReading(TagStatus.FAULTY))
        return Observation(dict(self._at_rest), changing)

    def _watch(self, square: Square, surface: Surface, tags: Mapping[bytes, str], now: float) -> _Watch:
        reading, watch = surface.readings[square], self._watches.get(square)
        face = Face.named(tags[reading.uid]) if reading.uid in tags else None
        if watch is None or (watch.sighting.reading, watch.sighting.face) != (reading, face):
            restless_since = watch.restless_since if watch and not watch.quiet(now) else now
            watch = _Watch(Sighting(reading, face), now + REST_SECONDS, restless_since, bool(face), now)
        watch.glimpsed = square in surface.glimpsed
        return watch

    def _look(self, camera: Confirm | None, now: float) -> None:
        cards = {
            square: Subject(face, watch.quiet_from)
            for square, watch in self._watches.items()
            if (face := watch.sighting.face)
        }
        glances = camera(cards, now) if camera else {}
        for square in cards:
            watch, glance = self._watches[square], glances.get(square)
            if glance and glance.sure:
                watch.sighting = watch.sighting._replace(roads=glance.roads, sheets=glance.sheets)
                watch.awaits_camera, watch.filmed_at = False, now
            elif camera is None or now - watch.filmed_at > PATIENCE_SECONDS + REST_SECONDS:
                # A hand passing over changes nothing, but in time anything may have happened under it.
                watch.sighting = watch.sighting._replace(roads=None, sheets=None)
                watch.awaits_camera = False

    def _moving_tags(self, now: float) -> set[bytes]:
        """A tag does not come to rest on one square while it is still leaving, or reaching, another."""
        return {
            seen.reading.uid
            for square, watch in self._watches.items()
            if not watch.at_rest(now)
            for seen in (watch.sighting, self._at_rest.get(square))
            if seen and seen.reading.uid
        }
