"""This module defines what every sensor reports: the state of each square."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from companion.squares import Square

# How long to wait for a flickering reader, or for a still picture of a square, before calling it unknown.
PATIENCE_SECONDS = 3.0

Content = Literal["empty", "card", "several cards", "unknown"]


class SquareState(NamedTuple):
    """A SquareState says what lies on one square. None stands for a detail that no sensor can tell."""

    content: Content
    face: str | None = None
    rotation: int | None = None  # in degrees clockwise
    sheets: tuple[str, ...] | None = None
    tag: bytes = b""
    shared_with: tuple[Square, ...] = ()  # every square that reads this tag, if there are several
    mismatch: tuple[str, str] | None = None  # the tag's face and the camera's, if they differ

    @property
    def empty(self) -> bool:
        return self.content == "empty"

    @property
    def sure(self) -> bool:
        """True if it can be acted on. An opaque sheet hides the face, and is still something to act on."""
        return self.empty or self.face is not None or bool(self.sheets)


EMPTY, UNKNOWN = SquareState("empty"), SquareState("unknown")


class Observation(NamedTuple):
    """An Observation is the state of the whole board, with what is still moving kept apart."""

    at_rest: Mapping[Square, SquareState]  # each square as it last settled; one that never has is left out
    changing: Mapping[Square, SquareState]  # the newest word on each square that has changed since

    @property
    def newest(self) -> dict[Square, SquareState]:
        return {**self.at_rest, **self.changing}


NOTHING = Observation({}, {})
