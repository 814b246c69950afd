"""Which device holds each seat, and a seat's move to another device. A device is its token's digest."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from companion.games.message import Json
from companion.games.tuples import replaced


class Seat(NamedTuple):
    device: str | None = None
    no_phone: bool = False  # the table screen acts for it, and a shared device keeps its secrets


@dataclass(frozen=True)
class Move:
    seat: int
    device: str
    number: int  # a consent names it, so that it cannot count for a later request
    awaited: frozenset[int]

    def to_json(self) -> Json:
        return {"seat": self.seat, "number": self.number, "awaited": sorted(self.awaited)}


@dataclass(frozen=True)
class Seating:
    seats: tuple[Seat, ...]
    move: Move | None = None
    moved: tuple[int, ...] = ()

    def seat_of(self, device: str) -> int | None:
        return next((number for number, seat in enumerate(self.seats) if seat.device == device), None)

    def given(self, seat: int, device: str) -> Self:
        return replace(self, seats=replaced(self.seats, seat, self.seats[seat]._replace(device=device)))

    def asked(self, seat: int, device: str, number: int) -> Self:
        others = frozenset(range(len(self.seats))) - {seat}
        return replace(self, move=Move(seat, device, number, awaited=others))

    def answered(self, seat: int, agree: bool) -> Self:
        """One refusal ends a move, whether it is another player's or the old device's."""
        if self.move is None or not agree:
            return replace(self, move=None)
        move = replace(self.move, awaited=self.move.awaited - {seat})
        if move.awaited:
            return replace(self, move=move)
        return replace(self.given(move.seat, move.device), move=None, moved=(*self.moved, move.seat))

    def to_json(self) -> Json:
        return {
            "taken": [seat.device is not None for seat in self.seats],
            "no_phone": [seat.no_phone for seat in self.seats],
            "seat_move": self.move and self.move.to_json(),
            "moved": list(self.moved),
        }
