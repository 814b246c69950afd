"""Writes a perfboard's parts and wires as lists to tick off."""

from hardware import markdown
from hardware.circuit.packages import Hole
from hardware.perfboard.layout import PerfboardLayout
from hardware.perfboard.wires import wires


def _name(hole: Hole) -> str:
    return "{},{}".format(*hole)


def perfboard_page(layout: PerfboardLayout, title: str) -> str:
    board, every_wire = layout.board, wires(layout)
    pin_at = {hole: pin for pin, hole in layout.holes.items()}

    def end(hole: Hole) -> str:
        return f"**{_name(hole)}** ({pin_at[hole].ref} pin {pin_at[hole].number})"

    parts = [
        (ref, kind.name, purpose, *(_name(layout.places[ref].hole(kind.package.holes[at])) for at in (0, -1)))
        for ref, (kind, purpose) in sorted(board.parts.items(), key=lambda part: _natural(part[0]))
    ]
    bare = [(wire.net, " ".join(map(_name, wire.holes))) for wire in every_wire if wire.bare]
    insulated = [(wire.net, *map(end, wire.holes)) for wire in every_wire if not wire.bare]
    return markdown.page(
        title,
        "Hole 12,3 is in column 12 and row 3. Columns count from the left on the parts side, so from the "
        f"right on the solder side. The wires are calculated from [the netlist]({board.name}.net).",
        f"![Both sides of the board]({board.name}.svg)",
        "## Parts",
        "Pin 1 is the dot on a resistor network, the long leg of an electrolytic and TX on the Nano. "
        "Turn each chip's notch and each box header's slot as drawn, and a screw terminal's mouths outwards.",
        markdown.table(("Part", "Value", "Purpose", "Pin 1", "Last pin"), parts),
        f"## Bare wires ({len(bare)})",
        "Lay each straight along its pins, and solder it to every one.",
        markdown.table(("Net", "Holes"), bare),
        f"## Insulated wires ({len(insulated)})",
        "Solder each at its ends only. These are the thin lines in the drawing.",
        markdown.table(("Net", "From", "To"), insulated),
    )


def _natural(ref: str) -> tuple[str, int]:
    letters = ref.rstrip("0123456789")
    return letters, int(ref.removeprefix(letters))
