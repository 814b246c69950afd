"""Draws the drilling template, as a PDF at actual size: a key, then the lid in tiles of whole squares."""

from collections import defaultdict
from datetime import UTC, datetime

from fpdf import FPDF, ViewerPreferences

from companion.drawing.vector import Point
from companion.squares import Square, column_and_row
from hardware import reader
from hardware.plan import SPACER, Plan

# This part of an A4 page also prints on Letter.
_LEFT, _TOP, _WIDTH, _HEIGHT = 12, 30, 186, 232
_RULER = 100
_KEY = 150
_GREY = 150


def drilling_template(plan: Plan) -> bytes:
    pdf = FPDF(unit="mm", format="A4")
    pdf.set_title("Drilling template")
    pdf.set_creation_date(datetime.fromtimestamp(0, UTC))  # so that the same plan gives the same file
    pdf.set_compression(False)  # compressed bytes differ between builds of zlib
    pdf.set_auto_page_break(False)
    pdf.viewer_preferences = ViewerPreferences(print_scaling="None")
    tiles = _tiles(plan)
    _key_page(pdf, plan, tiles)
    for squares in tiles:
        _tile_page(pdf, plan, squares)
    return bytes(pdf.output())


def _tiles(plan: Plan) -> list[list[Square]]:
    across, down = int(_WIDTH // plan.pitch), int((_HEIGHT - _overhang(plan)) // plan.pitch)
    tiles: dict[tuple[int, int], list[Square]] = defaultdict(list)
    for square in plan.readers:
        column, row = column_and_row(square)
        tiles[row // down, column // across].append(square)
    return [tiles[place] for place in sorted(tiles)]


def _overhang(plan: Plan) -> float:
    return max(0, reader.SOUTH_END - plan.pitch / 2)


def _new_page(pdf: FPDF, heading: str) -> None:
    pdf.add_page()
    pdf.set_font("Helvetica", "B", 12)
    pdf.text(_LEFT, _TOP - 8, f"Page {pdf.page}: {heading}")
    pdf.set_font("Helvetica", size=10)
    pdf.set_draw_color(0)
    y = _TOP + _HEIGHT + 10
    pdf.line(_LEFT, y, _LEFT + _RULER, y)
    for x in range(_LEFT, _LEFT + _RULER + 1, 10):
        pdf.line(x, y - 2, x, y)
    pdf.text(_LEFT + _RULER + 4, y, f"This must measure {_RULER} mm. Print at actual size.")


def _key_page(pdf: FPDF, plan: Plan, tiles: list[list[Square]]) -> None:
    (width, length), (columns, rows) = plan.lid, plan.edition.map.size
    wests = ", ".join(f"{plan.grid(column, 0)[0]:g}" for column in range(columns + 1))
    norths = ", ".join(f"{plan.grid(0, row)[1]:g}" for row in range(rows + 1))
    steps = (
        f"1. Cut the lid to {width} x {length} mm, and mark its top face and its north edge.",
        f"2. Rule the grid on the top face, at {wests} mm from the west edge, "
        f"and {norths} mm from the north edge.",
        "3. Lay a module on page 2. Its holes are estimated: drill nothing until yours match the crosses.",
        "4. Cut out each page's squares, and tape them on the same squares of the grid. The key below gives "
        "each square's page, and is not to scale.",
        f"5. Drill each cross {reader.HOLE_DIAMETER} mm, and countersink it from the top until a screw lies "
        f"flush. The modules hang underneath, on {SPACER} mm spacers.",
    )
    _new_page(pdf, "drilling template for the lid, seen from above")
    pdf.set_xy(_LEFT, _TOP)
    pdf.multi_cell(_WIDTH, 5.5, "\n".join(steps), align="L")

    scale, top = _KEY / max(plan.lid), pdf.y + 12
    pdf.text(_LEFT + width * scale / 2 - 4, top - 2, "North")
    pdf.rect(_LEFT, top, width * scale, length * scale)
    labels = {square: f"p. {page}" for page, squares in enumerate(tiles, 2) for square in squares}
    for square in plan.edition.map.kinds:
        west, north = plan.grid(*column_and_row(square))
        x, y = _LEFT + west * scale, top + north * scale
        pdf.rect(x, y, plan.pitch * scale, plan.pitch * scale)
        pdf.text(x + 2, y + 5, square)
        pdf.text(x + 2, y + 11, labels.get(square, "none"))


def _tile_page(pdf: FPDF, plan: Plan, squares: list[Square]) -> None:
    _new_page(pdf, f"{' '.join(squares)}. North is up.")
    half = plan.pitch / 2
    west, north = (min(values) - half for values in zip(*map(plan.centre, squares), strict=True))

    def on_page(place: Point) -> Point:
        return _LEFT + place[0] - west, _TOP + place[1] - north

    for square in squares:
        x, y = on_page(plan.centre(square))
        pdf.set_draw_color(_GREY)
        pdf.rect(x - reader.WIDTH / 2, y + reader.NORTH_END, reader.WIDTH, reader.LENGTH)
        pdf.text(x - pdf.get_string_width(square) / 2, y + 1, square)
        pdf.text(x - pdf.get_string_width("header end") / 2, y + reader.HEADER - 8, "header end")
        pdf.set_draw_color(0)
        pdf.rect(x - half, y - half, plan.pitch, plan.pitch)
        for hole in plan.holes(square):
            _cross(pdf, *on_page(hole))


def _cross(pdf: FPDF, x: float, y: float) -> None:
    pdf.line(x - 3, y, x + 3, y)
    pdf.line(x, y - 3, x, y + 3)
