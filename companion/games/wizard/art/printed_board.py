"""This module prints the board, in tiles that meet on grid lines, and marker strips for a boxed board."""

from functools import partial
from itertools import pairwise, product

from companion.drawing.palette import HAZE, INK, NIGHT, SKY
from companion.drawing.vector import Shape, box, polygon
from companion.games.base.message import Message
from companion.games.wizard.art import clouds
from companion.games.wizard.art.printed_sizes import edition_of, pitch_mm
from companion.games.wizard.rules.map import CASTLE, START
from companion.printing.canvas import HAIRLINE, Box, Canvas, TextStyle
from companion.printing.layout import Layout, Piece, cut_marks, outline
from companion.printing.options import PrintOptions
from companion.squares import column_and_row, square_at
from vision import markers


def add_board(layout: Layout) -> None:
    options, area = layout.options, layout.area
    rows, pitch = edition_of(options).board, pitch_mm(options)
    down = list(pairwise(_cuts(len(rows), area.height / pitch)))
    across = list(pairwise(_cuts(len(rows[0]), area.width / pitch)))
    for (row, (top, bottom)), (column, (left, right)) in product(enumerate(down, 1), enumerate(across, 1)):
        tile = Box(area.left, area.top, (right - left) * pitch, (bottom - top) * pitch)
        caption = Message("kit.tile", row=row, rows=len(down), column=column, columns=len(across))
        origin = (tile.left - left * pitch, tile.top - top * pitch)
        layout.add_page("board", partial(_paint_tile, options, tile, origin), caption)


def _cuts(squares: int, room: float) -> list[float]:
    """Returns where tiles begin and end, in squares. No seam crosses a square or a marker."""
    cuts: list[float] = [-markers.BORDER]
    lines = [*range(1, max(squares, 2)), squares + markers.BORDER]
    for here, following in pairwise(lines):
        if following - cuts[-1] > room:
            cuts.append(here)
    return [*cuts, lines[-1]]


def _paint_tile(options: PrintOptions, tile: Box, origin: tuple[float, float], canvas: Canvas) -> None:
    board, pitch = edition_of(options).map, pitch_mm(options)

    def at(x: float, y: float, side: float) -> Box:
        return Box(origin[0] + x * pitch, origin[1] + y * pitch, side * pitch, side * pitch)

    def on_tile(place: Box) -> bool:
        return (
            tile.left < place.left + place.width / 2 < tile.right
            and tile.top < place.top + place.height / 2 < tile.bottom
        )

    for square, kind in board.kinds.items():
        if on_tile(place := at(*column_and_row(square), 1)):
            _paint_square(options, square, kind, canvas, place)
    for marker in markers.layout(*board.size):
        if on_tile(place := at(marker.left, marker.top, markers.SIZE)):
            _paint_marker(marker, canvas, place)
    canvas.shapes(Shape(outline(tile), stroke=SKY, width=HAIRLINE))
    cut_marks([tile], canvas)


def _paint_square(options: PrintOptions, square: str, kind: str, canvas: Canvas, place: Box) -> None:
    sky = options.background(HAZE)
    with canvas.clipped(place):
        if kind in (START, CASTLE):
            canvas.draw(clouds.start(sky) if kind == START else clouds.castle(sky), place)
            canvas.text(
                square, place.part(3, 2, 22, 16), TextStyle(place.height / 4, bold=True, colour=NIGHT)
            )
        else:
            canvas.draw(clouds.space(sky), place)
            canvas.text(
                square, place.part(30, 42, 70, 61), TextStyle(place.height / 3, True, NIGHT, centred=True)
            )
        canvas.shapes(Shape(outline(place), stroke=SKY, width=0.8))


def _paint_marker(marker: markers.Marker, canvas: Canvas, place: Box) -> None:
    cells = marker.black_cells()
    side = 100 / len(cells)
    # One path, so that no renderer leaves hairlines between the cells.
    black = [
        box(x * side, y * side, (x + 1) * side, (y + 1) * side)
        for y, row in enumerate(cells)
        for x, is_black in enumerate(row)
        if is_black
    ]
    canvas.draw([Shape(sum(black, ()), "#000000")], place)


def add_marker_strips(layout: Layout) -> None:
    """Adds the strips at the edition's own pitch, since they go round a board that we did not print."""
    edition = edition_of(layout.options)
    every = markers.layout(*edition.map.size)
    length, depth = edition.pitch_mm, edition.pitch_mm * markers.BORDER
    for sides, size in (("NS", (length, depth)), ("EW", (depth, length))):
        strips = [Piece(partial(_paint_strip, marker, length)) for marker in every if marker.side in sides]
        layout.add_pieces("markers", strips, size)


def _paint_strip(marker: markers.Marker, pitch: float, canvas: Canvas, place: Box) -> None:
    _paint_marker(marker, canvas, place.middle(markers.SIZE * pitch))
    ends = ((2, 5, 21, 95), (79, 5, 98, 95)) if marker.side in "NS" else ((5, 2, 95, 21), (5, 79, 95, 98))
    name, arrow = (place.part(*end) for end in ends)
    canvas.text(square_at(*marker.beside), name, TextStyle(pitch / 4, bold=True, centred=True))
    towards_grid = {
        "N": [(15, 25), (85, 25), (50, 85)],
        "E": [(75, 15), (75, 85), (15, 50)],
        "S": [(15, 75), (85, 75), (50, 15)],
        "W": [(25, 15), (25, 85), (85, 50)],
    }
    canvas.draw([Shape(polygon(towards_grid[marker.side]), INK)], arrow)
