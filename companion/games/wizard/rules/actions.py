"""Defines the wizard game's actions.

Only keys and types are checked here: values are for the rules to refuse.
"""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, StrictBool, StrictInt, StrictStr

from companion.games.base.rules import Action
from companion.games.base.schema import Model, Word, parse, plain_form, select
from companion.games.wizard.rules.cards import Card, Face, ordered_marks, ordered_roads
from companion.games.wizard.rules.map import SquareName, by_square

Roads = Annotated[Word, AfterValidator(ordered_roads)]
Marks = Annotated[tuple[Word, ...], AfterValidator(ordered_marks)]


class Place(Action):
    """A Place lays a cloud card on an empty space (W5)."""

    do: Literal["place"] = "place"
    at: SquareName
    roads: Roads
    marks: Marks

    @property
    def face(self) -> Face:
        """Returns what is printed on the card. Ask only once the rules have accepted its roads."""
        return Card(self.roads, self.marks).face


class Buy(Action):
    """A Buy pays for a spell from the market (W7)."""

    do: Literal["buy"] = "buy"
    spell: Word


class Cast(Action):
    """A Cast plays a spell. This base class serves the spells that have no target."""

    do: Literal["cast"] = "cast"
    spell: Word


class AimedCast(Cast):
    """An AimedCast plays a spell on the card at one square."""

    at: SquareName


class Move(AimedCast):
    """A Move takes the card at `at` to `to`, which may be the same square, and rotates it to `roads`."""

    to: SquareName
    roads: Roads


class Swap(AimedCast):
    """A Swap exchanges two cards. The one from `at` is rotated to `roads`, and the other to `back`."""

    to: SquareName
    roads: Roads
    back: Roads


class Shift(AimedCast):
    """A Shift moves one sheet from the card at `at` to the card at `to`."""

    to: SquareName
    sheet: Word


class EnteredCard(Model):
    """An EnteredCard is a card that a player says lies on a square, not yet checked by the rules."""

    roads: Roads
    marks: Marks = ()
    sheets: tuple[Word, ...] = ()
    opened: StrictBool | None = None  # whether a mimic has paid, if its seal and its past do not tell


class HandCast(Cast):
    """A HandCast plays an edition's own spell, whose effect the player enters by hand.

    `cards` gives what now lies on each square that it changes, and `mana` each seat's gain.
    """

    cards: Annotated[dict[StrictStr, EnteredCard | None], AfterValidator(by_square)] = Field(
        default_factory=dict
    )
    mana: tuple[StrictInt, ...] = ()


class UnknownCast(Cast):
    """An UnknownCast gives a built-in spell's keys to another spell. It is illegal, not malformed."""

    at: StrictStr | None = None
    to: StrictStr | None = None
    roads: StrictStr | None = None
    back: StrictStr | None = None
    sheet: StrictStr | None = None


class Declare(Action):
    """A Declare claims that the player's road reaches the castle (W12)."""

    do: Literal["declare"] = "declare"


class End(Action):
    """An End finishes the player's turn."""

    do: Literal["end"] = "end"


class Redraw(Action):
    """A Redraw spends the whole turn on a new hand (W3)."""

    do: Literal["redraw"] = "redraw"


class Bid(Action):
    """A Bid offers mana in the spell auction (W22)."""

    do: Literal["bid"] = "bid"
    mana: StrictInt


_ACTIONS: dict[str, type[Action]] = {
    "place": Place,
    "buy": Buy,
    "cast": UnknownCast,
    "declare": Declare,
    "end": End,
    "redraw": Redraw,
    "bid": Bid,
}
_CASTS: dict[str, type[Action]] = {
    "move": Move,
    "swap": Swap,
    "shift": Shift,
    **dict.fromkeys(("remove", "seal", "thorn", "heart"), AimedCast),
    **dict.fromkeys(("double", "boost", "ban"), Cast),
}


def read_action(data: Any) -> Action:
    model = select(data, "do", _ACTIONS)
    if model is UnknownCast and isinstance(spell := data.get("spell"), str):
        aimed = data.keys() & (UnknownCast.model_fields.keys() - Cast.model_fields.keys())
        model = _CASTS.get(plain_form(spell), UnknownCast if aimed else HandCast)
    return parse(model, data)
