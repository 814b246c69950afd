"""This module prints the auction game's treasures, trumps and power cards."""

from functools import partial

from companion.drawing.palette import CREAM, FOAM, GOLD, INK, NIGHT, TEAL, WHITE
from companion.drawing.vector import Drawing, Shape, line
from companion.games.base.message import Message
from companion.games.rlyeh.art import backs, emblems
from companion.games.rlyeh.rules.cards import BOX, POWERS, TIERS, TRUMPS, Treasure
from companion.printing.canvas import HAIRLINE, Box, Canvas, TextStyle
from companion.printing.layout import Layout, Piece, outline, paint_bleed, pictured_back
from companion.printing.options import PrintOptions

_TIER_COLOURS = {"shallow": (FOAM, INK), "middle": (TEAL, WHITE), "deep": (NIGHT, WHITE)}
# Trumps share it, since the 17 is bid face down like a power card (R13).
_BID_BACK = pictured_back(FOAM, backs.DEPTHS)


def add_treasures(layout: Layout) -> None:
    options = layout.options
    width, height = options.hand_card_mm
    if options.compact:
        layout.add_pieces(
            "treasures",
            [Piece(partial(_paint_folded, options, it)) for it in BOX.elements()],
            (2 * width, height),
        )
        return
    cards = [
        Piece(partial(_paint_treasure, options, it), partial(_paint_tier, options, it.tier))
        for it in BOX.elements()
    ]
    layout.add_pieces("treasures", cards, (width, height))


def add_trumps(layout: Layout) -> None:
    cards = [Piece(partial(_paint_trump, layout.options, trump), _BID_BACK) for trump in TRUMPS]
    layout.add_pieces("trumps", cards, layout.options.hand_card_mm)


def add_powers(layout: Layout) -> None:
    options = layout.options
    cards = [
        Piece(partial(_paint_power, options, suit, power), _BID_BACK)
        for suit in emblems.SUITS
        for power in POWERS
    ]
    layout.add_pieces("powers", cards, options.hand_card_mm)


def _frame(options: PrintOptions, canvas: Canvas, place: Box, colour: str) -> None:
    canvas.shapes(
        Shape(outline(place), options.background(CREAM)), Shape(outline(place.inset(2.5)), None, colour, 0.6)
    )


def _paint_treasure(options: PrintOptions, treasure: Treasure, canvas: Canvas, place: Box) -> None:
    # Every front is alike at its edges, where a careless cut would show it from behind.
    _frame(options, canvas, place, TEAL)
    canvas.draw(emblems.GEM if treasure.value else emblems.BONES, place.part(10, 9, 90, 43))
    canvas.text(treasure.value, place.part(10, 42, 90, 78), TextStyle(44, bold=True, centred=True))
    canvas.text(Message(f"tier.{treasure.tier}"), place.part(10, 78, 90, 92), TextStyle(11, centred=True))


def _paint_tier(options: PrintOptions, tier: str, canvas: Canvas, place: Box) -> None:
    colour, lettering = (WHITE, INK) if options.compact else _TIER_COLOURS[tier]
    if not options.compact:
        # One ground for all tiers, or a sliver of its neighbour's colour could mark a card.
        paint_bleed(canvas, place, CREAM)
        canvas.shapes(Shape(outline(place.inset(3.5)), colour, INK, 0.4))
    canvas.draw(emblems.TIERS[tier], place.part(18, 12, 82, 56))
    canvas.text(
        Message(f"tier.{tier}"), place.part(10, 58, 90, 74), TextStyle(15, True, lettering, centred=True)
    )
    values = "  ".join(map(str, TIERS[tier]))
    canvas.text(values, place.part(12, 76, 88, 85), TextStyle(11, True, lettering, centred=True))


def _paint_folded(options: PrintOptions, treasure: Treasure, canvas: Canvas, place: Box) -> None:
    """Paints a treasure beside its back, to be folded, since its tier must show on one-sided paper."""
    front, back = place.part(0, 0, 50, 100), place.part(50, 0, 100, 100)
    _paint_treasure(options, treasure, canvas, front)
    _paint_tier(options, treasure.tier, canvas, back)
    dashes = [
        line((back.left, back.top + y), (back.left, back.top + y + 2)) for y in range(1, int(back.height), 4)
    ]
    canvas.shapes(*(Shape(dash, stroke=INK, width=HAIRLINE) for dash in dashes))


def _paint_trump(options: PrintOptions, trump: str, canvas: Canvas, place: Box) -> None:
    _frame(options, canvas, place, GOLD)
    canvas.text(Message(f"trump.{trump}"), place.part(9, 7, 91, 21), TextStyle(13, bold=True, centred=True))
    canvas.draw(emblems.TRUMPS[trump], place.part(10, 23, 90, 57))
    canvas.text(Message(f"trump-text.{trump}"), place.part(10, 59, 90, 93), TextStyle(8, centred=True))


def _paint_power(options: PrintOptions, suit: Drawing, power: int, canvas: Canvas, place: Box) -> None:
    _frame(options, canvas, place, NIGHT)
    canvas.text(power, place.part(8, 6, 30, 19), TextStyle(13, bold=True, centred=True))
    canvas.draw(suit, place.part(74, 8, 90, 18))
    canvas.text(power, place.part(10, 22, 90, 68), TextStyle(54, bold=True, centred=True))
    canvas.draw(suit, place.part(10, 70, 90, 89))
