"""This module puts what is seen in the game's terms. What no sensor knows is as the game has it."""

from collections.abc import Mapping
from typing import NamedTuple, TypeAlias

from companion.games.wizard.rules.board import Board
from companion.games.wizard.rules.cards import ROTATIONS, SHAPES, Card, Face, rotated
from companion.squares import Square
from companion.tracking.observation import SquareState


class SeenCard(NamedTuple):
    """A SeenCard is a card on the table, whose rotation may be unknown."""

    face: Face
    roads: str | None  # None if nothing says its rotation
    sheets: tuple[str, ...]
    tagged: bool = False
    home: Square | None = None  # where its tag lay as the turn began

    @property
    def possible_roads(self) -> tuple[str, ...]:
        return (self.roads,) if self.roads else ROTATIONS[self.face.shape]

    @classmethod
    def of(cls, card: Card | None) -> "SeenCard | None":
        return cls(card.face, card.roads, card.sheets) if card else None


SeenBoard: TypeAlias = Mapping[Square, SeenCard | None]


def lies_as(seen: SeenCard | None, card: Card | None) -> bool:
    """True if face and rotation match, whatever the sheets."""
    if seen is None or card is None:
        return seen is None and card is None
    return card.face == seen.face and card.roads in seen.possible_roads


def fits(seen: SeenCard | None, card: Card | None) -> bool:
    """True if face, rotation and sheets all match."""
    if seen and card:
        shown = card.sheets[-1:] if seen.sheets == ("seal",) else card.sheets  # a seal may hide another sheet
        return shown == seen.sheets and lies_as(seen, card)
    return lies_as(seen, card)


def differing(table: SeenBoard, board: Board) -> list[Square]:
    """Returns the squares on which the table and the game disagree."""
    return [square for square, seen in table.items() if not fits(seen, board.cards.get(square))]


def distance(table: SeenBoard, board: Board) -> int:
    """Counts the cards and sheets that would have to be taken off, laid or rotated to make the two agree."""
    return sum(_distance(table[square], board.cards.get(square)) for square in differing(table, board))


def _distance(seen: SeenCard | None, card: Card | None) -> int:
    sheets = set(seen.sheets if seen else ()) ^ set(card.sheets if card else ())
    is_another = bool(seen and card and seen.face != card.face)
    return (not lies_as(seen, card)) + is_another + len(sheets)


def pushed_cards(table: SeenBoard, board: Board) -> list[Square]:
    """Returns the squares that hold a card which, for all the sensors know, is missing from another."""
    changed = {at: seen for at, seen in table.items() if (seen and seen.face) != _face(board.cards.get(at))}
    gone = {board.cards[at].face for at in changed if at in board.cards}
    return [
        at for at, seen in changed.items() if seen and seen.face in gone and (seen.home or not seen.tagged)
    ]


def _face(card: Card | None) -> Face | None:
    return card.face if card else None


def roads_of(state: SquareState) -> str | None:
    """Returns the sides that a card's roads run to, if its face and rotation are known."""
    if state.face is None or state.rotation is None:
        return None
    return rotated(SHAPES[Face.named(state.face).shape], state.rotation)


def seen_board(
    states: Mapping[Square, SquareState], homes: Mapping[bytes, Square], *boards: Board
) -> SeenBoard:
    """Returns the spaces that the sensors can tell. Gaps are filled from the first board with such a card."""
    table: dict[Square, SeenCard | None] = {}
    for square in boards[0].map.spaces:
        if (state := states.get(square)) is None or not state.sure:
            continue
        lying = [board.cards[square] for board in boards if square in board.cards]
        like = next((card for card in lying if state.face in (None, card.face.name)), None)
        if state.empty:
            table[square] = None
        elif face := (Face.named(state.face) if state.face else like and like.face):
            only_way = ROTATIONS[face.shape][0] if len(ROTATIONS[face.shape]) == 1 else None
            roads = roads_of(state) or (like.roads if like else only_way)
            sheets = (like.sheets if like else ()) if state.sheets is None else state.sheets
            table[square] = SeenCard(face, roads, sheets, bool(state.tag), homes.get(state.tag))
    return table


def in_the_air(table: SeenBoard, board: Board) -> bool:
    """True if fewer cards and sheets lie on the table than the game has."""
    lying = sum(1 + bool(seen.sheets) for seen in table.values() if seen)
    return lying < sum(1 + bool(card.sheets) for card in board.cards.values())
