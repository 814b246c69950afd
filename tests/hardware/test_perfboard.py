import re
from collections import defaultdict
from itertools import combinations

import pytest

from hardware.perfboard.layout import hub_layout, row_layout
from hardware.perfboard.wires import wires
from tests.hardware.netlists import read_netlist


@pytest.fixture(params=["hub", "row"])
def layout(request, circuits):
    return hub_layout(circuits.hub) if request.param == "hub" else row_layout(circuits.row)


def test_soldering_the_listed_wires_makes_the_netlist(layout, made):
    joined = {hole: {pin} for pin, hole in layout.holes.items()}
    for line in made[f"{layout.board.name}.md"].decode().split("## Bare wires")[1].splitlines():
        holes = [(int(x), int(y)) for x, y in re.findall(r"(\d+),(\d+)", line)]
        island = set().union(*(joined[hole] for hole in holes))
        joined |= {layout.holes[pin]: island for pin in island}

    nets = defaultdict(set)
    for ref, part in read_netlist(made[f"{layout.board.name}.net"]).items():
        for pin, net in part.nets.items():
            nets[net].add((ref, pin))
    assert {frozenset(pins) for pins in joined.values() if len(pins) > 1} == set(
        map(frozenset, nets.values())
    )


def test_a_bare_wire_touches_no_other_wire_or_pin(layout):
    taken = set()
    for wire in wires(layout):
        if wire.bare:
            (left, top), (right, bottom) = min(wire.holes), max(wire.holes)
            assert top == bottom or left == right
            covered = {(x, y) for x in range(left, right + 1) for y in range(top, bottom + 1)}
            between = covered - set(wire.holes)
            assert between.isdisjoint(taken | set(layout.holes.values()))
            taken |= between


def test_the_wires_that_must_be_direct_are(layout):
    ends = [set(wire.holes) for wire in wires(layout)]
    assert layout.direct
    assert all({layout.holes[start], layout.holes[end]} in ends for start, end in layout.direct)


def test_the_parts_fit_on_the_board_and_clear_each_other(layout):
    columns, rows = layout.stock.holes
    assert all(1 <= x <= columns and 1 <= y <= rows for x, y in layout.holes.values())
    for one, other in combinations(map(layout.body, layout.board.parts), 2):
        apart = max(
            one.left - other.right, other.left - one.right, one.top - other.bottom, other.top - one.bottom
        )
        assert apart >= 0, (one, other)
