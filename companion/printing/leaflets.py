"""Pages of prose: the guide to the kit, and a rules leaflet for each game."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.drawing.palette import NIGHT, SKY
from companion.drawing.vector import Drawing, Shape, line
from companion.games.base.message import Message, Param
from companion.games.rlyeh.art import emblems as depths
from companion.games.rlyeh.rules.cards import TIERS, TRUMPS
from companion.games.wizard.art import clouds, emblems
from companion.printing.canvas import Box, Canvas, Style
from companion.printing.order import Order

_HEAD_MM = 27
_COLUMN_GAP = 9
_ICON_MM = 11


class Block(NamedTuple):
    """A paragraph, under a heading or beside a picture."""

    text: Param
    heading: Param | None = None
    picture: Drawing | None = None


class Leaflet(NamedTuple):
    title: Param
    subtitle: Param
    emblem: Drawing
    columns: tuple[Sequence[Block], Sequence[Block]]


def _section(group: str, name: str, **params: Param) -> Block:
    return Block(Message(f"kit.{group}.{name}.text", **params), Message(f"kit.{group}.{name}.heading"))


def wizard_rules(order: Order) -> Leaflet:
    left = [_section("wizard", name) for name in ("aim", "set-up", "turn", "laying", "round", "goal")]
    marks = [Block(Message(f"kit.wizard.mark.{mark}"), picture=emblems.MARKS[mark]) for mark in emblems.MARKS]
    right = [
        _section("wizard", "marks"),
        *marks,
        _section("wizard", "sheets"),
        Block(Message("kit.wizard.seal"), picture=clouds.SHEETS["seal"]),
        _section("wizard", "about", edition=order.edition.name),
    ]
    return Leaflet(
        Message("game.wizard"), Message("kit.wizard.subtitle"), clouds.castle(order.sky), (left, right)
    )


def auction_rules(order: Order) -> Leaflet:
    left = [_section("rlyeh", name) for name in ("aim", "set-up", "auction", "score", "end")]
    tiers = [
        Block(
            Message("kit.rlyeh.tier", tier=Message(f"tier.{tier}"), values=values), picture=depths.TIERS[tier]
        )
        for tier, values in TIERS.items()
    ]
    trumps = [
        Block(
            Message("kit.rlyeh.trump", trump=Message(f"trump.{it}"), text=Message(f"trump-text.{it}")),
            picture=depths.TRUMPS[it],
        )
        for it in TRUMPS
    ]
    right = [
        _section("rlyeh", "treasures"),
        *tiers,
        _section("rlyeh", "trumps"),
        *trumps,
        _section("rlyeh", "about"),
    ]
    return Leaflet(Message("game.rlyeh"), Message("kit.rlyeh.subtitle"), depths.TIERS["deep"], (left, right))


def guide(order: Order, contents: Sequence[Message], two_sided: bool) -> Leaflet:
    sizes = {"card": f"{order.card_mm:g}", "pitch": f"{order.pitch_mm:g}"}
    left = [
        _section("guide", "two-sided" if two_sided else "one-sided"),
        _section("guide", "board", **sizes),
        _section("guide", "folded" if order.compact else "tags"),
        _section("guide", "cutting"),
        _section("guide", "strips"),
    ]
    right = [_section("guide", "contents"), *map(Block, contents), _section("guide", "about")]
    subtitle = Message("kit.guide.subtitle", edition=order.edition.name)
    return Leaflet(Message("kit.title"), subtitle, clouds.start(order.sky), (left, right))


def paint_leaflet(leaflet: Leaflet, area: Box, canvas: Canvas) -> None:
    area = area.inset(4)
    emblem = Box(area.left, area.top, 21, 21)
    with canvas.clipped(emblem):
        canvas.draw(leaflet.emblem, emblem)
    words = Box(emblem.right + 5, area.top, area.width - emblem.width - 5, emblem.height)
    canvas.text(leaflet.title, words.part(0, 0, 100, 62), Style(24, bold=True, colour=NIGHT))
    canvas.text(leaflet.subtitle, words.part(0, 62, 100, 100), Style(11))
    rule = area.top + _HEAD_MM - 2
    canvas.shapes(Shape(line((area.left, rule), (area.right, rule)), stroke=SKY, width=0.8))

    width, style = (area.width - _COLUMN_GAP) / 2, Style(10.5)
    while any(
        _flow(canvas, blocks, 0, _HEAD_MM, width, style)[1] > area.height for blocks in leaflet.columns
    ):
        style = Style(style.points - 0.25)
    for number, blocks in enumerate(leaflet.columns):
        left = area.left + number * (width + _COLUMN_GAP)
        for content, place, text_style in _flow(canvas, blocks, left, area.top + _HEAD_MM, width, style)[0]:
            if isinstance(content, list):
                canvas.draw(content, place)
            else:
                canvas.text(content, place, text_style)


def _flow(
    canvas: Canvas, blocks: Sequence[Block], left: float, top: float, width: float, style: Style
) -> tuple[list[tuple[Param | Drawing, Box, Style]], float]:
    """Where each thing in a column goes, and where the column ends."""
    heading_style = Style(style.points * 1.2, bold=True, colour=NIGHT)
    placed: list[tuple[Param | Drawing, Box, Style]] = []
    for text, heading, picture in blocks:
        if heading:
            placed.append((heading, Box(left, top + 2.5, width, heading_style.line_height), heading_style))
            top += heading_style.line_height + 3
        indent = _ICON_MM + 3 if picture else 0
        height = max(
            len(canvas.lines(text, width - indent, style)) * style.line_height, _ICON_MM if picture else 0
        )
        if picture:
            placed.append((picture, Box(left, top, _ICON_MM, height), style))
        placed.append((text, Box(left + indent, top, width - indent, height), style))
        top += height + 1.8
    return placed, top
