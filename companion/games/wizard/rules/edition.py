"""Reads and checks an edition: the map, deck, spells and sizes, none of which the published rules give."""

import math
import re
import tomllib
from collections import Counter
from functools import cache, cached_property
from importlib.resources import files
from typing import Annotated, Any, Literal, Self

from pydantic import Field, StrictBool, StrictInt, StrictStr, field_validator, model_validator

from companion.games.base.errors import BadInput, located
from companion.games.base.message import Message, Param, quoted
from companion.games.base.rules import StoredName
from companion.games.base.schema import PLAIN, VISIBLE, Format, Model, cure_for, label, parse
from companion.games.wizard.rules.cards import MAX_MARKS, MONSTERS, SHAPES, Face, Mark, ordered_marks
from companion.games.wizard.rules.map import Map, MapRows, SquareName
from companion.games.wizard.rules.reach import could_reach
from companion.squares import Square, column_and_row

BUILT_IN_SPELLS = ("move", "swap", "double", "remove", "seal", "thorn", "heart", "shift", "boost", "ban")
HAND_SIZE = 3
MAX_PLAYERS = 4
MAX_DECK = 200

Count = Annotated[StrictInt, Field(ge=0, le=99)]
Marks = Annotated[tuple[Annotated[Mark, PLAIN], ...], Field(max_length=MAX_MARKS)]
# A tag needs 25 mm, and a square with its share of the markers must fit on one page.
Millimetres = Annotated[float, Field(strict=True, allow_inf_nan=False, ge=30, le=110)]


class Clouds(Model):
    """A Clouds entry counts the cards of each shape that bear one set of marks."""

    marks: Marks = ()
    straight: Count = 0
    corner: Count = 0
    tee: Count = 0
    cross: Count = 0


class Offer(Model):
    """An Offer is one spell of an edition, with its price and its number of copies."""

    copies: Count
    price: Count
    name: Annotated[StrictStr, label(30), VISIBLE] | None = None
    text: Annotated[StrictStr, label(160), VISIBLE] | None = None
    by_hand: StrictBool = False


class Edition(Model):
    """An Edition describes one box of the game, as its TOML file does."""

    format: Format
    name: StoredName
    card_mm: Millimetres = 60
    pitch_mm: Millimetres = 70
    board: MapRows
    clouds: Annotated[tuple[Clouds, ...], Field(max_length=32)]
    starts: dict[Annotated[Literal["2", "3", "4"], PLAIN], tuple[SquareName, ...]] = Field(
        default_factory=dict
    )
    spells: Annotated[dict[StrictStr, Offer], Field(max_length=20)]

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

    @property
    def most_players(self) -> int:
        return min(MAX_PLAYERS, len(self.map.starts))

    @property
    def assumed(self) -> bool:
        """Returns whether the cards and prices are our guess, and not those of somebody's box."""
        return (self.deck, self.spells) == (default_edition().deck, default_edition().spells)

    def spell_name(self, spell: str) -> Param:
        offer = self.spells[spell]
        return offer.name or (spell if offer.by_hand else Message(f"spell.{spell}"))

    def spell_text(self, spell: str) -> Param:
        return self.spells[spell].text or Message(f"spell-text.{spell}")

    def usual_starts(self, players: int) -> tuple[Square, ...]:
        for starts in self.starts.values():
            if len(starts) == players:
                return starts
        ring = sorted(self.map.starts, key=self._bearing)
        first = ring.index(self.map.starts[0])
        return tuple(ring[(first + seat * len(ring) // players) % len(ring)] for seat in range(players))

    def _bearing(self, square: Square) -> float:
        """Returns the square's angle from the castle, which grows clockwise."""
        (x, y), (castle_x, castle_y) = column_and_row(square), column_and_row(self.map.castle)
        return math.atan2(y - castle_y, x - castle_x)

    def check_starts(self, starts: tuple[Square, ...], players: int) -> None:
        if len(starts) != players:
            raise BadInput("input.starts.count", count=len(starts), players=players)
        for start in starts:
            if start not in self.map.starts:
                raise BadInput("input.starts.unknown", square=quoted(start), starts=self.map.starts)
            if starts.count(start) > 1:
                raise BadInput("input.starts.shared", square=start)

    @field_validator("spells", mode="before")
    @classmethod
    def _refuse_misplaced_keys(cls, spells: Any) -> Any:
        # In TOML, whatever is added at the end of the file lands in its last table.
        for key in cls.model_fields:
            if isinstance(spells, dict) and key in spells and not _looks_like_a_spell(spells[key]):
                raise BadInput("input.edition.misplaced", key=key)
        return spells

    @model_validator(mode="after")
    def _check_playable(self) -> Self:
        if self.card_mm > self.pitch_mm:
            card, pitch = f"{self.card_mm:g}", f"{self.pitch_mm:g}"
            raise BadInput("input.edition.card-too-large", card=card, pitch=pitch).at("card_mm")
        with located("board"):
            _check_map(self.map)
        with located("clouds"):
            _check_deck(self)
        for players, starts in self.starts.items():
            with located(f"starts.{players}"):
                self.check_starts(starts, int(players))
        with located("spells"):
            _check_size(self.spell_deck.total())
            for spell, offer in self.spells.items():
                _check_spell(spell, offer)
        return self


def _looks_like_a_spell(value: object) -> bool:
    return isinstance(value, dict) and "copies" in value


def _check_map(board: Map) -> None:
    if len(board.starts) < 2:
        raise BadInput("input.edition.one-start")
    if not board.spaces:
        raise BadInput("input.edition.no-space")
    for start in board.starts:
        if not could_reach(board, start, Counter(cross=len(board.spaces))):
            raise BadInput("input.edition.walled-in", start=start)


def _check_deck(edition: Edition) -> None:
    count, needed = edition.deck.total(), HAND_SIZE * edition.most_players
    _check_size(count)
    if count < needed:
        raise BadInput("input.edition.few-cards", count=count, players=edition.most_players, needed=needed)
    shapes = Counter(face.shape for face in _passable_cards(edition))
    for start in edition.map.starts:
        if not could_reach(edition.map, start, shapes):
            raise BadInput("input.edition.no-way", start=start)


def _passable_cards(edition: Edition) -> list[Face]:
    """Returns the cards that something in the box could make part of a valid route."""
    spells = +edition.spell_deck
    can_clear_any = "seal" in spells or any(edition.spells[spell].by_hand for spell in spells)
    has_hearts = "heart" in spells or any("heart" in face.marks for face in edition.deck)
    blocking = set() if can_clear_any else {*MONSTERS} if has_hearts else {*MONSTERS, "thorn"}
    return [face for face in edition.deck.elements() if blocking.isdisjoint(face.marks)]


def _check_size(cards: int) -> None:
    if cards > MAX_DECK:
        raise BadInput("input.edition.many-cards", count=cards, limit=MAX_DECK)


def _check_spell(spell: str, offer: Offer) -> None:
    if not offer.by_hand:
        if spell not in BUILT_IN_SPELLS:
            raise BadInput(
                "input.edition.unknown-spell", spell=quoted(spell), cure=cure_for(spell, BUILT_IN_SPELLS)
            )
    elif spell in BUILT_IN_SPELLS:
        raise BadInput("input.edition.built-in").at(spell)
    elif not re.fullmatch(r"[a-z][a-z0-9-]{0,19}", spell):
        raise BadInput("input.edition.spell-key", spell=quoted(spell))
    elif offer.text is None:
        raise BadInput("input.edition.needs-text").at(spell)


def default_toml() -> str:
    return (files(__package__) / "default.toml").read_text(encoding="utf-8")


@cache
def default_edition() -> Edition:
    """Returns the edition of every record that names none, so its figures must never change."""
    return parse(Edition, tomllib.loads(default_toml()))
