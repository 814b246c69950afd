"""Generates every file that a builder needs for one edition."""

from hardware.camera import Mount, camera_page
from hardware.circuit.circuits import Circuits
from hardware.drawings.cables import cables_drawing
from hardware.drawings.mount import mount_drawing
from hardware.drawings.perfboard import perfboard_drawing
from hardware.drawings.pi import pad_drawing, panel_drawing
from hardware.drawings.section import section_drawing
from hardware.drawings.underside import underside_drawing
from hardware.perfboard.layout import hub_layout, row_layout
from hardware.perfboard.page import perfboard_page
from hardware.plan import Plan, Unbuildable
from hardware.power import power_page
from hardware.shopping import parts_page
from hardware.template import drilling_template


def outputs(plan: Plan, circuits: Circuits) -> dict[str, bytes]:
    """Returns the files' contents by name, or raises Unbuildable if a circuit fails its electrical check."""
    for board in circuits:
        errors, warnings = board.check()
        if errors or warnings:
            raise Unbuildable(
                "\n".join([f"The {board.name} fails its electrical check:", *errors, *warnings])
            )

    texts = {f"{board.name}.net": board.kicad_netlist() for board in circuits}
    for layout, title in ((hub_layout(circuits.hub), "The hub"), (row_layout(circuits.row), "The row board")):
        texts[f"{layout.board.name}.md"] = perfboard_page(layout, title)
        texts[f"{layout.board.name}.svg"] = perfboard_drawing(layout, title)
    texts |= {
        "parts.md": parts_page(plan, circuits),
        "power.md": power_page(plan),
        "camera.md": camera_page(plan),
        "pad.svg": pad_drawing(circuits.pad),
        "panel.svg": panel_drawing(circuits.panel),
        "cables.svg": cables_drawing(plan),
        "underside.svg": underside_drawing(plan),
        "section.svg": section_drawing(plan),
        "camera-mount.svg": mount_drawing(Mount(plan)),
    }
    return {name: text.encode() for name, text in texts.items()} | {"template.pdf": drilling_template(plan)}
