"""Reads a netlist as KiCad would: by part and pin number, knowing nothing of the code that wrote it."""

import re
from typing import NamedTuple


class NetlistPart(NamedTuple):
    """A NetlistPart is one part as the file gives it, with the net on each of its pins."""

    value: str
    purpose: str
    nets: dict[int, str]


def read_netlist(data):
    components, nets = data.decode().split("(nets")
    found = re.findall(r'\(ref "(\w+)"\) \(value "(.*?)"\) \(description "(.*?)"\)', components)
    parts = {ref: NetlistPart(value, purpose, {}) for ref, value, purpose in found}
    for name, nodes in re.findall(r'\(name "(.*?)"\)(.*)', nets):
        for ref, pin in re.findall(r'\(ref "(\w+)"\) \(pin "(\d+)"\)', nodes):
            parts[ref].nets[int(pin)] = name
    return parts
