"""Where a road fails: the way to the castle with the least wrong with it, and the monsters that bar it."""

import heapq
from typing import Literal, NamedTuple

from companion.games.wizard.rules.board import Board
from companion.games.wizard.rules.cards import OPPOSITE
from companion.squares import Square

FaultKind = Literal["gap", "blank", "magic", "monster"]


class Fault(NamedTuple):
    square: Square
    kind: FaultKind
    sides: str = ""  # of a blank: those on which the card lacks a road


class CandidateRoute(NamedTuple):
    squares: tuple[Square, ...]
    faults: tuple[Fault, ...] = ()

    @property
    def cost(self) -> tuple[int, ...]:
        """A road that only a seal breaks, or only a monster spoils, beats any that was never whole."""
        count = [fault.kind for fault in self.faults].count
        missing = count("gap") + count("blank")
        return missing, count("magic"), count("blank"), count("monster"), len(self.squares)


def least_faulty_route(board: Board, start: Square) -> CandidateRoute | None:
    """None if the map itself has no way. What a square lacks depends on the side it is entered by."""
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
                longer = CandidateRoute(
                    (*candidate.squares, other), candidate.faults + _faults(board, square, entry + side)
                )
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
    """The squares that a player gets to without passing a monster."""
    return list(board.paths_from(start, avoiding={at for at, card in board.cards.items() if card.monster}))


def barring_monsters(board: Board, start: Square) -> list[Square]:
    """The first monster on each road to the castle. One on a side branch bars nothing."""
    safe = set(safe_reach(board, start))
    met = {other for square in safe for other in board.joined(square)} - safe
    return sorted(at for at in met if board.map.castle in board.paths_from(at, avoiding=safe))
