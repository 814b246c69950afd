"""This module works out which square each reader lies under."""

from collections.abc import Mapping
from itertools import combinations, product

from companion.devices.protocol import Socket
from companion.squares import MAX_SIDE, Square, column_and_row, square_at

# The firmware lets fields overlap only in sockets this far apart.
FIELD_SPACING = 4


class SocketMap:
    """A SocketMap gives the socket of the reader under each square.

    A square that the host has not tied to a socket has the one of its own name, unless another took that.
    """

    def __init__(self, ties: Mapping[Square, tuple[int, int]]) -> None:
        self.ties = ties
        tied = {square: Socket(*socket) for square, socket in ties.items()}
        every = (Socket(column, row) for row, column in product(range(MAX_SIDE), repeat=2))
        straight = {square_at(*socket): socket for socket in every}
        self.sockets = {
            square: tied.get(square, socket)
            for square, socket in straight.items()
            if square in tied or socket not in tied.values()
        }
        self.crossed = [square for square, socket in self.sockets.items() if socket != straight[square]]
        self.keeps_fields_apart = all(
            _apart(column_and_row(one), column_and_row(other))
            for one, other in combinations(tied, 2)
            if _apart(tied[one], tied[other])
        )


def _apart(one: tuple[int, int], other: tuple[int, int]) -> bool:
    return max(abs(one[0] - other[0]), abs(one[1] - other[1])) >= FIELD_SPACING
