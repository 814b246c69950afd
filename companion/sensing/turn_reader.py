"""Reads from the camera's frames how the cards that the readers named are turned."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple, Protocol

from companion.games.message import Message
from companion.games.wizard.cards import SHAPES, TURNS, Face, turned
from companion.games.wizard.map import Square, column_and_row
from companion.sensing.camera import Subject
from vision import turns
from vision.grid import Grid
from vision.motion import moved
from vision.pictures import Picture, grey

STALE_SECONDS = 3.0
LOCATE_SECONDS = 1.0
DARKEST = 20  # the mean grey level


class CameraFrame(NamedTuple):
    picture: Picture
    taken_at: float  # by `time.monotonic`


class Camera(Protocol):
    def latest(self) -> CameraFrame | None: ...


@dataclass
class _Gaze:
    subject: Subject
    last_seen: Picture | None = None
    last_read: Picture | None = None


class TurnReader:
    def __init__(
        self,
        camera: Camera,
        locate: Callable[[Picture, int, int], Grid | None],
        picture_of: Callable[[Face], Picture],
    ) -> None:
        """`locate` finds a grid of so many columns and rows in a picture."""
        self._camera, self._locate = camera, locate
        self._template = cache(
            lambda face: turns.Face(grey(picture_of(face)), period=90 * len(TURNS[face.shape]))
        )
        self._grids: dict[tuple[int, int], Grid] = {}
        self._locate_at = self._last_frame_at = 0.0
        self._gazes: dict[Square, _Gaze] = {}

    def read_turns(self, size: tuple[int, int], cards: Mapping[Square, Subject]) -> dict[Square, str | None]:
        frame = self._camera.latest() if cards else None
        if frame is None or frame.taken_at == self._last_frame_at:
            return {}
        self._last_frame_at = frame.taken_at
        picture = grey(frame.picture)
        if (grid := self._grid(picture, size, frame.taken_at)) is None:
            return {}
        self._gazes = {square: self._gaze(square, subject) for square, subject in cards.items()}
        found = {}
        for square, gaze in self._gazes.items():
            if frame.taken_at < gaze.subject.still_from:  # cameras queue frames, so this can predate the move
                continue
            seen = grid.square(picture, *column_and_row(square))
            still = gaze.last_seen is not None and not moved(gaze.last_seen, seen)
            gaze.last_seen = seen
            if still and (gaze.last_read is None or moved(gaze.last_read, seen)):
                gaze.last_read = seen
                found[square] = self._roads(gaze.subject.face, seen)
        return found

    def trouble(self, size: tuple[int, int], now: float) -> Message | None:
        frame = self._camera.latest()
        if frame is None or now - frame.taken_at > STALE_SECONDS:
            return Message("camera.no-frames")
        picture = grey(frame.picture)
        if picture.mean() < DARKEST:
            return Message("camera.dark")
        return None if self._locate(picture, *size) else Message("camera.no-markers")

    def _grid(self, picture: Picture, size: tuple[int, int], now: float) -> Grid | None:
        """Where the board was last found, since hands hide its markers now and then."""
        if now >= self._locate_at:
            self._locate_at = now + LOCATE_SECONDS
            if grid := self._locate(picture, *size):
                self._grids = {size: grid}
        return self._grids.get(size)

    def _gaze(self, square: Square, subject: Subject) -> _Gaze:
        gaze = self._gazes.get(square)
        return gaze if gaze and gaze.subject == subject else _Gaze(subject)

    def _roads(self, face: Face, seen: Picture) -> str | None:
        degrees = self._template(face).turn_in(seen)
        return None if degrees is None else turned(SHAPES[face.shape], degrees)
