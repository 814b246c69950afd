"""Renders photos of the printed kit as people leave it and as phones take it."""

from dataclasses import replace

import cv2
import numpy as np

from companion.games.wizard.rules.cards import SHEETS, Face
from tests.support.frames import (
    PITCH,
    Conditions,
    centre_of,
    laid_out,
    paper_kit,
    paste,
    photograph,
    random_cards,
)
from tests.support.scoring import kit_case
from vision.pictures import without_colour

# Each gives a sheet's place on its card, in cards' sides from the middle.
SHEET_PLACES = {
    "sheet slipped": lambda chance: complex(0.325, -0.325) + complex(*chance.uniform(-0.1, 0.1, 2)),
    "sheet overhanging": lambda chance: complex(*chance.uniform(0.4, 0.52, 2)).conjugate(),
    "sheet anywhere": lambda chance: complex(*chance.uniform(-0.35, 0.35, 2)),
}
KINDS = ("tidy", *SHEET_PLACES, "pawn", "chip", "hard shadow", "grey print", "mirrored", "wide lens")
_COLOURS = ((40, 40, 190), (170, 80, 30), (60, 140, 40), (40, 190, 220), (30, 30, 30), (225, 230, 235))


def token(chance, kind):
    """Paints a flat chip, or a pawn with a round head, as seen from above."""
    side = round(PITCH * chance.uniform(0.22, 0.3))
    y, x = np.indices((side, side)) / (side - 1) * 2 - 1
    from_middle, from_lamp = np.hypot(x, y), np.hypot(x + 0.3, y + 0.3)
    shade = 1.15 - 0.45 * from_lamp if kind == "pawn" else np.where(from_middle > 0.85, 0.7, 1)
    colours = shade[..., None] * _COLOURS[chance.integers(len(_COLOURS))]
    return np.dstack([colours.clip(0, 255), 255 * (from_middle < 1)]).astype(np.uint8)


def untidy_case(kind, seed):
    """Makes a case of one kind. If the kind is a sheet, a pawn or a chip, two cards in three have one."""
    chance, kit = np.random.default_rng(seed), paper_kit()
    side = len(kit.cards[Face("cross")])
    cards = random_cards(chance, 24, side, most_off_centre=0.12, sheet_share=0)
    table = laid_out(kit, cards, chance)
    for square, card in list(cards.items())[:16]:
        heading, middle = (
            side * np.exp(1j * np.radians(card.rotation + card.skew)),
            complex(*centre_of(square, card)),
        )
        if kind in SHEET_PLACES:
            cards[square] = card._replace(sheets=(sheet := str(chance.choice(SHEETS)),))
            point = middle + heading * SHEET_PLACES[kind](chance)
            paste(table, kit.sheets[sheet], (point.real, point.imag), chance.uniform(0, 360))
        elif kind in ("pawn", "chip"):
            point = middle + heading * complex(*chance.uniform(-0.3, 0.3, 2))
            paste(table, token(chance, kind), (point.real, point.imag), 0)
    if kind == "hard shadow":
        shadow = np.zeros(table.shape[:2], np.float32)
        for start, end in chance.integers(len(table), size=(4, 2, 2)).tolist():
            cv2.line(shadow, start, end, 0.55, round(PITCH * chance.uniform(0.3, 0.8)))
        table = (table * (1 - cv2.GaussianBlur(shadow, (0, 0), 1.5)[..., None])).astype(np.uint8)
    conditions = Conditions(chance.uniform(0, 25), chance.uniform(0, 360), 90 * chance.integers(4), seed=seed)
    if kind == "wide lens":
        conditions = replace(conditions, barrel=0.3, fill=1.02)
    photo = photograph(without_colour(table) if kind == "grey print" else table, conditions)
    return kit_case(cv2.flip(photo, 1) if kind == "mirrored" else photo, cards)
