"""This module draws a board in text, with a route picked out in double lines."""

from collections.abc import Sequence
from itertools import pairwise

from companion.games.wizard.rules.board import Board
from companion.games.wizard.rules.map import SPACE
from companion.squares import Square, square_at

_ROADS = ("NS", "EW", "NE", "ES", "SW", "NW", "NES", "ESW", "NSW", "NEW", "NESW")
_PLAIN = dict(zip(_ROADS, "│─└┌┐┘├┬┤┴┼", strict=True))
_ON_ROUTE = dict(zip(_ROADS, "║═╚╔╗╝", strict=False))


def draw(board: Board, route: Sequence[Square] = ()) -> list[str]:
    links = {frozenset(pair) for pair in pairwise(route)}
    columns = range(len(board.map.rows[0]))
    lines = ["   " + "".join(f"  {square_at(column, 0)[0]}  " for column in columns)]
    for row in range(len(board.map.rows)):
        cells = [_cell(board, square_at(column, row), links) for column in columns]
        above, middle, below = ("".join(parts) for parts in zip(*cells, strict=True))
        lines += [f"   {above}", f"{row + 1:>2} {middle}", f"   {below}"]
    return [line.rstrip() for line in lines]


def _cell(board: Board, square: Square, links: set[frozenset[Square]]) -> tuple[str, str, str]:
    """Returns one square as three lines of five characters."""
    if square not in board.map.kinds:
        return (" " * 5,) * 3
    beyond = board.map.neighbours[square]
    taken = "".join(side for side, other in beyond.items() if frozenset((square, other)) in links)
    if card := board.cards.get(square):
        roads = card.open_roads
        centre = _ON_ROUTE.get(taken) or _PLAIN.get(roads, " ")
        danger = "#" if card.sealed else (card.monster or " ")[0].upper()
        notes = (danger, _count("+", card.hearts), _count("x", card.thorns))
    else:
        roads = "".join(side for side, other in beyond.items() if other in board.joined(square))
        centre = "·" if board.map.kinds[square] == SPACE else board.map.kinds[square]
        notes = (" ", "", "")

    def arm(side: str) -> str:
        straight = "NS" if side in "NS" else "EW"
        return (_ON_ROUTE if side in taken else _PLAIN)[straight] if side in roads else " "

    return (
        f" {notes[0]}{arm('N')}{notes[1]:<2}",
        arm("W") * 2 + centre + arm("E") * 2,
        f"  {arm('S')}{notes[2]:<2}",
    )


def _count(sign: str, count: int) -> str:
    return sign * count if count <= 2 else sign + (str(count) if count <= 9 else "*")
