"""Turns a layout's nets into wires for its solder side."""

import math
from collections import Counter
from collections.abc import Iterator
from itertools import combinations, groupby
from typing import NamedTuple

from hardware.circuit.board import RAILS
from hardware.circuit.packages import Hole
from hardware.perfboard.layout import PerfboardLayout

_LONGEST_BARE_STEP = 4
_WIRES_TO_A_PIN = 2  # more are hard to solder


class Wire(NamedTuple):
    """A Wire is one bare or insulated wire on the solder side."""

    net: str
    holes: tuple[Hole, ...]  # where it is soldered
    bare: bool


def wires(layout: PerfboardLayout) -> list[Wire]:
    """Returns the wires in the order of work: bare wire, then power, then signals."""
    nets = {net: [layout.holes[pin] for pin in pins] for net, pins in layout.board.nets.items()}
    net_at = {hole: net for net, holes in nets.items() for hole in holes}
    found = list(_bare_runs({hole: net_at.get(hole) for hole in layout.holes.values()}))
    direct = [(layout.holes[start], layout.holes[end]) for start, end in layout.direct]
    for net, holes in nets.items():
        runs = [run for run in found if run.net == net]
        found += _links(net, holes, runs, [pair for pair in direct if pair[0] in holes])
    return sorted(found, key=lambda wire: (not wire.bare, wire.net not in RAILS, wire.net, wire.holes))


def _bare_runs(net_at: dict[Hole, str | None]) -> Iterator[Wire]:
    """Yields the bare wires. They run along rows of holes only, so that no two can cross."""
    in_reading_order = sorted(net_at, key=lambda hole: hole[::-1])
    for (_, net), holes in groupby(in_reading_order, lambda hole: (hole[1], net_at[hole])):
        runs: list[list[Hole]] = []
        for hole in holes:
            if runs and hole[0] - runs[-1][-1][0] <= _LONGEST_BARE_STEP:
                runs[-1].append(hole)
            else:
                runs.append([hole])
        yield from (Wire(net, tuple(run), bare=True) for run in runs if net and len(run) > 1)


def _links(net: str, holes: list[Hole], runs: list[Wire], direct: list[tuple[Hole, Hole]]) -> Iterator[Wire]:
    """Joins up what the bare runs leave apart, shortest wires first (Kruskal's algorithm)."""
    island = {hole: hole for hole in holes} | {hole: run.holes[0] for run in runs for hole in run.holes}
    ends: Counter[Hole] = Counter()
    by_length = sorted(combinations(sorted(holes), 2), key=lambda pair: math.dist(*pair))
    for start, end in [*direct, *by_length]:
        kept, merged = island[start], island[end]
        if kept != merged and max(ends[start], ends[end]) < _WIRES_TO_A_PIN:
            island = {hole: kept if at == merged else at for hole, at in island.items()}
            ends.update((start, end))
            yield Wire(net, (start, end), bare=math.dist(start, end) == 1)
