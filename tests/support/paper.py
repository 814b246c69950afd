"""Does to a PDF what a printer and a pair of scissors would, knowing nothing of how it was laid out."""

import re
from typing import NamedTuple

import cv2
import numpy as np
import pypdfium2

DOTS_A_MM = 8
_FOOT_MM = 12.5


class Page(NamedTuple):
    """A Page is one printed page, as pixels and as text."""

    picture: np.ndarray
    text: str


class Cutting(NamedTuple):
    """A Cutting is a piece cut out of a page. Its place and size are in millimetres."""

    picture: np.ndarray
    left: float
    top: float
    width: float
    height: float


def printed(pdf, dots_a_mm=DOTS_A_MM):
    for page in pypdfium2.PdfDocument(pdf) if isinstance(pdf, bytes) else pdf:
        bitmap = page.render(scale=dots_a_mm * 25.4 / 72)
        yield Page(bitmap.to_numpy()[..., :3].copy(), page.get_textpage().get_text_range())


def cut_out(page):
    """Returns every outlined piece above the foot of the page, in reading order."""
    inked = (page.picture[: -round(_FOOT_MM * DOTS_A_MM)].min(axis=2) < 235).astype(np.uint8)
    outlines, _ = cv2.findContours(inked, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    boxes = sorted(map(cv2.boundingRect, outlines), key=lambda box: (box[1] // 40, box[0]))
    # The cut runs down the middle of the outline.
    return [
        cutting(page, *(dots / DOTS_A_MM for dots in (x + 1, y + 1, width - 2, height - 2)))
        for x, y, width, height in boxes
        if min(width, height) > 10 * DOTS_A_MM
    ]


def cutting(page, *box):
    x, y, width, height = (round(mm * DOTS_A_MM) for mm in box)
    return Cutting(page.picture[y : y + height, x : x + width], *box)


def taped(pages):
    """Assembles the board from the pages that hold its tiles."""
    rows = {}
    for page in pages:
        (tile,) = cut_out(page)
        rows.setdefault(re.search(r"(?:row |上から)(\d)", page.text)[1], []).append(tile)
    # Tiles are laid by their measured size, which is known to a dot.
    strips = [
        np.hstack([tile.picture[: min(len(t.picture) for t in row)] for tile in row]) for row in rows.values()
    ]
    return np.vstack([strip[:, : min(s.shape[1] for s in strips)] for strip in strips])


def behind(piece, back):
    """Returns what is on the other side of a piece, once the sheet is flipped on its long edge."""
    left = back.picture.shape[1] / DOTS_A_MM - piece.left - piece.width
    return cutting(back, left, piece.top, piece.width, piece.height)


def difference(one, other):
    """Returns the share of two pictures that plainly differs, seen in grey and a little out of focus."""
    greys = [
        cv2.cvtColor(cv2.resize(it, (64, 64), interpolation=cv2.INTER_AREA), cv2.COLOR_BGR2GRAY)
        for it in (one, other)
    ]
    soft = [cv2.GaussianBlur(grey, (0, 0), 1)[2:-2, 2:-2] for grey in greys]
    return float((cv2.absdiff(*soft) > 30).mean())
