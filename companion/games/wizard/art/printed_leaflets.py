"""This module prints the wizard game's rules, and the kit's guide, which is mostly about its board."""

from functools import partial

from companion.drawing.palette import SKY
from companion.games.base.message import Message
from companion.games.wizard.art import clouds, emblems
from companion.games.wizard.art.printed_sizes import card_mm, edition_of, pitch_mm
from companion.games.wizard.rules.edition import shown_name
from companion.printing.canvas import Canvas
from companion.printing.layout import Layout
from companion.printing.leaflets import Block, Leaflet, paint_leaflet, section


def add_rules(layout: Layout) -> None:
    options = layout.options
    left = [section("wizard", name) for name in ("aim", "set-up", "turn", "laying", "round", "goal")]
    marks = [Block(Message(f"kit.wizard.mark.{mark}"), picture=emblems.MARKS[mark]) for mark in emblems.MARKS]
    right = [
        section("wizard", "marks"),
        *marks,
        section("wizard", "sheets"),
        Block(Message("kit.wizard.seal"), picture=clouds.SHEETS["seal"]),
        section("wizard", "about", edition=shown_name(edition_of(options))),
    ]
    emblem = clouds.castle(options.background(SKY))
    leaflet = Leaflet(Message("game.wizard"), Message("kit.wizard.subtitle"), emblem, (left, right))
    layout.add_page("wizard-rules", partial(paint_leaflet, leaflet, layout.area))


def add_guide(layout: Layout) -> None:
    layout.add_page("guide", partial(_paint_guide, layout))


def _paint_guide(layout: Layout, canvas: Canvas) -> None:
    """Words the guide only as it is painted, since by then every page has its number."""
    options = layout.options
    left = [
        section("guide", "two-sided" if layout.two_sided else "one-sided"),
        section("guide", "board", card=f"{card_mm(options):g}", pitch=f"{pitch_mm(options):g}"),
        section("guide", "folded" if options.compact else "tags"),
        section("guide", "cutting"),
        section("guide", "strips"),
    ]
    contents = [
        Block(Message("kit.guide.entry", part=Message(f"kit.part.{part}"), pages=pages))
        for part, pages in layout.page_ranges().items()
        if part != "guide"
    ]
    right = [section("guide", "contents"), *contents, section("guide", "about")]
    subtitle = Message("kit.guide.subtitle", edition=shown_name(edition_of(options)))
    emblem = clouds.start(options.background(SKY))
    paint_leaflet(Leaflet(Message("kit.title"), subtitle, emblem, (left, right)), layout.area, canvas)
