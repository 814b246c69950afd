"""The wizard game's actions. Only keys and types are checked here: values are for the rules to refuse."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, StrictBool, StrictInt, StrictStr

from companion.games.base.rules import Action
from companion.games.base.schema import Model, Word, parse, plain_form, select
from companion.games.wizard.rules.cards import ordered_marks, ordered_roads
from companion.games.wizard.rules.map import SquareName, by_square

Roads = Annotated[Word, AfterValidator(ordered_roads)]
Marks = Annotated[tuple[Word, ...], AfterValidator(ordered_marks)]


class Place(Action):
    do: Literal["place"] = "place"
    at: SquareName
    roads: Roads
    marks: Marks


class Buy(Action):
    do: Literal["buy"] = "buy"
    spell: Word


class Cast(Action):
    do: Literal["cast"] = "cast"
    spell: Word


class AimedCast(Cast):
    at: SquareName


class Move(AimedCast):
    to: SquareName
    roads: Roads


class Swap(AimedCast):
    to: SquareName
    roads: Roads
    back: Roads


class Shift(AimedCast):
    to: SquareName
    sheet: Word


class EnteredCard(Model):
    roads: Roads
    marks: Marks = ()
    sheets: tuple[Word, ...] = ()
    opened: StrictBool | None = None  # whether a mimic has paid, if its seal and its past do not tell


class HandCast(Cast):
    """An edition's own spell: what now lies on each square that it changes, and each seat's gain of mana."""

    cards: Annotated[dict[StrictStr, EnteredCard | None], AfterValidator(by_square)] = Field(
        default_factory=dict
    )
    mana: tuple[StrictInt, ...] = ()


class UnknownCast(Cast):
    """A built-in spell's keys on a spell that is not one. Casting it is illegal, not malformed."""

    at: StrictStr | None = None
    to: StrictStr | None = None
    roads: StrictStr | None = None
    back: StrictStr | None = None
    sheet: StrictStr | None = None


class Declare(Action):
    do: Literal["declare"] = "declare"


class End(Action):
    do: Literal["end"] = "end"


class Redraw(Action):
    do: Literal["redraw"] = "redraw"


class Bid(Action):
    """W22."""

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
