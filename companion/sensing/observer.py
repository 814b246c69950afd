"""Puts the two sensors together: the readers say which card lies where, the camera how it is turned."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from companion.games.wizard.cards import SHAPES, TURNS, Face
from companion.games.wizard.map import Square
from companion.sensing.camera.glance import Subject
from companion.sensing.protocol import REST_SECONDS, Reading, Status
from companion.sensing.wiring import Surface

# How long to wait for a flickering reader, or for a still picture of a new card, before saying so.
PATIENCE_SECONDS = 3.0


TurnReader = Callable[[Mapping[Square, Subject], float], Mapping[Square, str | None]]


class Sighting(NamedTuple):
    """What is on one square. There is no face without a known tag, and no roads until the turn is seen."""

    reading: Reading
    face: Face | None = None
    roads: str | None = None
    shared: tuple[Square, ...] = ()  # every square that reads this tag, if there are several
    sheets: tuple[str, ...] | None = None


class Observation(NamedTuple):
    at_rest: Mapping[Square, Sighting]  # each square as it last settled; one that never has is left out
    changing: Mapping[Square, Sighting]  # what the readers now say of the squares that have changed since
    filmed: bool = True  # a camera is watching
    by_sight: bool = False  # and there are no readers


@dataclass
class _Watch:
    """One square, since its reading last changed."""

    sighting: Sighting
    quiet_from: float
    restless_since: float
    awaits_camera: bool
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
        self,
        surface: Surface,
        tags: Mapping[bytes, str],
        now: float,
        camera: TurnReader | None = None,
        held_from: float = math.inf,
    ) -> Observation:
        """What has begun to change since `held_from` is kept back, as if it had not happened yet."""
        self._watches = {square: self._watch(square, surface, tags, now) for square in surface.readings}
        self._at_rest = {square: seen for square, seen in self._at_rest.items() if square in self._watches}
        self._look(camera, now)
        moving = self._moving_tags(now)
        changing = {}
        for square, watch in self._watches.items():
            reading = watch.sighting.reading
            if watch.restless_since > held_from:
                continue
            if watch.at_rest(now) and reading.uid not in moving:
                shared = surface.sharing(square)
                self._at_rest[square] = Sighting(reading, shared=shared) if shared else watch.sighting
                continue
            changing[square] = watch.sighting
            if not watch.quiet(now) and now - watch.restless_since > PATIENCE_SECONDS:
                self._at_rest[square] = Sighting(Reading(Status.FAULTY))
        return Observation(dict(self._at_rest), changing, filmed=camera is not None)

    def _watch(self, square: Square, surface: Surface, tags: Mapping[bytes, str], now: float) -> _Watch:
        reading, watch = surface.readings[square], self._watches.get(square)
        face = Face.named(tags[reading.uid]) if reading.uid in tags else None
        if watch is None or (watch.sighting.reading, watch.sighting.face) != (reading, face):
            roads = SHAPES[face.shape] if face and len(TURNS[face.shape]) == 1 else None
            restless_since = watch.restless_since if watch and not watch.quiet(now) else now
            awaits_camera = bool(face and not roads)
            watch = _Watch(Sighting(reading, face, roads), now + REST_SECONDS, restless_since, awaits_camera)
        watch.glimpsed = square in surface.glimpsed
        return watch

    def _look(self, camera: TurnReader | None, now: float) -> None:
        cards = {
            square: Subject(face, watch.quiet_from)
            for square, watch in self._watches.items()
            if (face := watch.sighting.face)
        }
        for square, roads in (camera(cards, now) if camera else dict.fromkeys(cards)).items():
            watch = self._watches[square]
            watch.awaits_camera = False
            if roads:  # an unreadable square, say under a hand, keeps the turn that was last seen
                watch.sighting = watch.sighting._replace(roads=roads)

    def _moving_tags(self, now: float) -> set[bytes]:
        """A tag does not come to rest on one square while it is still leaving, or reaching, another."""
        return {
            seen.reading.uid
            for square, watch in self._watches.items()
            if not watch.at_rest(now)
            for seen in (watch.sighting, self._at_rest.get(square))
            if seen and seen.reading.uid
        }
