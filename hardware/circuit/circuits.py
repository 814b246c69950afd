"""Builds all four circuits. They are the same for every edition."""

from typing import NamedTuple

from hardware.circuit.board import CircuitBoard
from hardware.circuit.hub import hub
from hardware.circuit.pi import pad, panel
from hardware.circuit.row import row_board


class Circuits(NamedTuple):
    """Circuits holds one of each circuit. A table has as many row boards as its map needs."""

    hub: CircuitBoard
    row: CircuitBoard
    pad: CircuitBoard
    panel: CircuitBoard


def build_circuits() -> Circuits:
    return Circuits(hub(), row_board(), pad(), panel())
