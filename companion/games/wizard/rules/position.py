"""Reads a position, which is a board to rule on with no game behind it."""

from functools import cached_property
from typing import Annotated, Any, Self

from pydantic import AfterValidator, Field, StrictStr, model_validator

from companion.games.base.errors import BadInput
from companion.games.base.message import Json, quoted
from companion.games.base.schema import PLAIN, Format, Model, Word, parse
from companion.games.wizard.rules.board import Board
from companion.games.wizard.rules.cards import (
    MAX_MARKS,
    SHAPE_OF,
    Card,
    Mark,
    Sheet,
    may_stack,
    ordered_marks,
    ordered_roads,
)
from companion.games.wizard.rules.edition import default_edition
from companion.games.wizard.rules.header import House
from companion.games.wizard.rules.map import Map, MapRows, by_square
from companion.games.wizard.rules.routes import Ruling, judge
from companion.squares import Square


def _checked_roads(letters: str) -> str:
    if (roads := ordered_roads(letters)) not in SHAPE_OF:
        raise BadInput("input.roads", roads=quoted(letters))
    return roads


def _checked_stack(sheets: tuple[str, ...]) -> tuple[str, ...]:
    if not may_stack(sheets):
        raise BadInput("input.stack", sheets=quoted(sheets))
    return sheets


class LaidCard(Model):
    """A LaidCard is one card as a position file spells it."""

    roads: Annotated[Word, AfterValidator(_checked_roads)]
    marks: Annotated[tuple[Annotated[Mark, PLAIN], ...], Field(max_length=MAX_MARKS)] = ()
    sheets: Annotated[tuple[Annotated[Sheet, PLAIN], ...], AfterValidator(_checked_stack)] = ()


class Position(Model):
    """A Position is a checked position file: a map, its cards and the house rules."""

    format: Format
    cards: Annotated[dict[StrictStr, LaidCard], AfterValidator(by_square)]
    board: MapRows | None = None
    house: House = House()

    @cached_property
    def map(self) -> Map:
        return Map(self.board) if self.board else default_edition().map

    @cached_property
    def laid_out(self) -> Board:
        cards = {
            square: Card(card.roads, ordered_marks(card.marks), card.sheets)
            for square, card in self.cards.items()
        }
        return Board(self.map, cards)

    def rulings(self) -> dict[Square, Ruling]:
        return {start: judge(self.laid_out, start, self.house.length) for start in self.map.starts}

    @model_validator(mode="after")
    def _check_squares(self) -> Self:
        for square in self.cards:
            if square not in self.map.spaces:
                problem = "input.not-a-space" if square in self.map.kinds else "input.off-the-map"
                raise BadInput(problem, square=quoted(square)).at("cards")
        return self


def read_position(data: Any) -> Position:
    return parse(Position, data)


def answer(rulings: dict[Square, Ruling]) -> Json:
    return {start: ruling.to_json() for start, ruling in rulings.items()}
