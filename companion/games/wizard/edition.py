"""An edition: the map, the deck and the spells' prices, none of which the published rules give."""

import tomllib
from collections import Counter
from functools import cache, cached_property
from importlib.resources import files
from typing import Annotated, Literal, Self

from pydantic import Field, StrictInt, model_validator

from companion.games.errors import BadInput, located
from companion.games.message import quoted
from companion.games.rules import Name
from companion.games.schema import Format, Model, parse
from companion.games.wizard.cards import MAX_MARKS, SHAPES, Face, Mark, ordered_marks
from companion.games.wizard.map import Map, MapRows, Square, SquareName

Spell = Literal["move", "swap", "double", "remove", "seal", "thorn", "heart", "shift", "boost", "ban"]
Count = Annotated[StrictInt, Field(ge=0, le=99)]
Marks = Annotated[tuple[Mark, ...], Field(max_length=MAX_MARKS)]


class Clouds(Model):
    marks: Marks = ()
    straight: Count = 0
    corner: Count = 0
    tee: Count = 0
    cross: Count = 0


class Offer(Model):
    copies: Count
    price: Count


class Edition(Model):
    format: Format
    name: Name
    board: MapRows
    clouds: Annotated[tuple[Clouds, ...], Field(max_length=32)]
    starts: dict[Literal["2", "3", "4"], tuple[SquareName, ...]]
    spells: dict[Spell, Offer]

    @cached_property
    def map(self) -> Map:
        return Map(self.board)

    @cached_property
    def deck(self) -> Counter[Face]:
        deck: Counter[Face] = Counter()
        for clouds in self.clouds:
            for shape in SHAPES:
                deck[Face(shape, ordered_marks(clouds.marks))] += getattr(clouds, shape)
        return +deck

    @cached_property
    def spell_deck(self) -> Counter[str]:
        return Counter({spell: offer.copies for spell, offer in self.spells.items()})

    @cached_property
    def prices(self) -> dict[str, int]:
        return {spell: offer.price for spell, offer in self.spells.items()}

    @property
    def assumed(self) -> bool:
        """Whether the figures are our guess, and not those of somebody's box."""
        return self == default_edition()

    def usual_starts(self, players: int) -> tuple[Square, ...]:
        return next((starts for starts in self.starts.values() if len(starts) == players), ())

    def check_starts(self, starts: tuple[Square, ...], players: int) -> None:
        if len(starts) != players:
            raise BadInput("input.starts.count", count=len(starts), players=players)
        for start in starts:
            if start not in self.map.starts:
                raise BadInput("input.starts.unknown", square=quoted(start), starts=self.map.starts)
            if starts.count(start) > 1:
                raise BadInput("input.starts.shared", square=start)

    @model_validator(mode="after")
    def _check_usual_starts(self) -> Self:
        for players, starts in self.starts.items():
            with located(f"starts.{players}"):
                self.check_starts(starts, int(players))
        return self


@cache
def default_edition() -> Edition:
    return parse(Edition, tomllib.loads((files(__package__) / "default.toml").read_text(encoding="utf-8")))
