"""This module merges the readers' observation with the camera's, so that either stands in for the other."""

from companion.squares import Square
from companion.tracking.observation import Observation, SquareState


class Fusion:
    """Fusion is the one place where the readers and the camera meet."""

    def __init__(self) -> None:
        self._at_rest: dict[Square, SquareState] = {}
        self._restless_since: dict[Square, float] = {}

    def merge(self, readers: Observation, camera: Observation, now: float, held_from: float) -> Observation:
        """Returns both as one. A change that began after `held_from` is kept back for now."""
        at_rest, changing = {}, {}
        restless = {**camera.changing, **readers.changing}
        for square in {**readers.at_rest, **camera.at_rest, **restless}:
            before = self._at_rest.get(square)
            state = before if square in readers.changing else _merged(square, readers, camera) or before
            if square not in restless and state == before:
                self._restless_since.pop(square, None)
            elif self._restless_since.setdefault(square, now) > held_from:
                state = before
            elif square in restless:
                changing[square] = restless[square]
            if state:
                at_rest[square] = state
        self._at_rest = at_rest
        return Observation(at_rest, changing)


def _merged(square: Square, readers: Observation, camera: Observation) -> SquareState | None:
    """Returns the state of one square, or None if it must wait for the camera."""
    read, seen = readers.at_rest.get(square), camera.at_rest.get(square)
    if read and read.content == "several cards":
        return read
    if read and read.face:
        if seen is None:
            return None if square in camera.changing else read
        if seen.face and seen.face != read.face:
            return read._replace(face=None, mismatch=(read.face, seen.face))
        return read._replace(rotation=seen.rotation, sheets=seen.sheets)
    # A reader that names no card may be deaf, or the tag torn, so the camera is believed over it.
    if square in camera.changing:
        return None
    return seen if seen and (seen.sure or read is None) else read
