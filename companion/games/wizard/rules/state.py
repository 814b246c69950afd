"""Defines the state of a wizard game: everything that is true of it at one moment."""

from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Self

from companion.games.base.errors import BadInput, Illegal
from companion.games.base.message import Message
from companion.games.base.sealed import SealedBids
from companion.games.base.tuples import clockwise, replaced
from companion.games.wizard.rules.board import Board
from companion.games.wizard.rules.header import WizardHeader
from companion.games.wizard.rules.routes import Ruling
from companion.games.wizard.rules.supply import Dealt, Printed
from companion.squares import Square

LOG_LENGTH = 12


@dataclass(frozen=True)
class Player:
    """A Player is what one seat has and has done, apart from its hand."""

    name: str
    start: Square
    mana: int = 0
    spells: tuple[str, ...] = ()
    boosted: bool = False
    declared: bool = False
    laid: int = 0  # cards, in this round
    secret_spells: tuple[str, ...] = ()  # W22


@dataclass(frozen=True)
class Turn:
    """A Turn says whose turn it is, and what they have done in it so far."""

    seat: int
    placed: int = 0
    placements_allowed: int = 1
    bought: bool = False
    cast: bool = False

    @property
    def may_place(self) -> bool:
        return self.placed < self.placements_allowed

    @property
    def untouched(self) -> bool:
        return not (self.placed or self.bought or self.cast)


class Verdict(NamedTuple):
    """A Verdict is the outcome of one declaration: the referee's ruling, unless the players overruled it."""

    seat: int
    ruling: Ruling
    overruling: tuple[bool, int] | None = None  # the goal and length that the players agreed on

    @property
    def overruled(self) -> bool:
        return self.overruling is not None

    @property
    def stands(self) -> bool:
        return self.overruling[0] if self.overruling else self.ruling.goal

    @property
    def length(self) -> int:
        return self.overruling[1] if self.overruling else self.ruling.length

    def overruling_in_words(self, player: str) -> Message:
        if self.stands:
            return Message("log.overruled-stands", player=player, length=self.length)
        return Message("log.overruled-lapsed", player=player)


@dataclass(frozen=True)
class Sale(SealedBids):
    """A Sale is the auction of one face-down spell (W22)."""

    spell: str

    @property
    def winner(self) -> int | None:
        return self.highest() if self.all_in and any(self.bids) else None


class Payout(NamedTuple):
    """A Payout is the cards and mana that a round's end gave one player (W8)."""

    draws: int
    income: int


@dataclass(frozen=True)
class State:
    """A State is a wizard game at one moment, secrets included. It is immutable."""

    header: WizardHeader
    board: Board
    players: tuple[Player, ...]
    supply: Printed | Dealt
    round: int = 1
    turn: Turn = Turn(seat=0)
    banned: bool = False
    verdicts: tuple[Verdict, ...] = ()  # on the declarations of the last round that ended
    over: bool = False
    winners: tuple[int, ...] = ()
    log: tuple[Message, ...] = ()  # the latest events, all of them public
    payouts: tuple[Payout, ...] = ()  # kept through the first turn of the next round
    sale: Sale | None = None  # the one before this round
    # The state just before the round was closed, kept until the next action. An overruling starts from it.
    unjudged: "State | None" = field(default=None, compare=False, repr=False)
    waiving: bool = False  # only while an action that the table has allowed is applied

    @property
    def holds_secret(self) -> bool:
        return self.header.deals_spells and not self.over

    @property
    def revealed(self) -> bool:
        """Returns whether views show every secret. They do not while an overruling could resume play."""
        return self.over and self.unjudged is None

    @property
    def open_sale(self) -> Sale | None:
        return self.sale if self.sale and not (self.sale.all_in or self.over) else None

    @property
    def turn_order(self) -> tuple[int, ...]:
        """Returns the seats from this round's leader on (W2, W8)."""
        return clockwise(self.round - 1, len(self.players))

    @property
    def next_seat(self) -> int:
        """Returns the seat whose turn follows this one. The lead passes on between rounds (W8)."""
        order = self.turn_order
        return order[1] if self.turn.seat == order[-1] else (self.turn.seat + 1) % len(order)

    @property
    def player(self) -> Player:
        """Returns the player whose turn it is."""
        return self.players[self.turn.seat]

    def with_player(self, seat: int, **changes: Any) -> Self:
        return replace(self, players=replaced(self.players, seat, replace(self.players[seat], **changes)))

    def with_turn(self, **changes: Any) -> Self:
        return replace(self, turn=replace(self.turn, **changes))

    def gaining(self, mana: int) -> Self:
        """Returns the state in which the player on turn has this much more mana."""
        return self.with_player(self.turn.seat, mana=self.player.mana + mana)

    def stepping(self) -> Self:
        """Returns the state from which an action or an amendment starts.

        The log is cut short only here, so that it holds all that one step did.
        """
        return replace(self, log=self.log[-LOG_LENGTH:], unjudged=None)

    def waivable(self) -> AbstractContextManager[None]:
        """Returns a context that ignores a refusal while an action that the players allowed is applied."""
        return suppress(Illegal) if self.waiving else nullcontext()

    def events_since(self, before: "State") -> tuple[Message, ...]:
        old = set(map(id, before.log))  # an equal event may have happened twice
        return tuple(event for event in self.log if id(event) not in old)

    def noting(self, event: Message) -> Self:
        """Returns the state with one more event in its log."""
        return replace(self, log=(*self.log, event))


def start(header: WizardHeader) -> State:
    supply: Printed | Dealt
    if not header.deals_spells:
        supply = Printed(header.box, tuple(header.box.spell_deck.elements()))
    elif header.deal is None:
        raise BadInput("input.missing").at("deal")
    elif header.deals_everything:
        supply = Dealt.begin(header.box, header.deal, len(header.players))
    else:
        supply = Printed(header.box, header.deal.spells, deals_spells=True)
    players = tuple(map(Player, header.players, header.seat_starts))
    return State(header, Board(header.box.map), players, supply)
