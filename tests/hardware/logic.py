"""Simulates the logic of the hub and its rows. Pin numbers are the data sheets', not those in `hardware`."""

import re
from collections import defaultdict

from tests.support import PROJECT

NANO_PINS = {f"PB{bit}": 11 + bit for bit in range(6)} | {f"PC{bit}": 19 + bit for bit in range(6)}
NANO_5V, NANO_GND = 27, 29
SDA, SCK, MOSI, MISO, IRQ, GND, RST, VCC = range(1, 9)
PULL_OHMS = "10k"


def firmware_pins():
    header = (PROJECT / "firmware/src/pins.h").read_text(encoding="utf-8")
    return {name: NANO_PINS[port] for name, port in re.findall(r"#define PIN_(\w+) (P[A-D]\d)", header)}


def _number(pin, *bits):
    levels = [pin(bit) for bit in bits]
    return None if None in levels else sum(level << place for place, level in enumerate(levels))


def _245(pin):
    return {20 - a: pin(a) for a in range(2, 10)} if (pin(1), pin(19)) == (1, 0) else {}


def _138(pin):
    enables, address = _number(pin, 4, 5, 6), _number(pin, 1, 2, 3)
    if None in (enables, address):
        return {}
    return {y: int((enables, address) != (0b100, n)) for n, y in enumerate((15, 14, 13, 12, 11, 10, 9, 7))}


def _151(pin):
    address = _number(pin, 11, 10, 9)
    return {5: pin((4, 3, 2, 1, 15, 14, 13, 12)[address])} if pin(7) == 0 and address is not None else {}


def _125(pin):
    return {y: pin(a) for off, a, y in ((1, 2, 3), (4, 5, 6), (10, 9, 8), (13, 12, 11)) if pin(off) == 0}


CHIPS = {"74LVC245": _245, "74HC138": _138, "74HC151": _151, "74HC125": _125, "74HCT125": _125}


class LogicSimulator:
    """A LogicSimulator is a hub with row boards on these ports, by ribbons that join pin to pin.

    A level is 0, 1, or None for floating.
    """

    def __init__(self, hub, row, ports=range(1, 9)):
        self.parts = {("hub", ref): (part.value, dict(part.nets)) for ref, part in hub.items()}
        for port in ports:
            self._plug_in(row, port, hub[f"J{port}"].nets)
        self.pins = firmware_pins()
        self.nano, supply = hub["A1"].nets, hub["J9"].nets
        self.rails = {supply[1]: 1, supply[2]: 0, self.nano[NANO_5V]: 1}
        self.pulls, self.series = {}, []
        for value, nets in self.parts.values():
            if value.endswith(PULL_OHMS):
                self._pull(nets)
            elif value in ("47R", "4k7"):
                self.series.append((nets[1], nets[2]))

    def _plug_in(self, row, port, port_nets):
        joined = defaultdict(set)
        for pin, net in row["J9"].nets.items():
            joined[net].add(port_nets[pin])
        assert all(len(nets) == 1 for nets in joined.values())
        for ref, part in row.items():
            nets = {pin: min(joined[net], default=f"{port}/{net}") for pin, net in part.nets.items()}
            self.parts[port, ref] = (part.value, nets)

    def _pull(self, nets):
        (rail,) = set(nets.values()) & set(self.rails)
        self.pulls |= {net: self.rails[rail] for net in nets.values() if net != rail}

    def socket(self, column, row):
        return self.parts[row + 1, f"J{column + 1}"][1]

    def settle(self, nano, answers=()):
        """Returns each net's level, as `nano` drives the firmware's pins and `answers` the sockets' MISO."""
        driven = self.rails | {self.nano[self.pins[name]]: level for name, level in nano.items()}
        driven |= {self.socket(*place)[MISO]: level for place, level in dict(answers).items()}
        levels = {}
        for _ in range(20):
            before, levels = levels, self._step(driven, levels)
            if levels == before:
                return levels
        raise AssertionError("the logic never settles")

    def _step(self, driven, levels):
        strong = dict(driven)
        for value, nets in self.parts.values():
            if value in CHIPS:
                for pin, level in CHIPS[value](lambda pin, nets=nets: levels.get(nets[pin])).items():
                    if pin in nets:
                        assert nets[pin] not in strong, f"two outputs drive {nets[pin]}"
                        strong[nets[pin]] = level
        through = {
            far: strong[near] for ends in self.series for near, far in (ends, ends[::-1]) if near in strong
        }
        return self.pulls | through | strong

    def heard(self, levels):
        return levels[self.nano[self.pins["MISO"]]]
