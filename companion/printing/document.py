"""Puts the parts of the kit together as one PDF."""

from collections.abc import Callable, Sequence
from functools import partial

from companion.drawing.palette import INK
from companion.drawing.vector import Shape, line
from companion.games.base.errors import BadInput
from companion.games.base.message import Message, Param
from companion.games.rlyeh.art import printed_cards as auction
from companion.games.wizard.art import printed_board as board
from companion.games.wizard.art import printed_pieces as wizard
from companion.printing import leaflets
from companion.printing.canvas import HAIRLINE, Box, Canvas, Style
from companion.printing.layout import Layout, Painting
from companion.printing.order import Order

RULER_MM = 100

_PIECES: dict[str, Callable[[Layout], None]] = {
    "board": board.add_board,
    "clouds": wizard.add_clouds,
    "spells": wizard.add_spells,
    "sheets": wizard.add_sheets,
    "mana": wizard.add_mana,
    "treasures": auction.add_treasures,
    "trumps": auction.add_trumps,
    "powers": auction.add_powers,
    "markers": board.add_marker_strips,
}
_LEAFLETS = {"wizard-rules": leaflets.wizard_rules, "rlyeh-rules": leaflets.auction_rules}


def make_pdf(order: Order) -> tuple[bytes, int]:
    """The file, and its number of pages."""
    layout = Layout(order)
    for part in order.parts:
        if part in _PIECES:
            _PIECES[part](layout)
        elif part in _LEAFLETS:
            layout.add_page(part, partial(leaflets.paint_leaflet, _LEAFLETS[part](order), layout.area))
        else:
            layout.add_page(part, partial(_paint_guide, layout))
    if not layout.pages:
        raise BadInput("input.nothing-to-print")

    # If any sheet has a back, every sheet gets one, so that the whole file can be printed two-sided.
    sides: list[tuple[Sequence[Painting], Param]] = []
    for page in layout.pages:
        sides.append((page.front, tuple(page.captions)))
        if layout.two_sided:
            sides.append((page.back, Message("kit.backs" if page.back else "kit.blank")))
    canvas = Canvas(order, Message("kit.title"), layout.two_sided)
    for number, (paintings, caption) in enumerate(sides, 1):
        canvas.new_page()
        for paint in paintings:
            paint(canvas)
        is_back = layout.two_sided and number % 2 == 0
        _paint_foot(canvas, layout.area, Message("kit.foot", page=number, caption=caption), ruler=not is_back)
    return canvas.output(), len(sides)


def _paint_guide(layout: Layout, canvas: Canvas) -> None:
    step, contents = 2 if layout.two_sided else 1, []
    for part in layout.order.parts[1:]:
        if sheets := [number for number, page in enumerate(layout.pages) if part in page.parts]:
            first, last = sheets[0] * step + 1, sheets[-1] * step + step
            pages = first if first == last else f"{first}-{last}"
            contents.append(Message("kit.guide.entry", part=Message(f"kit.part.{part}"), pages=pages))
    leaflets.paint_leaflet(leaflets.guide(layout.order, contents, layout.two_sided), layout.area, canvas)


def _paint_foot(canvas: Canvas, area: Box, caption: Message, ruler: bool) -> None:
    top = area.bottom + 5.5
    canvas.text(caption, Box(area.left, top, area.width - RULER_MM - 4, 6), Style(7))
    if not ruler:
        return
    left, base = area.right - RULER_MM, top + 6
    ticks = [
        line((left + mm, base), (left + mm, base - (2.4 if mm % 10 == 0 else 1)))
        for mm in range(RULER_MM + 1)
    ]
    canvas.shapes(
        *(
            Shape(each, stroke=INK, width=HAIRLINE)
            for each in (*ticks, line((left, base), (area.right, base)))
        )
    )
    canvas.text(Message("kit.ruler", mm=RULER_MM), Box(left, top, RULER_MM, 3.4), Style(7, centred=True))
