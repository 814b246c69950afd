"""Reduces a board to the graph in which one start's routes are searched for."""

from dataclasses import dataclass
from heapq import heappop, heappush
from typing import Self, TypeAlias

from companion.games.wizard.rules.board import Board
from companion.squares import Square

Route: TypeAlias = tuple[Square, ...]


@dataclass(frozen=True)
class RouteGraph:
    """A RouteGraph holds the squares that a route can use, their links, and what each card adds."""

    start: Square
    castle: Square
    links: dict[Square, list[Square]]
    gains: dict[Square, int]  # hearts less thorns, for each square that holds a card

    @classmethod
    def on(cls, board: Board, start: Square) -> Self | None:
        """Builds the graph for one start, or returns None if no route is free of monsters."""
        joined = _safe_links(board, start)
        usable = _on_some_route(joined, start, board.map.castle)
        if not usable:
            return None
        links = {at: [other for other in joined[at] if other in usable] for at in joined if at in usable}
        gains = {at: card.hearts - card.thorns for at, card in board.cards.items() if at in usable}
        return cls(start, board.map.castle, links, gains)

    def gain(self, route: Route) -> int:
        return sum(self.gains.get(square, 0) for square in route)

    def fewest_cards(self) -> Route:
        """Returns a route with the fewest cards, and of those one with the greatest gain."""
        card = 1 + sum(map(abs, self.gains.values()))  # outweighs any difference in gain
        return self._cheapest({square: card - gain for square, gain in self.gains.items()})

    def fewest_thorns(self) -> Route:
        """Returns a route with the fewest thorns. It makes no detour for a heart, so others may gain more."""
        return self._cheapest({square: -gain for square, gain in self.gains.items() if gain < 0})

    def _cheapest(self, costs: dict[Square, int]) -> Route:
        """Finds the route of least cost by Dijkstra's algorithm."""
        routes: dict[Square, Route] = {self.start: (self.start,)}
        queue = [(0, 0, self.start)]
        # A square costs the same from every side, so the first route to reach it is the cheapest.
        while self.castle not in routes:
            paid, steps, square = heappop(queue)
            for other in self.links[square]:
                if other not in routes:
                    routes[other] = (*routes[square], other)
                    heappush(queue, (paid + costs.get(other, 0), steps + 1, other))
        return routes[self.castle]


def _safe_links(board: Board, start: Square) -> dict[Square, list[Square]]:
    """Returns the joins of each square that `start` reaches without meeting a monster."""
    monsters = {at for at, card in board.cards.items() if card.monster}
    links, waiting = {}, [start]
    while waiting:
        if (square := waiting.pop()) not in links:
            links[square] = [other for other in board.joined(square) if other not in monsters]
            waiting += links[square]
    return links


def _on_some_route(links: dict[Square, list[Square]], start: Square, castle: Square) -> set[Square]:
    """Returns the squares that lie on some route, leaving out every dead end that has only one way in.

    What stays is the biconnected block of a virtual link from start to castle, by Hopcroft and Tarjan.
    """
    if castle not in links:
        return set()
    depths, block = {start: 0}, [start]

    def explore(square: Square, depth: int) -> int:
        """Returns the low point: the least depth that this square's branch of the search is joined to."""
        depths[square] = least = depth
        block.append(square)
        for other in links[square]:
            if (reaches := depths.get(other)) is None:
                before = len(block)
                if (reaches := explore(other, depth + 1)) >= depth:
                    del block[before:]
            if reaches < least:
                least = reaches
        return least

    explore(castle, 1)
    return set(block)
