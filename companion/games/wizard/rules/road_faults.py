"""Finds where a road fails: the route to the castle with the fewest faults, and the monsters that bar it."""

import heapq
from typing import Literal, NamedTuple

from companion.games.wizard.rules.board import Board
from companion.games.wizard.rules.cards import OPPOSITE
from companion.squares import Square

FaultKind = Literal["gap", "blank", "magic", "monster"]


class Fault(NamedTuple):
    """A Fault is what stops a route at one square.

    A `gap` is an empty space, a `blank` a card with no road on a side that is needed, `magic` a sealed magic
    road, and `monster` an unsealed dragon or mimic.
    """

    square: Square
    kind: FaultKind
    sides: str = ""  # for a blank, the sides on which the card lacks a road


class CandidateRoute(NamedTuple):
    """A CandidateRoute is a path over the map, with the faults that keep it from being a route."""

    squares: tuple[Square, ...]
    faults: tuple[Fault, ...] = ()

    @property
    def cost(self) -> tuple[int, ...]:
        """Returns the sort key, by which a road that a seal or a monster spoils beats an unfinished one."""
        count = [fault.kind for fault in self.faults].count
        missing = count("gap") + count("blank")
        return missing, count("magic"), count("blank"), count("monster"), len(self.squares)


def least_faulty_route(board: Board, start: Square) -> CandidateRoute | None:
    """Returns the candidate of least cost, or None if the map itself has no way to the castle.

    This is Dijkstra's algorithm over squares and sides, since what a card lacks depends on where it is
    entered.
    """
    first = CandidateRoute((start,))
    queue, seen = [(first.cost, first, "")], set()
    while queue:
        _, candidate, entry = heapq.heappop(queue)
        square = candidate.squares[-1]
        if square == board.map.castle:
            return candidate
        if (square, entry) in seen:
            continue
        seen.add((square, entry))
        for side, other in board.map.neighbours[square].items():
            if other not in candidate.squares:
                faults = candidate.faults + _faults(board, square, entry + side)
                longer = CandidateRoute((*candidate.squares, other), faults)
                heapq.heappush(queue, (longer.cost, longer, OPPOSITE[side]))
    return None


def _faults(board: Board, square: Square, sides: str) -> tuple[Fault, ...]:
    if (card := board.cards.get(square)) is None:
        return () if board.roads_at(square) else (Fault(square, "gap"),)
    if not card.open_roads and set(sides) <= set(card.roads):
        return (Fault(square, "magic"),)
    if lacking := "".join(side for side in sides if side not in card.roads):
        return (Fault(square, "blank", lacking),)
    return (Fault(square, "monster"),) if card.monster else ()


def safe_reach(board: Board, start: Square) -> list[Square]:
    """Returns the squares that a player gets to without passing a monster."""
    return list(board.paths_from(start, avoiding={at for at, card in board.cards.items() if card.monster}))


def barring_monsters(board: Board, start: Square) -> list[Square]:
    """Returns the first monster on each road to the castle. One on a side branch bars nothing."""
    safe = set(safe_reach(board, start))
    met = {other for square in safe for other in board.joined(square)} - safe
    return sorted(at for at in met if board.map.castle in board.paths_from(at, avoiding=safe))
