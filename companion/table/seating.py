"""Which device or bot holds each seat, and a seat's move to another. A device is its token's digest."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from companion.games.message import Json
from companion.games.tuples import replaced


class Seat(NamedTuple):
    device: str | None = None
    no_phone: bool = False  # the table screen acts for it, and a shared device keeps its secrets
    bot: str | None = None
    seed: str | None = None  # the bot's secret

    @property
    def taken(self) -> bool:
        return bool(self.device or self.bot)


@dataclass(frozen=True)
class Move:
    seat: int
    to: Seat
    number: int  # a consent names it, so that it cannot count for a later request
    awaited: frozenset[int]

    def to_json(self) -> Json:
        return {"seat": self.seat, "number": self.number, "bot": self.to.bot, "awaited": sorted(self.awaited)}


@dataclass(frozen=True)
class Seating:
    seats: tuple[Seat, ...]
    move: Move | None = None
    moved: tuple[int, ...] = ()

    def seat_of(self, device: str) -> int | None:
        return next((number for number, seat in enumerate(self.seats) if seat.device == device), None)

    def given(self, seat: int, device: str) -> Self:
        return replace(self, seats=replaced(self.seats, seat, self.seats[seat]._replace(device=device)))

    def asked(self, seat: int, to: Seat, number: int) -> Self:
        """Bots are not asked, unless nobody else is there: then the table screen answers for them."""
        others = frozenset(range(len(self.seats))) - {seat}
        people = frozenset(other for other in others if not self.seats[other].bot)
        return replace(self, move=Move(seat, to, number, awaited=people or others))

    def answered(self, seat: int, agree: bool) -> Self:
        """One refusal ends a move, whether it is another player's or the old device's."""
        if self.move is None or not agree:
            return replace(self, move=None)
        move = replace(self.move, awaited=self.move.awaited - {seat})
        if move.awaited:
            return replace(self, move=move)
        return type(self)(replaced(self.seats, move.seat, move.to), moved=(*self.moved, move.seat))

    def to_json(self) -> Json:
        return {
            "taken": [seat.taken for seat in self.seats],
            "bots": [seat.bot for seat in self.seats],
            "no_phone": [seat.no_phone for seat in self.seats],
            "seat_move": self.move and self.move.to_json(),
            "moved": list(self.moved),
        }
