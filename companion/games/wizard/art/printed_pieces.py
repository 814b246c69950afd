"""This module prints the wizard game's cloud cards, spells, sheets and mana chips."""

from functools import partial

from companion.drawing.palette import CREAM, INK, LILAC, NIGHT, SKY, VIOLET, WHITE
from companion.drawing.vector import Drawing, Shape, circle
from companion.games.base.message import Message
from companion.games.wizard.art import backs, clouds, spells
from companion.games.wizard.art.printed_sizes import card_mm, edition_of
from companion.games.wizard.rules.cards import SHEETS
from companion.printing.canvas import Box, Canvas, TextStyle
from companion.printing.layout import Layout, Piece, outline, paint_bleed, pictured_back
from companion.printing.options import PrintOptions

TAG_MM = 25
MANA_CHIPS = 24
_CHIP_MM = 20


def add_clouds(layout: Layout) -> None:
    options = layout.options
    cards = [
        Piece(partial(_paint, clouds.card(face, sky=options.background(SKY))), _paint_cloud_back)
        for face in edition_of(options).deck.elements()
    ]
    layout.add_pieces("clouds", cards, (card_mm(options), card_mm(options)))


def add_spells(layout: Layout) -> None:
    options = layout.options
    back = pictured_back(LILAC, backs.SPELL)
    cards = [
        Piece(partial(_paint_spell, options, spell), back)
        for spell in edition_of(options).spell_deck.elements()
    ]
    layout.add_pieces("spells", cards, options.hand_card_mm)


def add_sheets(layout: Layout) -> None:
    """Adds one sheet for each spell card that lays one."""
    laid = [spell for spell in edition_of(layout.options).spell_deck.elements() if spell in SHEETS]
    side = card_mm(layout.options) * clouds.SHEET_SIZE / 100
    layout.add_pieces(
        "sheets", [Piece(partial(_paint, clouds.SHEETS[sheet])) for sheet in laid], (side, side)
    )


def add_mana(layout: Layout) -> None:
    layout.add_pieces(
        "mana", [Piece(partial(_paint_chip, layout.options))] * MANA_CHIPS, (_CHIP_MM, _CHIP_MM)
    )


def _paint(drawing: Drawing, canvas: Canvas, place: Box) -> None:
    canvas.draw(drawing, place)


def _paint_cloud_back(canvas: Canvas, place: Box) -> None:
    paint_bleed(canvas, place, SKY)
    canvas.draw(backs.CLOUD, place)
    spot = place.middle(TAG_MM)
    canvas.draw([Shape(circle(50, 50, 50), WHITE, NIGHT, 1.2)], spot)
    canvas.text(Message("kit.tag"), spot.inset(4), TextStyle(8, colour=NIGHT, centred=True))


def _paint_spell(options: PrintOptions, spell: str, canvas: Canvas, place: Box) -> None:
    edition = edition_of(options)
    canvas.shapes(
        Shape(outline(place), options.background(LILAC)),
        Shape(outline(place.inset(2.2)), options.background(CREAM), VIOLET, 0.4),
    )
    canvas.text(edition.spell_name(spell), place.part(9, 6, 66, 21), TextStyle(13, bold=True))
    canvas.draw(spells.MANA, place.part(66, 8, 79, 19))
    canvas.text(
        edition.spells[spell].price, place.part(78, 6, 93, 21), TextStyle(15, bold=True, centred=True)
    )
    canvas.draw(spells.EMBLEMS.get(spell, spells.WAND), place.part(10, 23, 90, 56))
    canvas.text(edition.spell_text(spell), place.part(9, 58, 91, 94), TextStyle(8, centred=True))


def _paint_chip(options: PrintOptions, canvas: Canvas, place: Box) -> None:
    canvas.draw([Shape(circle(50, 50, 45), options.background(LILAC), INK, 2.5)], place)
    canvas.draw(spells.MANA, place.part(20, 17, 80, 77))
