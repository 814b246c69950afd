"""This module follows the board through frames: a square is read when it comes to rest, and if it changes."""

from collections.abc import Mapping, Sequence

from companion.devices.cameras import CameraFrame
from companion.squares import Square, column_and_row
from companion.storage.calibration import Calibration
from companion.tracking.camera_state import BoardModel, CameraState, Hints
from vision.board import BoardReader, Reading
from vision.grid import Grid
from vision.locators import CornerLocator, MarkerLocator
from vision.motion import MotionDetector

# After a movement, frames are wanted at the full rate for this long.
BUSY_SECONDS = 1.5
# Focus and glare can mend without anything moving, so what is unsure is read again, a square at a time.
RETRY_SECONDS = 0.5
# An arm that pauses looks still too, and is the dearest thing to read.
STILL_SECONDS = 0.15


class CameraTracker:
    """A CameraTracker reads a series of frames, or with `photos`, single pictures of a table at rest."""

    def __init__(self, calibration: Calibration, photos: bool = False) -> None:
        self.busy_until = 0.0
        self._calibration, self._photos = calibration, photos
        self._locator: MarkerLocator | CornerLocator = MarkerLocator(0, 0)
        self._motion, self._motion_for = MotionDetector(self._locator), object()
        self._reader: BoardReader | None = None
        self._reader_for = object()
        self._refined: dict[Grid, Grid] = {}  # for the motion detector's grid, one that fits the cards better
        self._frame: CameraFrame | None = None
        self._still_since: dict[Square, float] = {}
        self._readings: dict[Square, Reading] = {}  # with no face named
        self._named: dict[
            Square, dict[str, Reading]
        ] = {}  # the same pixels, read as each face that was hinted
        self._read_at: dict[Square, float] = {}
        self._retry_at = 0.0

    def update(self, frame: CameraFrame, model: BoardModel, hints: Hints) -> CameraState:
        """Returns what a frame shows. Giving the same frame again costs next to nothing."""
        if self._prepare(model) or frame is not self._frame:
            self._see(frame, model, hints)
        arrivals = (rests_at + BUSY_SECONDS for _, rests_at in hints.tags.values())
        self.busy_until = max([self.busy_until, *arrivals])
        readings = {at: self._best_reading(frame, at, hints.faces_for(at)) for at in self._readings}
        markers = self._locator.seen if isinstance(self._locator, MarkerLocator) else None
        return CameraState(model, frame, self._grid, readings, self._still_since, markers, self._photos)

    @property
    def _grid(self) -> Grid | None:
        return self._motion.grid and self._refined.get(self._motion.grid, self._motion.grid)

    def _prepare(self, model: BoardModel) -> bool:
        """Starts afresh if the board, its corners or the taught pictures have changed, and says if it did."""
        corners, taught = self._calibration.corners, self._calibration.taught
        if moved := (model.size, corners) != self._motion_for:
            size = model.size
            self._locator = CornerLocator(*size, *corners) if corners else MarkerLocator(*size)
            self._motion, self._motion_for = MotionDetector(self._locator), (size, corners)
        if retaught := (model, taught) != self._reader_for:
            self._reader, self._reader_for = model.reader(taught), (model, taught)
        if moved or retaught:
            self._still_since = {}
        return moved or retaught

    def _see(self, frame: CameraFrame, model: BoardModel, hints: Hints) -> None:
        self._frame, now = frame, frame.taken_at
        (self._motion.see_photo if self._photos else self._motion.see)(*frame)
        still = {
            square: since
            for square in model.squares
            if (since := self._motion.still_since.get(column_and_row(square))) is not None
            and (self._photos or now - since >= STILL_SECONDS or _has_just_arrived(square, hints, now))
        }
        kept = {at: self._readings[at] for at, since in self._still_since.items() if still.get(at) == since}
        if self._motion.grid and len(kept) < len(model.squares):
            self.busy_until = now + BUSY_SECONDS
        due = [*(square for square in still if square not in kept), *self._due_again(kept, now)]
        self._readings, self._still_since = kept | self._read(frame, due), still
        for square in due:
            self._named[square], self._read_at[square] = {}, now

    def _due_again(self, readings: Mapping[Square, Reading], now: float) -> list[Square]:
        unsure = [square for square, it in readings.items() if not it.sure or it.sheets is None]
        if not unsure or now < self._retry_at:
            return []
        self._retry_at = now + RETRY_SECONDS
        return [min(unsure, key=self._read_at.__getitem__)]

    def _read(self, frame: CameraFrame, squares: Sequence[Square]) -> dict[Square, Reading]:
        if not (squares and self._reader and self._grid and self._motion.grid):
            return {}
        # Only a look at most of the board says enough about dragged corners.
        rough = isinstance(self._locator, CornerLocator) and 2 * len(squares) > len(self._grid.places)
        places = dict.fromkeys(map(column_and_row, squares))
        grid, found = self._reader.read(frame.picture, self._grid, places, rough)
        self._refined = {self._motion.grid: grid}
        return dict(zip(squares, found.values(), strict=True))

    def _best_reading(self, frame: CameraFrame, square: Square, faces: Sequence[str]) -> Reading:
        """Returns the square read as the first of these faces that fits, or as the camera alone sees it."""
        alone, named = self._readings[square], self._named[square]
        if alone.empty or not (self._reader and self._grid):
            return alone
        for face in faces:
            if alone.face == face and alone.rotation is not None:
                break
            if face not in named:
                _, found = self._reader.read(frame.picture, self._grid, {column_and_row(square): face})
                [named[face]] = found.values()
            if named[face].sure and not named[face].empty:
                return named[face]
        return alone


def _has_just_arrived(square: Square, hints: Hints, now: float) -> bool:
    """True if the readers have a new card there, which is worth reading without waiting for a pause."""
    return square in hints.tags and now < hints.tags[square][1] + BUSY_SECONDS
