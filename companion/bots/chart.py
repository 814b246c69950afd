"""This module draws a run's statistics as one SVG of bar charts."""

from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, tostring

from companion.bots.statistics import Statistics
from companion.games.base.message import Json
from companion.text import say, words

_PANEL, _LABEL, _BAR, _ROW, _MARGIN = 400, 120, 200, 22, 16
_INK, _FILL = "#1d2447", "#8fc8f0"
_MOST_LENGTHS = 10


class Bar(NamedTuple):
    """A Bar is one row of a chart. `figure` is the text at its end."""

    label: str
    size: float
    figure: str
    interval: tuple[float, float] | None = None


def chart(statistics: Statistics) -> str:
    panels = list(_panels(statistics))
    rows = [panels[first : first + 2] for first in range(0, len(panels), 2)]
    heights = [_ROW * (2 + max(len(bars) for _, bars in row)) for row in rows]
    width, height = 2 * (_PANEL + _MARGIN), sum(heights) + _MARGIN
    svg = Element(
        "svg", xmlns="http://www.w3.org/2000/svg", viewBox=f"0 0 {width} {height}", width=str(width)
    )
    svg.attrib |= {"font-family": "sans-serif", "font-size": "13", "fill": _INK}
    _add(svg, "rect", width=width, height=height, fill="#fff")
    for number, row in enumerate(rows):
        for column, (title, bars) in enumerate(row):
            place = f"translate({_MARGIN + column * _PANEL} {_MARGIN + sum(heights[:number])})"
            _draw(_add(svg, "g", transform=place), title, bars)
    return tostring(svg, encoding="unicode") + "\n"


def _panels(statistics: Statistics) -> Iterator[tuple[str, list[Bar]]]:
    def share(label: str, row: Json) -> Bar:
        return Bar(label, row["share"], f"{row['share']:.1%}", row["interval"])

    found = statistics.to_json()
    games, draws = found["games"], found["draws"] / found["games"]
    yield (
        say("simulate.by-bot", games=games),
        [share(f"{it['bot']} {n}", it) for n, it in enumerate(found["bots"], 1)],
    )
    seats = [share(f"{say('simulate.seat')} {it['seat']}", it) for it in found["seats"]]
    yield say("simulate.by-seat"), [*seats, Bar(say("simulate.draws"), draws, f"{draws:.1%}")]
    yield say(f"simulate.by-{found['length']['unit']}"), list(_lengths(found["length"]["games"]))
    for title, totals in statistics.figures.charts():
        bars = [Bar(label, total, f"{total / games:.2f}") for label, total in totals.items()]
        yield words(title), sorted(bars, key=lambda bar: -bar.size)


def _lengths(games: dict[str, int]) -> Iterator[Bar]:
    """Yields a bar for each length of game, with the long tail gathered into one."""
    lengths = list(games)
    kept = lengths if len(lengths) <= _MOST_LENGTHS else lengths[: _MOST_LENGTHS - 1]
    yield from (Bar(length, games[length], str(games[length])) for length in kept)
    if tail := lengths[len(kept) :]:
        count = sum(games[length] for length in tail)
        yield Bar(f"{tail[0]}+", count, str(count))


def _draw(panel: Element, title: str, bars: list[Bar]) -> None:
    _add(panel, "text", y=12, font_weight="bold").text = title
    scale = _BAR / (max(bar.interval[1] if bar.interval else bar.size for bar in bars) or 1)
    for number, bar in enumerate(bars, 1):
        middle = number * _ROW + 10
        low, high = (_LABEL + scale * end for end in bar.interval or (bar.size, bar.size))
        _add(panel, "text", x=_LABEL - 8, y=middle + 4, text_anchor="end").text = bar.label
        _add(panel, "rect", x=_LABEL, y=middle - 8, width=scale * bar.size, height=16, fill=_FILL)
        if bar.interval:
            _add(panel, "line", x1=low, x2=high, y1=middle, y2=middle, stroke=_INK, stroke_width=2)
        _add(panel, "text", x=high + 6, y=middle + 4).text = bar.figure


def _add(parent: Element, tag: str, **attributes: float | str) -> Element:
    spelt = {
        key.replace("_", "-"): it if isinstance(it, str) else f"{it:.4g}" for key, it in attributes.items()
    }
    return SubElement(parent, tag, spelt)
