"""Checks whether a deck could ever lead from a start of an empty map to the castle."""

from collections import Counter, defaultdict, deque

from companion.games.wizard.rules.cards import OPPOSITE
from companion.games.wizard.rules.map import SPACE, Map
from companion.squares import Square


def could_reach(board: Map, start: Square, shapes: Counter[str]) -> bool:
    """Returns whether there are enough cards for some road's runs and bends.

    Tees and crosses do for either.
    """
    flexible = shapes["tee"] + shapes["cross"]
    cheapest: dict[tuple[Square, str], list[tuple[int, int]]] = defaultdict(list)
    queue = deque([(start, "", 0, 0)])
    while queue:
        square, heading, runs, bends = queue.popleft()
        short_by = max(0, runs - shapes["straight"]) + max(0, bends - shapes["corner"])
        if short_by > flexible or any(r <= runs and b <= bends for r, b in cheapest[square, heading]):
            continue
        if square == board.castle:
            return True
        cheapest[square, heading].append((runs, bends))
        for side, other in board.neighbours[square].items():
            if heading == OPPOSITE[side]:
                continue
            takes_a_card = board.kinds[square] == SPACE
            queue.append(
                (
                    other,
                    side,
                    runs + (takes_a_card and side == heading),
                    bends + (takes_a_card and side != heading),
                )
            )
    return False
