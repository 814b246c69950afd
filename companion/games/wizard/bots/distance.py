"""How far each start is from the castle, counted in cards still to be laid."""

from functools import cache
from heapq import heappop, heappush
from typing import NamedTuple

from companion.games.wizard.rules.board import Board
from companion.games.wizard.rules.cards import OPPOSITE, SIDES, Card
from companion.games.wizard.rules.map import SPACE, Map
from companion.squares import Square

# What it takes to mend a road, in cards' worth of turns.
THORN = 1.5
MONSTER = 2.5
WALLED_IN = 12.0

_STEP = 0.001  # so that of equal roads the shorter is taken


class Road(NamedTuple):
    need: float  # 0 for a valid route
    squares: tuple[Square, ...]  # its spaces, from the start on


class _Ground(NamedTuple):
    roads: str
    toll: float
    thorns: int = 0  # less hearts


_EMPTY, _PRINTED = _Ground(SIDES, 1), _Ground(SIDES, 0)


def roads(board: Board, starts: tuple[Square, ...]) -> list[Road]:
    """Hearts offset thorns anywhere on a road, which no one search can weigh. So there are two."""
    ground = _bare(board.map) | {square: _ground(card) for square, card in board.cards.items()}
    thorny = any(it.thorns > 0 for it in ground.values())
    searches = [_towards_the_castle(board.map, ground, toll) for toll in ((THORN, 0) if thorny else (0,))]
    return [min(_road(start, onward, ground) for onward in searches) for start in starts]


@cache
def _bare(board: Map) -> dict[Square, _Ground]:
    return {square: _EMPTY if kind == SPACE else _PRINTED for square, kind in board.kinds.items()}


@cache
def _ground(card: Card) -> _Ground:
    return _Ground(card.open_roads, MONSTER if card.monster else 0, card.thorns - card.hearts)


def _towards_the_castle(board: Map, ground: dict[Square, _Ground], thorn_toll: float) -> dict[Square, Square]:
    """The next square on the cheapest road from each."""
    onward, queue = {board.castle: ""}, [(0.0, board.castle)]
    while queue:
        paid, square = heappop(queue)
        sides = ground[square].roads
        for side, other in board.neighbours[square].items():
            if other not in onward and side in sides and OPPOSITE[side] in (there := ground[other]).roads:
                onward[other] = square
                heappush(queue, (paid + _STEP + there.toll + thorn_toll * (there.thorns > 0), other))
    return onward


def _road(start: Square, onward: dict[Square, Square], ground: dict[Square, _Ground]) -> Road:
    if start not in onward:
        return Road(WALLED_IN, ())
    squares, square = [], start
    while square := onward[square]:
        if ground[square] is not _PRINTED:
            squares.append(square)
    thorns = sum(ground[square].thorns for square in squares)
    return Road(sum(ground[square].toll for square in squares) + THORN * max(thorns, 0), tuple(squares))
