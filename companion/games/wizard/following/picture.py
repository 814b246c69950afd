"""What is seen on the table, in the game's terms. What no sensor knows is taken to be as the game has it."""

from collections.abc import Mapping
from typing import NamedTuple, TypeAlias

from companion.games.wizard.rules.board import Board
from companion.games.wizard.rules.cards import ROTATIONS, Card, Face
from companion.sensing.observer import Sighting
from companion.squares import Square


class Seen(NamedTuple):
    face: Face
    roads: str | None  # None if nothing says how it is turned
    sheets: tuple[str, ...]
    tagged: bool = False
    home: Square | None = None  # where its tag lay as the turn began

    @property
    def turns(self) -> tuple[str, ...]:
        return (self.roads,) if self.roads else ROTATIONS[self.face.shape]

    @classmethod
    def of(cls, card: Card | None) -> "Seen | None":
        return cls(card.face, card.roads, card.sheets) if card else None


Picture: TypeAlias = Mapping[Square, Seen | None]


def lies_as(seen: Seen | None, card: Card | None) -> bool:
    """Whatever sheets are on it."""
    if seen is None or card is None:
        return seen is None and card is None
    return card.face == seen.face and card.roads in seen.turns


def fits(seen: Seen | None, card: Card | None) -> bool:
    if seen and card:
        shown = card.sheets[-1:] if seen.sheets == ("seal",) else card.sheets  # a seal may hide another sheet
        return shown == seen.sheets and lies_as(seen, card)
    return lies_as(seen, card)


def differing(picture: Picture, board: Board) -> list[Square]:
    return [square for square, seen in picture.items() if not fits(seen, board.cards.get(square))]


def known(sightings: Mapping[Square, Sighting], homes: Mapping[bytes, Square], *boards: Board) -> Picture:
    """The spaces that the sensors can tell. Gaps are filled from the first board with such a card there."""
    picture: dict[Square, Seen | None] = {}
    for square in boards[0].map.spaces:
        if (sighting := sightings.get(square)) is None or not sighting.sure:
            continue
        lying = [board.cards[square] for board in boards if square in board.cards]
        like = next((card for card in lying if sighting.face in (None, card.face)), None)
        if sighting.empty:
            picture[square] = None
        elif face := sighting.face or (like and like.face):
            only_turn = ROTATIONS[face.shape][0] if len(ROTATIONS[face.shape]) == 1 else None
            roads = sighting.roads or (like.roads if like else only_turn)
            sheets = (like.sheets if like else ()) if sighting.sheets is None else sighting.sheets
            tag = sighting.reading.uid
            picture[square] = Seen(face, roads, sheets, bool(tag), homes.get(tag))
    return picture


def in_the_air(picture: Picture, board: Board) -> bool:
    """Whether fewer cards and sheets lie on the table than the game has."""
    lying = sum(1 + bool(seen.sheets) for seen in picture.values() if seen)
    return lying < sum(1 + bool(card.sheets) for card in board.cards.values())
