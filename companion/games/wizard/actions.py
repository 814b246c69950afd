"""The wizard game's actions. Only keys and types are checked here: values are for the rules to refuse."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, StrictStr

from companion.games.rules import Action
from companion.games.schema import parse, select
from companion.games.wizard.cards import ordered_marks, ordered_roads
from companion.games.wizard.map import SquareName

Roads = Annotated[StrictStr, AfterValidator(ordered_roads)]


class Place(Action):
    do: Literal["place"] = "place"
    at: SquareName
    roads: Roads
    marks: Annotated[tuple[StrictStr, ...], AfterValidator(ordered_marks)]


class Buy(Action):
    do: Literal["buy"] = "buy"
    spell: StrictStr


class Cast(Action):
    do: Literal["cast"] = "cast"
    spell: StrictStr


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
    sheet: StrictStr


class UnknownCast(Cast):
    """No keys can be wrong for a spell that does not exist: casting it is illegal, not malformed."""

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


_ACTIONS: dict[str, type[Action]] = {
    "place": Place,
    "buy": Buy,
    "cast": UnknownCast,
    "declare": Declare,
    "end": End,
    "redraw": Redraw,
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
        model = _CASTS.get(spell, model)
    return parse(model, data)
