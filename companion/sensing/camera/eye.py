"""The camera's view of the board: each square is read when it comes to rest, and again if it changes."""

import threading
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from companion.devices.cameras import IDLE_SECONDS, Camera, CameraFrame
from companion.games.base.message import Message
from companion.games.wizard.rules.cards import Face
from companion.games.wizard.rules.edition import Edition
from companion.sensing.camera.art import board_reader
from companion.sensing.camera.glance import Glance, Subject
from companion.squares import Square, column_and_row
from companion.storage.calibration import Calibration
from vision.board import BoardReader, Reading
from vision.grid import Grid
from vision.locators import CornerLocator, MarkerLocator
from vision.motion import MotionDetector
from vision.pictures import Picture

LOST_SECONDS = 3.0
BUSY_SECONDS = 1.5
# Focus and glare can mend without anything moving, so what is unsure is read again, a square at a time.
RETRY_SECONDS = 0.5
# An arm that pauses looks still too, and is the dearest thing to read.
STILL_SECONDS = 0.15


class Read(NamedTuple):
    reading: Reading
    still_since: float
    at: float


class Sight(NamedTuple):
    """All that the eye knows at one moment. It is never changed, so any thread may use it."""

    edition: Edition
    frame: CameraFrame
    grid: Grid | None
    reads: Mapping[Square, Read]  # of the squares that are still
    markers: int | None  # how many were last seen; None if the board is known by its corners

    def patch(self, square: Square) -> Picture | None:
        """None unless the square is still."""
        return (
            self.grid.patch(self.frame.picture, *column_and_row(square))
            if self.grid and square in self.reads
            else None
        )


class Eye:
    LAG_SECONDS = IDLE_SECONDS + 0.1  # the longest that it takes to notice a hand

    def __init__(self, camera: Camera | None, calibration: Calibration) -> None:
        """With no camera, it sees only the photos that it is shown."""
        self.camera, self._calibration = camera, calibration
        self.sight: Sight | None = None
        self._lock = threading.Lock()
        self._reader: BoardReader | None = None
        self._reader_for = object()
        self._finder: MarkerLocator | CornerLocator = MarkerLocator(0, 0)
        self._watch, self._watching = MotionDetector(self._finder), object()
        self._refined: dict[Grid, Grid] = {}  # for the watch's grid, one that fits the cards better
        self._photo: CameraFrame | None = None
        self._confirmed: dict[tuple[Square, Face], Read] = {}
        self._busy_until = self._retry_at = 0.0
        self._awaited_until: dict[Square, float] = {}
        self._first_look: float | None = None

    def look(self, edition: Edition, now: float) -> None:
        self._first_look = now if self._first_look is None else self._first_look
        live = self.camera.latest(busy=now < self._busy_until) if self.camera else None
        with self._lock:
            if frame := max(filter(None, (live, self._photo)), key=lambda it: it.taken_at, default=None):
                self._see(edition, frame)

    def show(self, edition: Edition, photo: Picture, now: float) -> None:
        with self._lock:
            self._photo = CameraFrame(photo, now)
            self._see(edition, self._photo)

    def look_again(self) -> None:
        """Brings the sight up to date with corners that have just been changed."""
        with self._lock:
            if self.sight:
                self._see(self.sight.edition, self.sight.frame)

    def lost(self, now: float) -> bool:
        """Whether a camera that should be sending frames is not, and no photo stands in for them."""
        sight = self.sight
        if self.camera is None or (sight and sight.frame is self._photo):
            return False
        last = sight.frame.taken_at if sight else self._first_look
        return last is not None and now - last > LOST_SECONDS

    def filming(self, now: float) -> bool:
        return (
            self.camera is not None
            and not self.lost(now)
            and not (self.sight and self.sight.frame is self._photo)
        )

    def problem(self, now: float) -> Message | None:
        """For the table screen."""
        if self.lost(now):
            return Message("notice.camera-lost")
        return Message("notice.camera-no-board") if self.sight and self.sight.grid is None else None

    def glance(self, square: Square) -> Glance | None:
        read = self.sight.reads.get(square) if self.sight else None
        return _glance(read) if read else None

    def glances(self) -> dict[Square, Glance]:
        reads = self.sight.reads if self.sight else {}
        return {square: _glance(read) for square, read in reads.items()}

    def confirm(self, cards: Mapping[Square, Subject], now: float) -> dict[Square, Glance]:
        """Each card that has been seen since it came to rest, read as the face that it is said to be."""
        sight, reader, found = self.sight, self._reader, {}
        for square, (face, still_from) in cards.items():
            read = sight.reads.get(square) if sight else None
            # Frames can be late, so even the newest may be older than the move.
            if not (sight and sight.grid and reader and read) or sight.frame.taken_at < still_from:
                self._busy_until = max(self._busy_until, min(now, still_from) + BUSY_SECONDS)
                self._awaited_until[square] = still_from + BUSY_SECONDS
                continue
            if _glance(read).face != face and not read.reading.empty:
                known = self._confirmed.get((square, face))
                if known is None or known.at < read.at:
                    named = {column_and_row(square): face.name}
                    [reading] = reader.read(sight.frame.picture, sight.grid, named).squares.values()
                    known = self._confirmed[square, face] = read._replace(reading=reading)
                read = known
            found[square] = _glance(read)._replace(empty=False)
        return found

    def _see(self, edition: Edition, frame: CameraFrame) -> None:
        before = self.sight
        started_afresh = self._prepare(edition)
        if before and frame is before.frame and not started_afresh:
            return
        (self._watch.see_photo if frame is self._photo else self._watch.see)(*frame)
        old = {} if started_afresh or before is None else before.reads
        still = {
            square: since
            for square in edition.map.kinds
            if (since := self._watch.still_since.get(column_and_row(square))) is not None
            and self._is_due(square, since, frame)
        }
        reads = {square: read for square, read in old.items() if still.get(square) == read.still_since}
        if self._watch.grid and len(reads) < len(edition.map.kinds):
            self._busy_until = frame.taken_at + BUSY_SECONDS
        due = [*(still.keys() - reads.keys()), *self._due_again(reads, frame.taken_at)]
        for square, reading in zip(due, self._read(frame.picture, due), strict=True):
            reads[square] = Read(reading, still[square], frame.taken_at)
        markers = self._finder.seen if isinstance(self._finder, MarkerLocator) else None
        self.sight = Sight(edition, frame, self._grid, reads, markers)

    @property
    def _grid(self) -> Grid | None:
        return self._watch.grid and self._refined.get(self._watch.grid, self._watch.grid)

    def _is_due(self, square: Square, still_since: float, frame: CameraFrame) -> bool:
        """At once where the readers have a new card, and otherwise when it has been still for a moment."""
        awaited = frame.taken_at < self._awaited_until.get(square, 0)
        return frame is self._photo or awaited or frame.taken_at - still_since >= STILL_SECONDS

    def _prepare(self, edition: Edition) -> bool:
        """Returns whether what was read so far is out of date."""
        size, corners = edition.map.size, self._calibration.corners
        if moved := (watching := (size, corners)) != self._watching:
            self._finder = (
                CornerLocator(*size, corners.points, corners.bend) if corners else MarkerLocator(*size)
            )
            self._watch, self._watching = MotionDetector(self._finder), watching
        if retaught := (wanted := (edition, self._calibration.taught)) != self._reader_for:
            self._reader, self._reader_for, self._confirmed = board_reader(*wanted), wanted, {}
        return moved or retaught

    def _due_again(self, reads: Mapping[Square, Read], now: float) -> list[Square]:
        unsure = [
            square for square, read in reads.items() if not read.reading.sure or read.reading.sheets is None
        ]
        if not unsure or now < self._retry_at:
            return []
        self._retry_at = now + RETRY_SECONDS
        return [min(unsure, key=lambda square: reads[square].at)]

    def _read(self, picture: Picture, squares: Sequence[Square]) -> list[Reading]:
        if not (squares and self._reader and self._grid and self._watch.grid):
            return [Reading()] * len(squares)
        # Only a look at most of the board says enough about dragged corners.
        rough = isinstance(self._finder, CornerLocator) and 2 * len(squares) > len(self._grid.places)
        grid, found = self._reader.read(
            picture, self._grid, dict.fromkeys(map(column_and_row, squares)), rough
        )
        self._refined = {self._watch.grid: grid}
        return list(found.values())


def _glance(read: Read) -> Glance:
    reading = read.reading
    face = Face.named(reading.face) if reading.face and reading.rotation is not None else None
    return Glance(read.still_since, reading.empty, face, reading.rotation, reading.sheets)
