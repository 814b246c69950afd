"""This module turns the camera's readings into square states, and waits for hands to leave."""

from collections.abc import Mapping

from companion.devices.protocol import REST_SECONDS
from companion.squares import Square
from companion.tracking.camera_state import CameraState, Hints
from companion.tracking.observation import PATIENCE_SECONDS, UNKNOWN, Observation, SquareState


class CameraDebouncer:
    """A CameraDebouncer keeps a square's last state while a hand passes over it, but not for long."""

    def __init__(self) -> None:
        self._at_rest: dict[Square, SquareState] = {}
        self._restless_since: dict[Square, float] = {}
        self._tags: Mapping[Square, tuple[str, float]] = {}

    def update(self, camera: CameraState, hints: Hints, now: float) -> Observation:
        if camera.is_photo:  # nothing in it will settle any further
            self._at_rest = {square: camera.state_of(square) or UNKNOWN for square in camera.model.spaces}
            return Observation(dict(self._at_rest), {})
        self._forget_what_new_tags_replace(hints, now)
        changing = {}
        for square in camera.model.spaces:
            state, face = _steady_state(camera, square, hints, now), hints.tags.get(square, (None,))[0]
            if state and state.sure and (face is None or state.face in (None, face)):
                self._at_rest[square] = state
                self._restless_since.pop(square, None)
            elif now - self._restless_since.setdefault(square, now) > PATIENCE_SECONDS:
                # A face that has contradicted its tag for this long is no late frame, and is passed on.
                self._at_rest[square] = state or UNKNOWN
            else:
                changing[square] = UNKNOWN
        return Observation(dict(self._at_rest), changing)

    def _forget_what_new_tags_replace(self, hints: Hints, now: float) -> None:
        for square, (_, rests_at) in hints.tags.items() - self._tags.items():
            self._at_rest.pop(square, None)
            self._restless_since[square] = max(rests_at, now)
        self._tags = hints.tags


def _steady_state(camera: CameraState, square: Square, hints: Hints, now: float) -> SquareState | None:
    """Returns what the camera sees on a square, once that can be taken for a card at rest."""
    if (state := camera.state_of(square)) is None:
        return None
    if square not in hints.tags:
        return state if now - camera.still_since[square] >= REST_SECONDS else None
    # The reader has waited for the card to rest. But frames can be late, so even the newest may predate it.
    _, rests_at = hints.tags[square]
    return state if camera.frame.taken_at >= rests_at and not state.empty else None
