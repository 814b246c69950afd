"""What passes between the camera and the other sensors."""

from typing import NamedTuple

from companion.games.base.message import Json
from companion.games.wizard.rules.cards import SHAPES, Face, rotated


class Subject(NamedTuple):
    """A card that the readers have named, and when it will have come to rest."""

    face: Face
    still_from: float


class Glance(NamedTuple):
    """What the camera alone makes of a square that is still. None stands for unsure."""

    still_since: float
    empty: bool = False
    face: Face | None = None
    turn: int | None = None
    sheets: tuple[str, ...] | None = None

    @property
    def roads(self) -> str | None:
        return rotated(SHAPES[self.face.shape], self.turn) if self.face and self.turn is not None else None

    def to_json(self) -> Json:
        return {
            "empty": self.empty,
            "face": self.face and self.face.name,
            "roads": self.roads,
            "sheets": self.sheets,
        }

    @property
    def sure(self) -> bool:
        return self.empty or self.face is not None or bool(self.sheets)
