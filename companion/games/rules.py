"""What every game has in common: a header, actions, and the same few verbs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Annotated, Any, Generic, Protocol, TypeVar

from pydantic import StrictBool, StrictInt, StrictStr

from companion.games.errors import BadInput
from companion.games.message import Json
from companion.games.schema import Format, Model, label

Name = Annotated[StrictStr, label(60)]


class Header(Model):
    """The first line of a record."""

    format: Format
    game: StrictStr
    players: tuple[Name, ...]
    # How the game is hosted. The rules ignore these.
    lobby: StrictBool = False
    table_screen: StrictBool = False
    sensors: StrictBool = False

    @property
    def sets_deal(self) -> bool:
        """Whether the header fixes something that would otherwise be shuffled."""
        raise NotImplementedError

    def dealt(self, chance: Random) -> Json:
        """This header, with whatever it leaves to chance filled in."""
        raise NotImplementedError

    def check_player_count(self, rule: str, least: int, most: int) -> None:
        if not least <= (count := len(self.players)) <= most:
            raise BadInput("input.players", rule=rule, least=least, most=most, count=count).at("players")


class Action(Model):
    seat: StrictInt
    do: StrictStr

    def to_json(self) -> Json:
        return self.model_dump(mode="json", exclude_none=True)


class GameState(Protocol):
    @property
    def over(self) -> bool: ...

    @property
    def holds_secret(self) -> bool: ...


H = TypeVar("H", bound=Header)
S = TypeVar("S", bound=GameState)


@dataclass(frozen=True)
class Rules(Generic[H, S]):
    """One game, as pure functions over its state. `apply` may count on a known seat and a game still on."""

    header: type[H]
    start: Callable[[H], S]
    read_action: Callable[[Any], Action]
    apply: Callable[[S, Action], S]
    legal: Callable[[S, int], Sequence[Action]]
    view: Callable[[S, int | None], Json]
    summary: Callable[[S], Json]
    stop: Callable[[S], S]
    seating_rule: str
    ending_rule: str
