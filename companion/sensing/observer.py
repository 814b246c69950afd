"""Puts the two sensors together: the readers say which card lies where, the camera how it is turned."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple, Protocol

from companion.games.wizard.cards import SHAPES, TURNS, Face, turned
from companion.games.wizard.map import Square, column_and_row
from companion.sensing.protocol import Reading, Status
from vision import turns
from vision.grid import Grid
from vision.motion import moved
from vision.pictures import Picture, grey

# A reader must be quiet for this long, so that a card slid across squares counts only where it rests.
SETTLE_SECONDS = 0.25
# How long to wait for a flickering reader, or for a still picture of a new card, before saying so.
PATIENCE_SECONDS = 3.0


class CameraFrame(NamedTuple):
    picture: Picture
    taken_at: float  # by `time.monotonic`


class Camera(Protocol):
    def latest(self) -> CameraFrame | None: ...


class Sighting(NamedTuple):
    """What is on one square. There is no face without a known tag, and no roads until the turn is seen."""

    reading: Reading
    face: Face | None = None
    roads: str | None = None


class Observation(NamedTuple):
    at_rest: Mapping[Square, Sighting]  # each square as it last settled; one that never has is left out
    changing: Mapping[Square, Sighting]  # what the readers now say of the squares that have changed since


@dataclass
class _Watch:
    """One square, since its reading last changed."""

    sighting: Sighting
    quiet_from: float
    restless_since: float
    last_seen: Picture | None = None
    last_read: Picture | None = None

    def at_rest(self, now: float) -> bool:
        awaits_camera = self.sighting.face and not self.sighting.roads and self.last_read is None
        return now >= self.quiet_from + (PATIENCE_SECONDS if awaits_camera else 0)


class Observer:
    def __init__(
        self, deck: Mapping[bytes, Face], camera: Camera, grid: Grid, picture_of: Callable[[Face], Picture]
    ) -> None:
        self._deck, self._camera, self._grid = deck, camera, grid
        self._template = cache(
            lambda face: turns.Face(grey(picture_of(face)), period=90 * len(TURNS[face.shape]))
        )
        self._last_frame_at = 0.0
        self._watches: dict[Square, _Watch] = {}
        self._at_rest: dict[Square, Sighting] = {}

    def observe(self, readings: Mapping[Square, Reading], now: float) -> Observation:
        self._watches = {square: self._watch(square, reading, now) for square, reading in readings.items()}
        self._look()
        changing = {}
        for square, watch in self._watches.items():
            if watch.at_rest(now):
                self._at_rest[square] = watch.sighting
                continue
            changing[square] = watch.sighting
            if now < watch.quiet_from and now - watch.restless_since > PATIENCE_SECONDS:
                self._at_rest[square] = Sighting(Reading(Status.FAULTY))
        return Observation(dict(self._at_rest), changing)

    def _watch(self, square: Square, reading: Reading, now: float) -> _Watch:
        watch = self._watches.get(square)
        if watch and watch.sighting.reading == reading:
            return watch
        face = self._deck.get(reading.uid)
        roads = SHAPES[face.shape] if face and len(TURNS[face.shape]) == 1 else None
        restless_since = watch.restless_since if watch and now < watch.quiet_from else now
        return _Watch(Sighting(reading, face, roads), now + SETTLE_SECONDS, restless_since)

    def _look(self) -> None:
        cards = [
            (square, watch, face) for square, watch in self._watches.items() if (face := watch.sighting.face)
        ]
        frame = self._camera.latest() if cards else None
        if frame is None or frame.taken_at == self._last_frame_at:
            return
        self._last_frame_at = frame.taken_at
        picture = grey(frame.picture)
        for square, watch, face in cards:
            if frame.taken_at < watch.quiet_from:  # cameras queue frames, so the latest can predate the move
                continue
            seen = self._grid.square(picture, *column_and_row(square))
            still = watch.last_seen is not None and not moved(watch.last_seen, seen)
            watch.last_seen = seen
            if still and (watch.last_read is None or moved(watch.last_read, seen)):
                watch.last_read = seen
                # An unreadable square, say under a hand, keeps the turn that was last seen.
                if (degrees := self._template(face).turn_in(seen)) is not None:
                    watch.sighting = watch.sighting._replace(roads=turned(SHAPES[face.shape], degrees))
