"""Follows the firmware's pins through the netlists to every socket and back."""

from itertools import product

import pytest

from tests.hardware.logic import CHIPS, GND, MOSI, NANO_5V, NANO_GND, RST, SCK, SDA, VCC, LogicSimulator
from tests.hardware.netlists import read_netlist

PLACES = list(product(range(8), range(8)))


@pytest.fixture
def boards(made):
    return read_netlist(made["hub.net"]), read_netlist(made["row.net"])


def addressing(column, row, **others):
    address = {
        f"{name}{bit}": n >> bit & 1 for name, n in (("COLUMN", column), ("ROW", row)) for bit in range(3)
    }
    return address | {"SELECT": 0, "RESET": 1, "SCK": 0, "MOSI": 0} | others


def at_every_socket(table, levels, pin):
    return {levels[table.socket(*place)[pin]] for place in PLACES}


def test_each_address_selects_its_socket_alone_and_hears_it_alone(boards):
    table = LogicSimulator(*boards)
    for place, bit in product(PLACES, (0, 1)):
        levels = table.settle(addressing(*place), dict.fromkeys(PLACES, 1 - bit) | {place: bit})
        assert [other for other in PLACES if levels[table.socket(*other)[SDA]] != 1] == [place]
        assert levels[table.socket(*place)[SDA]] == 0
        assert table.heard(levels) == bit


def test_clock_data_and_reset_reach_every_socket(boards):
    table = LogicSimulator(*boards)
    for clock, data, reset in product((0, 1), repeat=3):
        levels = table.settle(addressing(2, 5, SELECT=1, SCK=clock, MOSI=data, RESET=reset))
        found = [at_every_socket(table, levels, pin) for pin in (SCK, MOSI, RST, SDA, VCC, GND)]
        assert found == [{clock}, {data}, {reset}, {1}, {1}, {0}]


def test_an_empty_socket_and_a_missing_row_read_high(boards):
    table = LogicSimulator(*boards, ports=[3])
    silent = [place for place in PLACES if table.heard(table.settle(addressing(*place), {(4, 2): 0})) != 1]
    assert silent == [(4, 2)]


def test_in_the_bootloader_every_reader_is_reset_and_no_line_floats(boards):
    table = LogicSimulator(*boards)
    levels = table.settle({})
    assert [at_every_socket(table, levels, pin) for pin in (RST, SDA, SCK, MOSI)] == [{0}, {1}, {0}, {0}]
    for value, nets in table.parts.values():
        assert value not in CHIPS or None not in map(levels.get, nets.values())


def test_five_volts_meets_only_what_can_take_it(boards):
    table = LogicSimulator(*boards)
    five_volt_nets = set(table.nano.values()) - {table.nano[NANO_GND]}
    for value, nets in table.parts.values():
        touched = {pin for pin, net in nets.items() if net in five_volt_nets}
        if value == "74LVC245":
            assert touched <= set(range(2, 10))
        elif value != "Arduino Nano" and value != "74HCT125":
            assert not touched or set(nets.values()) <= set(table.nano.values())
        if value in CHIPS:
            pins = {"245": 20, "125": 14}.get(value[-3:], 16)
            supply = table.nano[NANO_5V] if value == "74HCT125" else table.socket(0, 0)[VCC]
            assert (nets[pins], nets[pins // 2]) == (supply, table.nano[NANO_GND])
