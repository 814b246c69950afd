"""Writes the parts list: what the netlists hold, and what holds them together. Prices are estimates."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from hardware import camera, markdown, power, reader
from hardware.circuit import kinds
from hardware.circuit.board import CircuitBoard
from hardware.circuit.circuits import Circuits
from hardware.circuit.kinds import PartKind
from hardware.circuit.pi import HEADER
from hardware.perfboard.layout import HUB_STOCK, ROW_STOCK
from hardware.plan import LID, RAIL_WIDTH, SPACER, STANDOFF, WALL, WALL_HEIGHT, Plan

_SPARES = 0.1
_DOLLARS_A_SQUARE_METRE = {LID: 18, WALL: 35}


class Item(NamedTuple):
    """An Item is one line of the parts list."""

    quantity: int
    name: str
    dollars: float  # each
    use: str = ""

    @property
    def cost(self) -> float:
        return self.quantity * self.dollars


def shopping_list(plan: Plan, circuits: Circuits) -> dict[str, list[Item]]:
    boards = [circuits.hub, *[circuits.row] * len(plan.rows)]
    return {
        "Pad and panel": [*_from_netlists([circuits.pad, circuits.panel]), *_pad_and_panel(circuits)],
        "Hub and row boards": [*_from_netlists(boards), *_sockets(boards), *_perfboard(plan)],
        "Readers, tags and cables": _readers(plan),
        "Supply": _supply(plan),
        "Box": _box(plan),
        "Pi and camera": [Item(1, _named(kinds.PI), kinds.PI.dollars), *_camera(plan)],
    }


def _named(kind: PartKind) -> str:
    return f"{kind.name}: {kind.description}"


def _from_netlists(boards: list[CircuitBoard]) -> list[Item]:
    uses: dict[tuple[str, float], list[tuple[str, str]]] = defaultdict(list)
    for board in boards:
        for ref, (kind, _) in board.parts.items():
            if kind != kinds.PI:  # the pad and the panel share it
                uses[_named(kind), kind.dollars].append((board.name, ref))
    return [Item(len(refs), name, dollars, _by_board(refs)) for (name, dollars), refs in sorted(uses.items())]


def _by_board(uses: list[tuple[str, str]]) -> str:
    refs: dict[str, list[str]] = defaultdict(list)
    for board, ref in sorted(set(uses), key=lambda use: (len(use[1]), use)):
        refs[board].append(ref)
    return "; ".join(f"{board} {' '.join(refs[board])}" for board in sorted(refs))


def _sockets(boards: list[CircuitBoard]) -> list[Item]:
    chips = Counter(
        len(part.kind.pins) for board in boards for ref, part in board.parts.items() if ref.startswith("U")
    )
    return [
        *(
            Item(count, f"DIP socket, {pins} pins", 0.12, "Under each chip")
            for pins, count in sorted(chips.items())
        ),
        Item(2, "Female header, 1 x 15, 2.54 mm", 0.3, "Under the Nano"),
    ]


def _perfboard(plan: Plan) -> list[Item]:
    name = "Perfboard with a pad to each hole (not stripboard), {} x {} mm, at least {} x {} holes"
    return [
        Item(1, name.format(*HUB_STOCK.millimetres, *HUB_STOCK.holes), 2.5, "Hub"),
        Item(len(plan.rows), name.format(*ROW_STOCK.millimetres, *ROW_STOCK.holes), 0.9, "Row boards"),
        Item(1, "Tinned copper wire, 22 AWG, 10 m", 3, "Bare wires"),
        Item(1, "Insulated solid wire, 26 AWG, 30 m in several colours", 8, "Insulated wires"),
        Item(1, "USB data cable to fit the Nano, 1 m", 2.5),
    ]


def _leads(count: int, length: int, use: str) -> Item:
    return Item(count, f"Lead: 8 copper jumper wires, female to female, {length} mm", 0.002 * length, use)


def _pad_and_panel(circuits: Circuits) -> list[Item]:
    wires = sum(pin.ref == HEADER for pins in circuits.panel.nets.values() for pin in pins)
    return [
        _leads(1, 200, "Pad"),
        Item(wires, "Jumper wire with a female end, 300 mm", 0.08, "Panel"),
        Item(1, "Plastic case, about 200 x 150 x 60 mm", 8, "Holds both, and the Pi"),
    ]


def _with_spares(count: int) -> int:
    return count + math.ceil(count * _SPARES)


def _readers(plan: Plan) -> list[Item]:
    readers, cards = len(plan.readers), plan.edition.deck.total()
    ribbon_metres = math.ceil(sum(map(plan.ribbon_length, plan.rows)) / 1000)
    leads = Counter(map(plan.lead_length, plan.readers))
    return [
        Item(_with_spares(readers), _named(kinds.READER), kinds.READER.dollars, f"{readers}, and spares"),
        Item(_with_spares(cards), "NTAG213 sticker, round, 25 mm", 0.2, f"{cards} cloud cards, and spares"),
        *(_leads(count, length, "Reader to row board") for length, count in sorted(leads.items())),
        Item(ribbon_metres, "Ribbon cable, 20-way, 1.27 mm, 28 AWG, by the metre", 1.5, "Row board to hub"),
        Item(
            _with_spares(2 * len(plan.rows)), "IDC socket, 2 x 10, with a key", 0.3, "Ribbon ends, and spares"
        ),
    ]


def _supply(plan: Plan) -> list[Item]:
    return [
        Item(1, "Mains adapter, 12 V, 1.5 A or more, safety-approved", 9),
        Item(1, "Barrel socket with screw terminals, to fit it", 0.8),
        Item(1, f"Step-down module, 12 V in, fixed {power.VOLTS} V out, {power.SUPPLY_AMPS} A or more", 12),
        Item(1, "In-line fuse holder, 5 x 20 mm", 1),
        Item(3, f"Fuse, 5 x 20 mm, slow, {power.Budget(plan).fuse:g} A", 0.3, "1, and spares"),
        Item(1, "Red and black wire, 20 AWG, 1 m", 1),
    ]


def _plywood(count: int, thickness: int, length: int, width: int, use: str) -> Item:
    dollars = length * width / 1e6 * _DOLLARS_A_SQUARE_METRE[thickness]
    return Item(count, f"Plywood, {thickness} mm, {length} x {width} mm", dollars, use)


def _box(plan: Plan) -> list[Item]:
    (width, length), screws = plan.lid, len(reader.HOLES) * len(plan.readers)
    inside = length - 2 * WALL
    return [
        _plywood(1, LID, width, length, "Lid"),
        _plywood(2, WALL, width, WALL_HEIGHT, "North and south walls"),
        _plywood(2, WALL, inside, WALL_HEIGHT, "West and east walls"),
        _plywood(2, WALL, inside, RAIL_WIDTH, "Rails"),
        Item(screws, "Nylon screw, M3 x 12, countersunk, with nut", 0.05, "Readers"),
        Item(screws, f"Nylon spacer, M3, {SPACER} mm, unthreaded", 0.02, "Readers"),
        Item(
            4 * (len(plan.rows) + 1),
            f"Standoff, {STANDOFF} mm, unthreaded, with a 2 x 16 mm wood screw",
            0.08,
            "Perfboards",
        ),
        Item(1, "Wood glue, 3 x 30 mm wood screws, cable ties and four rubber feet", 7),
    ]


def _camera(plan: Plan) -> list[Item]:
    mount = camera.Mount(plan)
    timber = "Timber, {} x {} mm, ".format(*camera.TIMBER)
    return [
        Item(
            1,
            f"USB webcam, 1080p, about {mount.diagonal:g}° diagonal, with a tripod thread and 2 m of cable",
            40,
        ),
        Item(1, "Small ball head, and a 1/4 inch UNC bolt, 50 mm, for its base", 6),
        Item(1, f"{timber}{mount.post} mm", 0.003 * mount.post, "Post"),
        Item(1, f"{timber}{mount.arm} mm", 0.003 * mount.arm, "Arm"),
        _plywood(1, LID, camera.BRACE, camera.BRACE, "Brace: cut it corner to corner"),
        Item(8, "Wood screw, 4 x 30 mm", 0.05, "Post, arm and brace"),
    ]


def _dollars(items: Iterable[Item]) -> str:
    return f"{math.fsum(item.cost for item in items):.0f}"


def parts_page(plan: Plan, circuits: Circuits) -> str:
    groups = shopping_list(plan, circuits)
    everything = [item for items in groups.values() for item in items]
    totals = [(name, _dollars(items)) for name, items in groups.items()]
    blocks = [
        "For a map of {} by {} ".format(*plan.edition.map.size)
        + f"at a pitch of {plan.pitch:g} mm: {len(plan.readers)} readers on {len(plan.rows)} row boards. "
        "Quantities are calculated. **Every price is an estimate**, in US dollars, for parts bought "
        "in packs from online marketplaces, without postage.",
        markdown.table(("Group", "US$"), [*totals, ("**In all**", f"**{_dollars(everything)}**")]),
    ]
    for name, items in groups.items():
        rows = [
            (item.quantity, item.name, item.use, f"{item.dollars:.2f}", f"{item.cost:.2f}") for item in items
        ]
        blocks += [f"## {name}", markdown.table(("Count", "Part", "For", "Each", "US$"), rows)]
    return markdown.page("Parts", *blocks)
