"""This module says which device or bot holds each seat. A device is known by its token's digest."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from companion.games.base.message import Json
from companion.games.base.tuples import replaced


class Seat(NamedTuple):
    """A Seat is held by a device, by a bot, or as yet by neither."""

    device: str | None = None
    no_phone: bool = False  # the table screen acts for it, and a shared device keeps its secrets
    bot: str | None = None
    seed: str | None = None  # the bot's secret
    expected: bool = False  # its device held it in the game before this rematch, and has yet to follow

    @property
    def taken(self) -> bool:
        return bool(self.device or self.bot)


@dataclass(frozen=True)
class SeatMove:
    """A SeatMove is an open request that a seat go to another device or a bot."""

    seat: int
    to: Seat
    number: int  # an answer names it, so that it cannot count for a later request
    voters: frozenset[int]  # the other seats whose consent it takes
    agreed: frozenset[int] = frozenset()
    live: frozenset[int] = frozenset()  # the seats whose devices have a live stream

    @property
    def awaited(self) -> frozenset[int]:
        return (self.voters | (self.live & {self.seat})) - self.agreed

    @property
    def unanimous(self) -> bool:
        """Tells whether all have agreed, the seat's own device included, so that the move need not wait."""
        return self.voters | {self.seat} <= self.agreed

    def agreed_by(self, seat: int) -> Self:
        return replace(self, agreed=self.agreed | {seat})

    def to_json(self) -> Json:
        return {
            "seat": self.seat,
            "number": self.number,
            "bot": self.to.bot,
            "awaited": sorted(self.awaited),
            "agreed": sorted(self.agreed),
            "live": sorted(self.live),
        }


@dataclass(frozen=True)
class Seating:
    """A Seating holds every seat of a game, the open move if any, and the seats that have moved."""

    seats: tuple[Seat, ...]
    move: SeatMove | None = None
    moved: tuple[int, ...] = ()

    def seat_of(self, device: str) -> int | None:
        return next((number for number, seat in enumerate(self.seats) if seat.device == device), None)

    def seats_of(self, devices: Collection[str]) -> frozenset[int]:
        return frozenset(number for number, seat in enumerate(self.seats) if seat.device in devices)

    def other_people(self, than: int) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if number != than and not seat.bot]

    def given(self, seat: int, device: str) -> Self:
        taken = self.seats[seat]._replace(device=device, expected=False)
        return replace(self, seats=replaced(self.seats, seat, taken))

    def asked(self, move: SeatMove) -> Self:
        return replace(self, move=move)

    def answered(self, seat: int, agree: bool) -> Self:
        """Counts an answer to the open move, which one refusal ends."""
        return replace(self, move=self.move.agreed_by(seat) if self.move and agree else None)

    def with_live(self, seats: Iterable[int]) -> Self:
        return replace(self, move=self.move and replace(self.move, live=frozenset(seats)))

    def after_the_move(self) -> Self:
        assert self.move, "only an open move is completed"
        seat = self.move.seat
        return type(self)(replaced(self.seats, seat, self.move.to), moved=(*self.moved, seat))

    def to_json(self) -> Json:
        return {
            "taken": [seat.taken for seat in self.seats],
            "bots": [seat.bot for seat in self.seats],
            "no_phone": [seat.no_phone for seat in self.seats],
            "expected": [seat.expected for seat in self.seats],
            "seat_move": self.move and self.move.to_json(),
            "moved": list(self.moved),
        }
