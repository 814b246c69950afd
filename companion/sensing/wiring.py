"""Which square each reader lies under."""

from collections.abc import Mapping
from itertools import combinations, product
from typing import NamedTuple

from companion.devices.link import BoardState
from companion.devices.protocol import Socket, TagReading, TagStatus
from companion.squares import MAX_SIDE, Square, column_and_row, square_at

# The firmware lets fields overlap only in sockets this far apart.
FIELD_SPACING = 4


class Surface(NamedTuple):
    """What the readers say, square by square."""

    readings: Mapping[Square, TagReading]
    glimpsed: frozenset[Square] = frozenset()

    def sharing(self, square: Square) -> tuple[Square, ...]:
        """Every square that reads this one's tag, if there are several."""
        reading = self.readings[square]
        if reading.status is not TagStatus.TAG:
            return ()
        squares = tuple(other for other, seen in self.readings.items() if seen == reading)
        return squares if len(squares) > 1 else ()


class Wiring:
    def __init__(self, ties: Mapping[Square, tuple[int, int]]) -> None:
        """A square that is not tied has the socket of the same name, unless another square has taken that."""
        self.ties = ties
        tied = {square: Socket(*socket) for square, socket in ties.items()}
        every = (Socket(column, row) for row, column in product(range(MAX_SIDE), repeat=2))
        straight = {square_at(*socket): socket for socket in every}
        self.sockets = {
            square: tied.get(square, socket)
            for square, socket in straight.items()
            if square in tied or socket not in tied.values()
        }
        self.crossed = {
            square: socket for square, socket in self.sockets.items() if socket != straight[square]
        }
        self.keeps_fields_apart = all(
            _apart(column_and_row(one), column_and_row(other))
            for one, other in combinations(tied, 2)
            if _apart(tied[one], tied[other])
        )

    def surface(self, state: BoardState) -> Surface:
        reported = {square: socket for square, socket in self.sockets.items() if socket in state.readings}
        return Surface(
            {square: state.readings[socket] for square, socket in reported.items()},
            frozenset(square for square, socket in reported.items() if socket in state.glimpsed),
        )


def _apart(one: tuple[int, int], other: tuple[int, int]) -> bool:
    return max(abs(one[0] - other[0]), abs(one[1] - other[1])) >= FIELD_SPACING
