"""What every game has in common: a header, actions, and the same few verbs."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Annotated, Any, ClassVar, Generic, Protocol, TypeVar

from pydantic import AfterValidator, StrictBool, StrictInt, StrictStr

from companion.games.base.errors import BadInput
from companion.games.base.message import Json, Message
from companion.games.base.schema import VISIBLE, Format, Model, check_visible, label

Name = Annotated[StrictStr, label(60), AfterValidator(check_visible), VISIBLE]
StoredName = Annotated[StrictStr, label(60), VISIBLE]


class Header(Model):
    """The first line of a record."""

    format: Format
    game: StrictStr
    players: tuple[StoredName, ...]
    # How the game is hosted. The rules ignore these.
    lobby: StrictBool = False
    table_screen: StrictBool = False
    sensors: StrictBool = False

    per_seat_keys: ClassVar[tuple[str, ...]] = ()
    """These keys hold a value for each seat, which the host may set with the line-up."""

    @property
    def sets_deal(self) -> bool:
        """Whether the header fixes something that would otherwise be shuffled."""
        raise NotImplementedError

    @property
    def deals_everything(self) -> bool:
        """Whether the game needs no printed card, so that a bot can play it."""
        raise NotImplementedError

    @property
    def lies_on_a_board(self) -> bool:
        """Whether sensors could follow it."""
        return False

    def dealt(self, chance: Random) -> Json:
        """This header, with whatever it leaves to chance filled in."""
        raise NotImplementedError

    def undealt(self) -> Json:
        """This header, less whatever is shuffled."""
        raise NotImplementedError

    def reseated(self, former_seats: Sequence[int | None]) -> Json:
        """Returns the keys that follow the players to their new seats. None stands for a newcomer."""
        return {}

    def check_player_count(self, rule: str, least: int, most: int) -> None:
        if not least <= (count := len(self.players)) <= most:
            raise BadInput("input.players", rule=rule, least=least, most=most, count=count).at("players")


class Action(Model):
    seat: StrictInt
    do: StrictStr

    def to_json(self) -> Json:
        return self.model_dump(mode="json", exclude_none=True)


class Amendment(Action):
    """A change to the game that the table agrees on, outside its rules."""


class GameState(Protocol):
    @property
    def over(self) -> bool: ...

    @property
    def holds_secret(self) -> bool: ...


H = TypeVar("H", bound=Header)
S = TypeVar("S", bound=GameState)


@dataclass(frozen=True)
class Amending(Generic[S]):
    """How a game lets its table take back and correct. A pair of states is one step, before and after."""

    models: Mapping[str, type[Amendment]]
    apply: Callable[[S, Amendment], S]
    turn_of: Callable[[S], Hashable]
    shows_secret: Callable[[S, S], bool]
    events: Callable[[S, S], tuple[Message, ...]]
    undone: Callable[[S, S, Message], S]  # from the game now, the game before the step, and what that did
    rule: str  # the one that keeps secrets


@dataclass(frozen=True)
class LastCall(Generic[S]):
    """A LastCall warns the players before a button or a bot closes something that they could still enter."""

    is_due: Callable[[S, Action], bool]
    """This tells whether the action should first only warn, and be taken when it is repeated."""
    answers: frozenset[str]
    """These kinds of action answer the warning, so it need not be given again after them."""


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
    open_actions: frozenset[str]  # by `do`: those that need no secret, and whose refusal tells of none
    passing: Callable[[S, int], Action | None] | None = None  # how a seat declines what it is being asked
    amending: Amending[S] | None = None
    last_call: LastCall[S] | None = None
