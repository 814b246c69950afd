"""Defines cloud cards: their roads, marks and sheets."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args

from companion.games.base.message import Message

Mark = Literal["dragon", "mimic", "magic", "thorn", "heart", "star"]
Sheet = Literal["seal", "thorn", "heart"]

MARKS: tuple[str, ...] = get_args(Mark)
SHEETS: tuple[str, ...] = get_args(Sheet)
# W16: any one sheet, or a seal on a thorn or a heart.
STACKS: tuple[tuple[str, ...], ...] = (
    (),
    ("seal",),
    ("thorn",),
    ("heart",),
    ("thorn", "seal"),
    ("heart", "seal"),
)
MONSTERS = ("dragon", "mimic")
MAX_MARKS = 16

SIDES = "NESW"
OPPOSITE = dict(zip(SIDES, "SWNE", strict=True))
SHAPES = {"straight": "NS", "corner": "NE", "tee": "NES", "cross": "NESW"}


def ordered_roads(letters: str) -> str:
    """Returns the one spelling of a set of roads: capitals, clockwise from north."""
    return "".join(sorted(letters.upper(), key=SIDES.find))


def ordered_marks(marks: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(marks, key=lambda mark: MARKS.index(mark) if mark in MARKS else len(MARKS)))


def rotated(roads: str, degrees: int) -> str:
    """Returns the roads of a card after it is rotated clockwise."""
    return ordered_roads("".join(SIDES[(SIDES.index(side) + degrees // 90) % 4] for side in roads))


ROTATIONS = {
    shape: tuple(dict.fromkeys(rotated(roads, degrees) for degrees in (0, 90, 180, 270)))
    for shape, roads in SHAPES.items()
}
SHAPE_OF = {roads: shape for shape, rotations in ROTATIONS.items() for roads in rotations}


def may_stack(sheets: tuple[str, ...]) -> bool:
    return sheets in STACKS


def roads_in_words(roads: str) -> tuple[Message, ...]:
    return tuple(Message(f"side.{side}") for side in roads)


class Face(NamedTuple):
    """A Face is what is printed on a card, whatever its rotation."""

    shape: str
    marks: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return "-".join((self.shape, *self.marks))

    @classmethod
    def named(cls, name: str) -> "Face":
        shape, *marks = name.split("-")
        return cls(shape, ordered_marks(marks))

    def in_words(self) -> Message:
        shape = Message(f"shape.{self.shape}")
        if not self.marks:
            return Message("card.plain", shape=shape)
        return Message("card.marked", shape=shape, marks=tuple(Message(f"mark.{m}") for m in self.marks))


@dataclass(frozen=True)
class Card:
    """A Card is a cloud card as it lies on the board, with its rotation and its sheets."""

    roads: str
    marks: tuple[str, ...] = ()
    sheets: tuple[str, ...] = ()
    chest_opened: bool = False  # W17: a mimic pays only once

    @property
    def face(self) -> Face:
        return Face(SHAPE_OF[self.roads], self.marks)

    @property
    def sealed(self) -> bool:
        return "seal" in self.sheets

    @property
    def open_roads(self) -> str:
        return "" if self.sealed and "magic" in self.marks else self.roads

    @property
    def monster(self) -> str | None:
        return None if self.sealed else next((mark for mark in self.marks if mark in MONSTERS), None)

    @property
    def hearts(self) -> int:
        return self._count("heart")

    @property
    def thorns(self) -> int:
        return self._count("thorn")

    def in_words(self) -> Message:
        card = Message("board.card", card=self.face.in_words(), sides=roads_in_words(self.roads))
        sheets = tuple(Message(f"sheet.{sheet}") for sheet in self.sheets)
        return Message("board.under", card=card, sheets=sheets) if sheets else card

    def _count(self, mark: str) -> int:
        return 0 if self.sealed else (self.marks + self.sheets).count(mark)
