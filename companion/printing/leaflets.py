"""This module sets a page of prose in two columns, such as a game's rules."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.drawing.palette import NIGHT, SKY
from companion.drawing.vector import Drawing, Shape, line
from companion.games.base.message import Message, Param
from companion.printing.canvas import Box, Canvas, TextStyle

_HEAD_MM = 27
_COLUMN_GAP = 9
_ICON_MM = 11


class Block(NamedTuple):
    """A Block is a paragraph, which may stand under a heading or beside a picture."""

    text: Param
    heading: Param | None = None
    picture: Drawing | None = None


class Leaflet(NamedTuple):
    """A Leaflet is the content of one page of prose."""

    title: Param
    subtitle: Param
    emblem: Drawing
    columns: tuple[Sequence[Block], Sequence[Block]]


def section(group: str, name: str, **params: Param) -> Block:
    """Returns the heading and the paragraph that the catalogue has under `kit.GROUP.NAME`."""
    return Block(Message(f"kit.{group}.{name}.text", **params), Message(f"kit.{group}.{name}.heading"))


def paint_leaflet(leaflet: Leaflet, area: Box, canvas: Canvas) -> None:
    """Paints the leaflet in the largest type at which both columns fit."""
    area = area.inset(4)
    emblem = Box(area.left, area.top, 21, 21)
    with canvas.clipped(emblem):
        canvas.draw(leaflet.emblem, emblem)
    words = Box(emblem.right + 5, area.top, area.width - emblem.width - 5, emblem.height)
    canvas.text(leaflet.title, words.part(0, 0, 100, 62), TextStyle(24, bold=True, colour=NIGHT))
    canvas.text(leaflet.subtitle, words.part(0, 62, 100, 100), TextStyle(11))
    rule = area.top + _HEAD_MM - 2
    canvas.shapes(Shape(line((area.left, rule), (area.right, rule)), stroke=SKY, width=0.8))

    width, style = (area.width - _COLUMN_GAP) / 2, TextStyle(10.5)
    while any(
        _flow(canvas, blocks, 0, _HEAD_MM, width, style)[1] > area.height for blocks in leaflet.columns
    ):
        style = TextStyle(style.points - 0.25)
    for number, blocks in enumerate(leaflet.columns):
        left = area.left + number * (width + _COLUMN_GAP)
        for content, place, text_style in _flow(canvas, blocks, left, area.top + _HEAD_MM, width, style)[0]:
            if isinstance(content, list):
                canvas.draw(content, place)
            else:
                canvas.text(content, place, text_style)


def _flow(
    canvas: Canvas, blocks: Sequence[Block], left: float, top: float, width: float, style: TextStyle
) -> tuple[list[tuple[Param | Drawing, Box, TextStyle]], float]:
    """Returns where each thing in a column goes, and where the column ends."""
    heading_style = TextStyle(style.points * 1.2, bold=True, colour=NIGHT)
    placed: list[tuple[Param | Drawing, Box, TextStyle]] = []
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
