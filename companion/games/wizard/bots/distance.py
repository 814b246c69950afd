"""Estimates how far each start is from the castle, counted in cards still to be laid."""

from functools import cache
from heapq import heappop, heappush
from typing import NamedTuple

from companion.games.wizard.rules.board import Board
from companion.games.wizard.rules.cards import OPPOSITE, SIDES, Card
from companion.games.wizard.rules.map import SPACE, Map
from companion.squares import Square

# These are the costs of getting past each obstacle, in cards' worth of turns.
THORN = 1.5
MONSTER = 2.5
WALLED_IN = 12.0

_STEP = 0.001  # so that of equal roads the shorter is taken


class Road(NamedTuple):
    """A Road is a start's cheapest way to the castle. `need` is its cost, in cards still to be laid."""

    need: float  # 0 for a valid route
    squares: tuple[Square, ...]  # its spaces, from the start on


class _Terrain(NamedTuple):
    """A _Terrain is what one square offers to a road, and what it costs to pass."""

    roads: str
    cost: float
    thorns: int = 0  # minus hearts


_EMPTY, _PRINTED = _Terrain(SIDES, 1), _Terrain(SIDES, 0)


def roads(board: Board, starts: tuple[Square, ...]) -> list[Road]:
    """Returns the cheapest road from each start.

    Hearts offset thorns anywhere on a road, which a shortest-path search cannot weigh. So there are two
    searches, of which one avoids thorns.
    """
    terrain = _bare(board.map) | {square: _terrain(card) for square, card in board.cards.items()}
    thorny = any(it.thorns > 0 for it in terrain.values())
    searches = [_towards_the_castle(board.map, terrain, cost) for cost in ((THORN, 0) if thorny else (0,))]
    return [min(_road(start, onward, terrain) for onward in searches) for start in starts]


@cache
def _bare(board: Map) -> dict[Square, _Terrain]:
    return {square: _EMPTY if kind == SPACE else _PRINTED for square, kind in board.kinds.items()}


@cache
def _terrain(card: Card) -> _Terrain:
    return _Terrain(card.open_roads, MONSTER if card.monster else 0, card.thorns - card.hearts)


def _towards_the_castle(
    board: Map, terrain: dict[Square, _Terrain], thorn_cost: float
) -> dict[Square, Square]:
    """Returns the next square on the cheapest road from each square, by Dijkstra's algorithm."""
    onward, queue = {board.castle: ""}, [(0.0, board.castle)]
    while queue:
        paid, square = heappop(queue)
        sides = terrain[square].roads
        for side, other in board.neighbours[square].items():
            if other not in onward and side in sides and OPPOSITE[side] in (there := terrain[other]).roads:
                onward[other] = square
                heappush(queue, (paid + _STEP + there.cost + thorn_cost * (there.thorns > 0), other))
    return onward


def _road(start: Square, onward: dict[Square, Square], terrain: dict[Square, _Terrain]) -> Road:
    if start not in onward:
        return Road(WALLED_IN, ())
    squares, square = [], start
    while square := onward[square]:
        if terrain[square] is not _PRINTED:
            squares.append(square)
    thorns = sum(terrain[square].thorns for square in squares)
    return Road(sum(terrain[square].cost for square in squares) + THORN * max(thorns, 0), tuple(squares))
