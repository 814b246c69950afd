"""Finds the best route through a graph exactly, by a frontier dynamic programme that lists no routes.

The search sweeps the graph one square at a time, keeping the best scores for each frontier. Then the best
whole route is traced back through what was kept.
"""

from collections import defaultdict
from dataclasses import dataclass
from math import inf

from companion.games.wizard.rules.frontier import EMPTY, advance, exits, origins
from companion.games.wizard.rules.packed_scores import Layer, ScorePacking
from companion.games.wizard.rules.route_graph import Route
from companion.games.wizard.rules.sweep_order import SweepStep
from companion.squares import Square


class SearchTooLong(Exception):
    """SearchTooLong means that a search passed its limit. It has no answer, not even a rough one."""


@dataclass(frozen=True)
class RouteSearch:
    """A RouteSearch asks for the longest or shortest valid route, or else the one short of fewest hearts.

    Some route must be known to lack no more than `shortfall` hearts: worse ones are dropped on the way.
    """

    steps: tuple[SweepStep, ...]
    start: Square
    shortfall: int
    longest: bool

    def run(self, most_frontiers: float = inf) -> Route:
        cards = sum(step.is_card for step in self.steps)
        # A route sets out with every heart on the board to its credit, so what it can spare only ever falls.
        packing = ScorePacking(cards, self.shortfall + sum(step.gain for step in self.steps if step.gain > 0))
        layers = [{EMPTY: packing.first_scores}]
        for step in self.steps:
            layers.append(advance(layers[-1], step, packing))
            if (most_frontiers := most_frontiers - len(layers[-1])) < 0:
                raise SearchTooLong
        whole = layers.pop()[EMPTY]
        spares = {left_out: packing.spare(whole, left_out) for left_out in range(cards + 1)}
        left_out = self._best(spares)
        return self._walk(self._trace_back(layers, packing, left_out, spares[left_out]))

    def _best(self, spares: dict[int, int]) -> int:
        if valid := [left_out for left_out, spare in spares.items() if spare >= self.shortfall]:
            return min(valid) if self.longest else max(valid)
        return max(spares, key=lambda left_out: (spares[left_out], left_out))

    def _trace_back(
        self, layers: list[Layer], packing: ScorePacking, left_out: int, spare: int
    ) -> list[tuple[Square, Square]]:
        """Returns the links of a route that ends with this score. Each layer is the one before its step."""
        frontier, links = EMPTY, []
        for step, layer in zip(reversed(self.steps), reversed(layers), strict=True):
            links += [(step.square, other) for other in exits(frontier, step)]
            score_before = {
                True: (left_out, spare + max(0, -step.gain)),
                False: (left_out - step.is_card, spare + max(0, step.gain)),
            }
            for before, used in origins(frontier, step, layer):
                left_out, spare = score_before[used]
                if left_out >= 0 and packing.spare(layer.get(before, 0), left_out) == spare:
                    frontier = before
                    break
            else:
                raise AssertionError("every score in a layer came from one in the layer before")
        return links

    def _walk(self, links: list[tuple[Square, Square]]) -> Route:
        joined = defaultdict(list)
        for one, other in links:
            joined[one].append(other)
            joined[other].append(one)
        route = [self.start]
        for _ in links:
            (onward,) = joined[route[-1]]
            joined[onward].remove(route[-1])
            route.append(onward)
        return tuple(route)
