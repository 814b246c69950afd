"""Reads rendered frames as a table with the printed kit would, and counts how it went."""

from collections import Counter
from functools import cache

from companion.games.wizard.cards import SHAPES, turned
from companion.games.wizard.edition import default_edition
from companion.games.wizard.map import column_and_row
from companion.sensing.camera.art import Art
from tests.support.frames import SPACES
from vision.cards import Reading
from vision.locate import locate


@cache
def kit_art():
    return Art(default_edition(), (), colourless=False)


def judged(reading, card, with_sheets):
    if not reading.sure:
        return "unsure"
    shape = SHAPES[card.face.shape]
    if reading.face != card.face.name or turned(shape, reading.turn) != turned(shape, card.turn):
        return "wrong"
    if not with_sheets or reading.sheets == card.sheets:
        return "right"
    return "unsure" if reading.sheets is None else "wrong"


def reader_of(frame):
    """Gives what is read on a square. If the board is not found, everything is unsure."""
    art, grid = kit_art(), locate(frame, 7, 7).grid

    def read(square, named=None):
        if grid is None:
            return Reading()
        return art.reader.read(
            grid.patch(frame, *column_and_row(square)), named, () if named else art.blanks[square]
        )

    return read


def score(scene, chance):
    read, counts = reader_of(scene.frame), Counter()
    for square in SPACES:
        seen, card = read(square), scene.cards.get(square)
        if card is None:
            counts["empty", "right" if seen.empty else "wrong" if seen.sure else "unsure"] += 1
            continue
        counts["named", judged(read(square, card.face.name), card, with_sheets=False)] += 1
        counts["nothing named", judged(seen, card, with_sheets=True)] += 1
        # Of the same shape, which is the hardest kind.
        others = [
            face.name
            for face in default_edition().deck
            if face.shape == card.face.shape and face != card.face
        ]
        counts["misnamed", "answered" if read(square, chance.choice(others)).sure else "unsure"] += 1
    return counts


def score_covered(scene):
    read = reader_of(scene.frame)
    answered = (
        read(square).sure or read(square, scene.cards[square].face.name).sure for square in scene.covered
    )
    return Counter(("covered", "answered" if it else "unsure") for it in answered)
