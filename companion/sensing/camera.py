"""What the sensors ask of a camera. Nothing here loads OpenCV, which a table with no camera does without."""

from collections.abc import Mapping
from typing import NamedTuple, Protocol

from companion.games.message import Message
from companion.games.wizard.cards import Face
from companion.games.wizard.map import Square


class Subject(NamedTuple):
    """A card that the readers have named, and when it will have come to rest."""

    face: Face
    still_from: float


class Eye(Protocol):
    def read_turns(
        self, size: tuple[int, int], cards: Mapping[Square, Subject]
    ) -> Mapping[Square, str | None]:
        """The roads of each card that has been looked at afresh, or None where they could not be seen."""

    def trouble(self, size: tuple[int, int], now: float) -> Message | None:
        """Why no card on a board of this size could be read now."""
