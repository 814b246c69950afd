"""Defines the state of an auction game: everything that is true of it at one moment."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple, Self

from companion.games.base.message import Message
from companion.games.base.sealed import SealedBids
from companion.games.rlyeh.rules.cards import AUCTIONS, POWERS, SEVENTEEN, Treasure, Trump
from companion.games.rlyeh.rules.header import RlyehHeader

# `usurp`, `rebid` and `refuse` wait for that trump's holder. `tally` is the checking of printed treasures.
Phase = Literal["usurp", "open", "sealed", "rebid", "refuse", "tally", "over"]


class Withdrawn(NamedTuple):
    """A Withdrawn bid is the first bid of a player who rebid."""

    seat: int
    power: int
    was_shown: bool


@dataclass(frozen=True)
class Auction(SealedBids):
    """An Auction is the sale of one treasure: its bids, the trumps played in it, and its winner."""

    shown: frozenset[int] = frozenset()  # seats whose bid was shown as leading (R14, R15)
    usurped: bool = False
    withdrawn: Withdrawn | None = None
    refused_by: int | None = None
    winner: int | None = None

    @property
    def leader(self) -> int:
        return self.highest(but=self.refused_by)


@dataclass(frozen=True)
class State:
    """A State is an auction game at one moment, secrets included. It is immutable."""

    header: RlyehHeader
    trumps: tuple[Trump, ...]
    treasures: tuple[Treasure | None, ...]  # None for a printed one that is not yet entered
    auctions: tuple[Auction, ...] = ()  # those begun so far
    phase: Phase = "open"
    confirmed: frozenset[int] = frozenset()
    winners: tuple[int, ...] = ()

    @property
    def over(self) -> bool:
        return self.phase == "over"

    @property
    def holds_secret(self) -> bool:
        return not self.over

    @property
    def printed(self) -> bool:
        return self.header.mode == "printed"

    @property
    def seats(self) -> range:
        return range(len(self.trumps))

    @property
    def auction(self) -> Auction:
        return self.auctions[-1]

    @cached_property
    def sold(self) -> int:
        return len(self.auctions) - (self.auction.winner is None)

    @property
    def dealer(self) -> int:
        return self.auction.dealer if self.auction.winner is None else self.auction.winner

    @property
    def awaited(self) -> list[int]:
        match self.phase:
            case "usurp" | "rebid" | "refuse":
                return [self.trumps.index(self.phase)]
            case "open" | "sealed":
                return self.auction.awaited
            case "tally":
                return [seat for seat in self.seats if seat not in self.confirmed]
            case "over":
                return []

    @property
    def waiting(self) -> Message:
        return Message(f"awaiting.{self.phase}", players=tuple(self.header.players[s] for s in self.awaited))

    def with_auction(self, **changes: Any) -> Self:
        return replace(self, auctions=(*self.auctions[:-1], replace(self.auction, **changes)))

    def hand(self, seat: int) -> list[int]:
        """Returns the powers that a seat can still bid, the trump's 17 included."""
        powers = [*POWERS, SEVENTEEN] if self.trumps[seat] == "seventeen" else POWERS
        spent = {auction.bids[seat] for auction in self.auctions}
        return [power for power in powers if power not in spent]

    def spent(self, trump: Trump) -> bool:
        match trump:
            case "usurp":
                return any(auction.usurped for auction in self.auctions)
            case "seventeen":
                return any(SEVENTEEN in auction.bids for auction in self.auctions)
            case "rebid":
                return any(auction.withdrawn for auction in self.auctions)
            case "refuse":
                return any(auction.refused_by is not None for auction in self.auctions)
            case "text":
                return False

    def holder(self, trump: Trump) -> int | None:
        """Returns the seat that can still play this trump, if any can."""
        return self.trumps.index(trump) if trump in self.trumps and not self.spent(trump) else None

    def has_looked(self, seat: int | None, index: int) -> bool:
        """Returns whether the seat has looked at this treasure as its dealer (R4)."""
        if index >= len(self.auctions) or (self.phase == "usurp" and index == self.sold):
            return False
        return self.auctions[index].dealer == seat

    def score(self, seat: int, after: int = AUCTIONS) -> int | None:
        """Returns the score after that many auctions (R8), or None while a treasure won has no value."""
        profit = lost_bids = 0
        for auction, treasure in zip(self.auctions[: min(after, self.sold)], self.treasures, strict=False):
            if auction.winner != seat:
                lost_bids += 1
            elif treasure is None:
                return None
            else:
                profit, lost_bids = profit + treasure.value - (auction.bids[seat] or 0), 0
        return profit - lost_bids
