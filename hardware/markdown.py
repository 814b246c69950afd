"""Writes the little Markdown that the generated pages need."""

from collections.abc import Iterable, Sequence


def page(title: str, *blocks: str) -> str:
    notice = "<!-- Written by `python -m hardware`. Do not edit. -->"
    return "\n\n".join([notice, f"# {title}", *blocks]) + "\n"


def table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join(f"| {' | '.join(map(str, cells))} |" for cells in lines)
