"""Chooses the order in which the route search visits squares. A bad order takes several times longer."""

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple, TypeAlias

from companion.games.wizard.rules.route_graph import RouteGraph
from companion.squares import Square, column_and_row

_Place: TypeAlias = tuple[int, int]  # column, row
_Places: TypeAlias = dict[Square, _Place]

# Roughly how many times the frontiers multiply with each crossing, and with 0, 1 and 2 ends swept.
_PER_CROSSING = 2.5
_PER_ENDS = (1, 3, 5)


class SweepStep(NamedTuple):
    """A SweepStep is one square of the route search, with all that the search needs to know of it.

    `below` and `right` are the squares joined to it there, once the board is oriented for the sweep.
    `crossing` numbers the place on the frontier at which a route enters it from the left.
    """

    square: Square
    crossing: int
    below: Square | None
    right: Square | None
    is_end: bool
    is_card: bool
    gain: int


def sweep_order(graph: RouteGraph) -> tuple[SweepStep, ...]:
    places = _best_orientation(graph)
    squares = {place: square for square, place in places.items()}
    first_crossing = min(column - row for column, row in squares)
    steps = []
    for column, row in _in_order(squares):
        square = squares[column, row]
        below, right = squares.get((column, row + 1)), squares.get((column + 1, row))
        steps.append(
            SweepStep(
                square,
                # What leaves a square downwards keeps its number, and enters the next row from above.
                column - row - first_crossing,
                below if below in graph.links[square] else None,
                right if right in graph.links[square] else None,
                square in (graph.start, graph.castle),
                square in graph.gains,
                graph.gains.get(square, 0),
            )
        )
    return tuple(steps)


def _in_order(places: Collection[_Place]) -> list[_Place]:
    """Sorts row by row, but the first two rows together and the last two, to keep their frontiers narrow."""
    rows = [row for _, row in places]
    second, last_but_one = min(rows) + 1, max(rows) - 1
    return sorted(places, key=lambda place: (min(max(place[1], second), last_but_one), place))


def _best_orientation(graph: RouteGraph) -> _Places:
    """Returns each square's column and row, with the board flipped so that the search is cheapest.

    That is when few links cross each row, and the start and the castle come late.
    """
    upright = {square: column_and_row(square) for square in graph.links}
    sideways = {square: (row, column) for square, (column, row) in upright.items()}
    _, down, places = min(
        (
            (effort, down, places)
            for places in (upright, sideways)
            for down, effort in _efforts(graph, places)
        ),
        key=lambda way: way[0],
    )
    columns = [column for column, _ in places.values()]
    across = 1 if places[graph.start][0] + places[graph.castle][0] >= min(columns) + max(columns) else -1
    return {square: (across * column, down * row) for square, (column, row) in places.items()}


def _efforts(graph: RouteGraph, places: _Places) -> list[tuple[int, float]]:
    """Estimates the work of sweeping down (1) and up (-1)."""
    crossings = Counter(
        row for square, (_, row) in places.items() for other in graph.links[square] if places[other][1] > row
    )
    down = up = 0.0
    for row, count in crossings.items():
        ends_above = (places[graph.start][1] <= row) + (places[graph.castle][1] <= row)
        down += _PER_CROSSING**count * _PER_ENDS[ends_above]
        up += _PER_CROSSING**count * _PER_ENDS[2 - ends_above]
    return [(1, down), (-1, up)]
