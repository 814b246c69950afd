"""How far each start of an empty map is from the castle."""

from collections import deque
from collections.abc import Collection

from companion.games.wizard.cards import OPPOSITE, TURNS
from companion.games.wizard.map import SPACE, Map, Square


def fewest_cards(board: Map, start: Square, shapes: Collection[str]) -> int | None:
    """No road of these shapes needs fewer cards than this. None if they can make no road at all."""
    ways_through = {
        (a, b) for shape in shapes for roads in TURNS[shape] for a in roads for b in roads if a != b
    }
    queue, seen = deque([(start, "", 0)]), set()
    while queue:
        square, entry, cards = queue.popleft()
        if square == board.castle:
            return cards
        if (square, entry) in seen:
            continue
        seen.add((square, entry))
        for side, other in board.neighbours[square].items():
            if board.kinds[square] != SPACE:
                queue.appendleft((other, OPPOSITE[side], cards))
            elif (entry, side) in ways_through:
                queue.append((other, OPPOSITE[side], cards + 1))
    return None
