"""Asks a reader about photos whose truth is known, and counts how it went."""

from collections import Counter
from functools import cache
from typing import NamedTuple

import numpy as np

from companion.games.wizard.photos import board_reader
from companion.games.wizard.rules.cards import SHAPES, rotated
from companion.games.wizard.rules.edition import default_edition
from companion.squares import column_and_row
from tests.support.frames import SPACES
from vision.board import Reading
from vision.grid import Grid
from vision.locate import locate


class Truth(NamedTuple):
    """A Truth is what really lies on one square."""

    face: str
    answers: set  # each face and rotation that is right
    decoys: list  # the wrong faces that it may be named as
    sheets: tuple | None = None  # None if the set has none


class Case(NamedTuple):
    """A Case is one photo, with its grid and the truth about each square."""

    photo: np.ndarray
    grid: Grid | None  # None if the board was not found
    cards: dict  # from places to truths
    empty: list = ()
    rough: bool = False


@cache
def kit_reader():
    return board_reader(default_edition(), ())


def kit_truth(face, rotation, sheets=()):
    """Returns the truth about a card of the kit.

    Its decoys have the same shape, which is the hardest kind.
    """
    shape = SHAPES[face.shape]
    answers = {(face.name, it) for it in (0, 90, 180, 270) if rotated(shape, it) == rotated(shape, rotation)}
    decoys = [it.name for it in default_edition().deck if it.shape == face.shape and it != face]
    return Truth(face.name, answers, decoys, tuple(sheets))


def kit_case(photo, cards):
    """Makes a case from a photo of the kit and its `Lying` cards, finding the board by its markers."""
    truths = {column_and_row(at): kit_truth(it.face, it.rotation, it.sheets) for at, it in cards.items()}
    return Case(
        photo, locate(photo, 7, 7).grid, truths, [column_and_row(at) for at in SPACES if at not in cards]
    )


def read(reader, case, squares):
    if case.grid is None:
        return dict.fromkeys(squares, Reading())
    return reader.read(case.photo, case.grid, squares, case.rough).squares


def judged(reading, truth, with_sheets=True):
    """Calls a reading wrong if any part of it is, and right only if no part is missing."""
    if reading.empty:
        return "taken for empty"
    with_sheets = with_sheets and truth.sheets is not None
    possible = [
        it for it in truth.answers if reading.face in (None, it[0]) and reading.rotation in (None, it[1])
    ]
    if not possible or (with_sheets and reading.sheets not in (None, truth.sheets)):
        return "wrong"
    return "unsure" if reading.rotation is None or (with_sheets and reading.sheets is None) else "right"


def score_unnamed(reader, case):
    found = read(reader, case, dict.fromkeys([*case.cards, *case.empty]))
    counts = Counter(("nothing named", judged(found[place], truth)) for place, truth in case.cards.items())
    for seen in map(found.get, case.empty):
        counts["empty", "right" if seen.empty else "wrong" if seen.sure else "unsure"] += 1
    return counts


def score(reader, case, chance):
    counts = score_unnamed(reader, case)
    named = read(reader, case, {place: truth.face for place, truth in case.cards.items()})
    counts.update(("named", judged(named[at], truth, with_sheets=False)) for at, truth in case.cards.items())
    misnamed = read(reader, case, {place: chance.choice(truth.decoys) for place, truth in case.cards.items()})
    counts.update(("misnamed", "unsure" if it.rotation is None else "answered") for it in misnamed.values())
    return counts


def score_covered(reader, case, places):
    """Counts the squares under a hand of which anything is said, named or not."""
    unnamed, named = (
        read(reader, case, {at: name and case.cards[at].face for at in places}) for name in (None, 1)
    )
    return Counter(
        ("covered", "answered" if unnamed[at].sure or named[at].sure else "unsure") for at in places
    )


def score_scene(reader, scene, chance=None):
    """Scores a rendered frame of the kit: the squares under hands if it has any, and otherwise all."""
    case = kit_case(scene.frame, scene.cards)
    if scene.covered:
        return score_covered(reader, case, list(map(column_and_row, scene.covered)))
    return score(reader, case, chance)
