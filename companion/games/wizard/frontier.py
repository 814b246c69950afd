"""Exact search over every simple path between two cells of a grid, without listing the paths.

The grid is swept one cell at a time. All that the unswept part needs to know about the pieces of path
behind the sweep is where they cross its edge and how those crossings pair up: the *frontier*. Partial
paths with the same frontier are merged, keeping the best gain for each length. A 9 by 9 grid has some
thousands of frontiers, against 10^15 paths.

A frontier is an integer with two bits for each crossing, left to right. Paths in a plane cannot cross,
so the two ends of each piece nest like brackets. At column c, crossing c enters the cell from the left
and c + 1 from above; after the step, c leaves it downwards and c + 1 to the right.

The gains of one frontier are an integer too, with a 16-bit lane for each length. Adding a cell, or
keeping the better of two in every lane, is then a few machine-speed operations.
"""

from collections import defaultdict
from collections.abc import Mapping, Set
from typing import NamedTuple, TypeAlias

Cell: TypeAlias = tuple[int, int]  # column, row

# What a crossing can be: unused, the left or right end of a piece, or tied to one end of the whole path.
_FREE, _OPEN, _CLOSE, _TIED = range(4)

_LANE = 16
_LANE_MASK = (1 << _LANE) - 1
# Real paths start from this value. Lanes that hold no path start from 0, and never climb this high.
_REAL = 1 << 14


class _Step(NamedTuple):
    cell: Cell
    down: bool
    right: bool
    is_end: bool
    ends_behind: bool  # both ends have been swept, so an empty frontier is a finished path
    wraps: bool
    length: int
    gain: int


class PathSearch:
    """All simple paths from `source` to `target` along `links`.

    A cell in `gains` adds 1 to a path's length and its gain to the path's total; other cells add nothing.
    """

    def __init__(
        self, links: Mapping[Cell, Set[Cell]], source: Cell, target: Cell, gains: Mapping[Cell, int]
    ) -> None:
        self._cell_at = _sweep_layout(links, source)
        self._source, self._target = source, target
        # Lanes cannot go negative, so every gain is raised by this much.
        self._lift = max(0, -min(gains.values(), default=0))
        self._steps = self._plan(links, gains)
        if sum(step.gain for step in self._steps) >= _REAL:
            raise OverflowError("the gains do not fit in a lane")
        self._layers = self._sweep()

    def best_gains(self) -> dict[int, int]:
        """For each length that a path can have, the greatest total gain."""
        lanes = self._layers[-1].get(0, 0)
        return {
            length: value - _REAL - length * self._lift
            for length in range(lanes.bit_length() // _LANE + 1)
            if (value := _lane(lanes, length)) >= _REAL
        }

    def path(self, length: int) -> list[Cell]:
        """A path of this length with the greatest gain, from source to target."""
        frontier, value = 0, _lane(self._layers[-1][0], length)
        joined: dict[Cell, list[Cell]] = defaultdict(list)
        for step, layer in zip(reversed(self._steps), reversed(self._layers[:-1]), strict=True):
            column, row = step.cell
            leaving = frontier >> 2 if step.wraps else frontier
            for crossing, other in ((column, (column, row + 1)), (column + 1, (column + 1, row))):
                if _crossing(leaving, crossing):
                    joined[self._cell_at[step.cell]].append(self._cell_at[other])
                    joined[self._cell_at[other]].append(self._cell_at[step.cell])
            frontier, length, value = _step_back(step, layer, leaving, length, value)
        path = [self._source]
        while path[-1] != self._target:
            path.append(next(cell for cell in joined[path[-1]] if cell not in path[-2:]))
        return path

    def _plan(self, links: Mapping[Cell, Set[Cell]], gains: Mapping[Cell, int]) -> list[_Step]:
        columns, rows = (max(axis) + 1 for axis in zip(*self._cell_at, strict=True))
        steps, ends_swept = [], 0
        for row in range(rows):
            for column in range(columns):
                cell = self._cell_at[column, row]
                linked = links.get(cell, frozenset())
                step = _Step(
                    cell=(column, row),
                    down=self._cell_at.get((column, row + 1)) in linked,
                    right=self._cell_at.get((column + 1, row)) in linked,
                    is_end=cell in (self._source, self._target),
                    ends_behind=ends_swept == 2,
                    wraps=column == columns - 1,
                    length=cell in gains,
                    gain=gains[cell] + self._lift if cell in gains else 0,
                )
                steps.append(step)
                ends_swept += step.is_end
        return steps

    def _sweep(self) -> list[dict[int, int]]:
        layers, ones = [{0: _REAL}], 1
        for step in self._steps:
            shift, wrap = step.length * _LANE, 2 * step.wraps
            ones |= ones << shift
            gain, guards = ones * step.gain, ones << (_LANE - 1)
            layer: dict[int, int] = {}
            for frontier, lanes in layers[-1].items():
                for successor, visits in _successors(frontier, step):
                    new = (lanes << shift) + gain if visits else lanes
                    if old := layer.get(successor << wrap):
                        # A lane's top bit survives the subtraction exactly where new >= old.
                        wins = ((new | guards) - old) & guards
                        new = old ^ ((new ^ old) & (wins - (wins >> (_LANE - 1))))
                    layer[successor << wrap] = new
            layers.append(layer)
        return layers


def _sweep_layout(links: Mapping[Cell, Set[Cell]], source: Cell) -> dict[Cell, Cell]:
    """Which cell lies at each place of the sweep.

    The sweep runs across the narrow side and meets the source late, since every crossing, and every
    end that has been swept, multiplies the number of frontiers.
    """

    def towards_source(axis: int) -> range:
        low, high = min(cell[axis] for cell in links), max(cell[axis] for cell in links)
        return range(low, high + 1) if 2 * source[axis] >= low + high else range(high, low - 1, -1)

    columns, rows = towards_source(0), towards_source(1)
    return {
        ((x, y) if len(columns) <= len(rows) else (y, x)): (column, row)
        for x, column in enumerate(columns)
        for y, row in enumerate(rows)
    }


def _successors(frontier: int, step: _Step) -> list[tuple[int, bool]]:
    """Each frontier that can follow, and whether the path visits the step's cell on the way to it."""
    column = step.cell[0]
    shift = 2 * column
    left, above = frontier >> shift & 3, frontier >> shift + 2 & 3
    rest = frontier & ~(15 << shift)
    if left and above:
        return [] if step.is_end else _join(frontier, rest, column, left, above)
    entering = left or above
    if step.is_end and entering:
        return _tie(frontier, rest, column if left else column + 1, entering)
    if leaving := _TIED if step.is_end else entering:
        successors = [(rest | leaving << shift, True)] if step.down else []
        if step.right:
            successors.append((rest | leaving << shift + 2, True))
        return successors
    if step.down and step.right and (frontier or not step.ends_behind):
        return [(frontier, False), (rest | (_OPEN | _CLOSE << 2) << shift, True)]
    return [(frontier, False)]


def _join(frontier: int, rest: int, column: int, left: int, above: int) -> list[tuple[int, bool]]:
    """Two pieces meet in the cell and become one."""
    if left == _TIED:
        return _tie(frontier, rest, column + 1, above)
    if above == _TIED:
        return _tie(frontier, rest, column, left)
    if left == above:
        inner = column + 1 if left == _OPEN else column
        return [(_relabel(rest, _partner(frontier, inner), left), True)]
    closes_a_loop = left == _OPEN
    return [] if closes_a_loop else [(rest, True)]


def _tie(frontier: int, rest: int, crossing: int, kind: int) -> list[tuple[int, bool]]:
    """The piece at `crossing` meets an end of the path, or a piece that is tied to one."""
    if kind == _TIED:
        return [] if rest else [(0, True)]  # the path is whole, so nothing else may be left over
    return [(_relabel(rest, _partner(frontier, crossing), _TIED), True)]


def _partner(frontier: int, crossing: int) -> int:
    """The other end of the piece at `crossing`."""
    kind = _crossing(frontier, crossing)
    direction, depth = (1 if kind == _OPEN else -1), 1
    while depth:
        crossing += direction
        found = frontier >> 2 * crossing & 3
        if found in (_OPEN, _CLOSE):
            depth += 1 if found == kind else -1
    return crossing


def _step_back(
    step: _Step, layer: dict[int, int], after: int, length: int, value: int
) -> tuple[int, int, int]:
    """The frontier, length and lane value in `layer` that the step turned into the given ones."""
    # A step frees or takes only its own two crossings, which rules out nearly every frontier at a glance.
    elsewhere = 0x5555_5555_5555_5555 & ~(15 << 2 * step.cell[0])
    taken = (after | after >> 1) & elsewhere
    for frontier in (frontier for frontier in layer if (frontier | frontier >> 1) & elsewhere == taken):
        for successor, visits in _successors(frontier, step):
            before = (length - step.length, value - step.gain) if visits else (length, value)
            if successor == after and before[0] >= 0 and _lane(layer[frontier], before[0]) == before[1]:
                return frontier, *before
    raise AssertionError("every frontier in a layer came from one in the layer before")


def _crossing(frontier: int, crossing: int) -> int:
    return frontier >> 2 * crossing & 3


def _relabel(frontier: int, crossing: int, kind: int) -> int:
    return frontier & ~(3 << 2 * crossing) | kind << 2 * crossing


def _lane(lanes: int, length: int) -> int:
    return lanes >> length * _LANE & _LANE_MASK
