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

# The readers must be quiet for this long, so that a card slid across squares counts only where it rests.
SETTLE_SECONDS = 0.25
# How long to wait for a still, fresh picture of a new card before saying that the camera is unsure.
CAMERA_PATIENCE_SECONDS = 3.0


class CameraFrame(NamedTuple):
    picture: Picture
    taken_at: float  # by `time.monotonic`


class Camera(Protocol):
    def latest(self) -> CameraFrame | None: ...


class Sighting(NamedTuple):
    """One square that is not empty. None is "unknown": a foreign tag, or a turn that has not been seen."""

    reading: Reading
    face: Face | None = None
    roads: str | None = None


class Observation(NamedTuple):
    sightings: Mapping[Square, Sighting]
    settled: bool


@dataclass
class _Watch:
    """What the camera has made of one card since it arrived on its square."""

    uid: bytes
    face: Face
    roads: str | None
    last_seen: Picture | None = None
    last_read: Picture | None = None


class Observer:
    def __init__(
        self, deck: Mapping[bytes, Face], camera: Camera, grid: Grid, picture_of: Callable[[Face], Picture]
    ) -> None:
        self._deck, self._camera, self._grid = deck, camera, grid
        self._template = cache(
            lambda face: turns.Face(grey(picture_of(face)), period=90 * len(TURNS[face.shape]))
        )
        self._readings: Mapping[Square, Reading] | None = None
        self._quiet_from = 0.0
        self._last_frame_at = 0.0
        self._watches: dict[Square, _Watch] = {}

    def observe(self, readings: Mapping[Square, Reading], now: float) -> Observation:
        if readings != self._readings:
            self._readings, self._quiet_from = readings, now + SETTLE_SECONDS
        settled = now >= self._quiet_from
        if settled:
            self._watches = {
                square: self._watch(square, reading.uid)
                for square, reading in readings.items()
                if reading.uid in self._deck
            }
            self._look()
            unread = any(watch.roads is None and watch.last_read is None for watch in self._watches.values())
            settled = not unread or now >= self._quiet_from + CAMERA_PATIENCE_SECONDS
        occupied = {
            square: reading for square, reading in readings.items() if reading.status is not Status.EMPTY
        }
        return Observation({square: self._sighting(square, it) for square, it in occupied.items()}, settled)

    def _watch(self, square: Square, uid: bytes) -> _Watch:
        if (watch := self._watches.get(square)) and watch.uid == uid:
            return watch
        face = self._deck[uid]
        return _Watch(uid, face, roads=SHAPES[face.shape] if len(TURNS[face.shape]) == 1 else None)

    def _look(self) -> None:
        frame = self._camera.latest() if self._watches else None
        # Cameras queue frames, so the latest one can be older than the move.
        if frame is None or frame.taken_at < self._quiet_from or frame.taken_at == self._last_frame_at:
            return
        self._last_frame_at = frame.taken_at
        picture = grey(frame.picture)
        for square, watch in self._watches.items():
            seen = self._grid.square(picture, *column_and_row(square))
            still = watch.last_seen is not None and not moved(watch.last_seen, seen)
            watch.last_seen = seen
            if still and (watch.last_read is None or moved(watch.last_read, seen)):
                watch.last_read = seen
                # An unreadable square, say under a hand, keeps the turn that was last seen.
                if (degrees := self._template(watch.face).turn_in(seen)) is not None:
                    watch.roads = turned(SHAPES[watch.face.shape], degrees)

    def _sighting(self, square: Square, reading: Reading) -> Sighting:
        watch = self._watches.get(square)
        return Sighting(
            reading, self._deck.get(reading.uid), watch.roads if watch and watch.uid == reading.uid else None
        )
