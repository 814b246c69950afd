"""Reads the printed kit through a poor camera.

`make bench ARGS=rendered` is the first two tests' long run.
"""

from collections import Counter
from random import Random

import cv2
import numpy as np
import pytest

from companion.games.wizard.rules.cards import Face
from companion.squares import column_and_row
from tests.support.frames import (
    PITCH,
    Conditions,
    Lying,
    laid_out,
    paper_kit,
    photograph,
    random_cards,
    random_scene,
)
from tests.support.scoring import judged, kit_case, kit_reader, read, score_scene
from vision import markers
from vision.grid import PATCH, SQUARE
from vision.locate import locate

HARDEST = Conditions(tilt=35, tilt_towards=130, roll=100, fill=0.8, barrel=0.15, blur=2, noise=7, quality=50)


def test_a_sample_of_random_frames():
    counts = sum(
        (score_scene(kit_reader(), random_scene(seed), Random(seed)) for seed in range(2000, 2003)), Counter()
    )
    assert {result for work, result in counts if work in ("named", "empty")} == {"right"}
    assert counts["nothing named", "right"] >= 0.95 * counts["named", "right"] > 50
    assert counts["nothing named", "wrong"] == counts["misnamed", "answered"] == 0


def test_nothing_is_said_of_a_square_under_a_hand_or_a_sleeve():
    counts = sum(
        (score_scene(kit_reader(), random_scene(seed, hands=4)) for seed in range(2100, 2103)), Counter()
    )
    assert counts == {("covered", "unsure"): 12}


def results(case):
    """Reads each card twice: with nothing named, and named."""
    asked = (dict.fromkeys(case.cards), {place: truth.face for place, truth in case.cards.items()})
    readings = (it for squares in asked for it in read(kit_reader(), case, squares).items())
    return Counter(judged(reading, case.cards[place]) for place, reading in readings)


def test_cards_at_the_very_limit_of_place_and_skew():
    offsets = [(0.2, 0), (0, 0.2), (-0.2, 0), (0, -0.2), (0.14, -0.14), (-0.14, -0.14)]
    faces = ["straight", "corner-star", "tee-heart", "cross-thorn-star", "corner-mimic", "tee-star-star"]
    cards = {
        square: Lying(Face.named(face), 90 * (number % 4), offset, 10 * (-1) ** number)
        for number, (square, face, offset) in enumerate(
            zip(("b2", "d2", "f2", "b6", "d6", "f6"), faces, offsets, strict=True)
        )
    }
    frame = photograph(laid_out(paper_kit(), cards, np.random.default_rng(0)), HARDEST)
    assert results(kit_case(frame, cards)) == {"right": 12}


@pytest.mark.parametrize(
    "conditions",
    [
        Conditions(blur=7),
        Conditions(glare=1, seed=3),
        Conditions(exposure=0.02, noise=5),
        Conditions(bands=0.9),
    ],
    ids=["out of focus", "glare", "darkness", "flicker in bands"],
)
def test_beyond_the_limits_it_is_unsure_and_never_wrong(conditions):
    chance = np.random.default_rng(1)
    cards = random_cards(chance, 30, card_side=129)
    table = laid_out(paper_kit(), cards, chance)
    before = kit_case(photograph(table, Conditions(seed=conditions.seed)), cards)  # when the board was found
    found = results(before._replace(photo=photograph(table, conditions)))
    assert found["unsure"]
    assert found.keys() <= {"right", "unsure"}


@pytest.mark.parametrize(
    "hidden", [(), (0, 3, 6), (0, 3, 6, 9, 12, 15), (0, 6, 18, 24, 9, 15, 27, 33)], ids=len
)
def test_the_board_is_found_with_markers_hidden(hidden):
    table = paper_kit().board.copy()
    for marker in markers.layout(7, 7):
        if marker.id in hidden:
            centre = np.rint((np.mean(marker.corners, axis=0) + markers.BORDER) * PITCH).astype(int)
            cv2.circle(table, centre.tolist(), PITCH // 3, (120, 150, 200), cv2.FILLED)
    cv2.circle(
        table,
        np.rint((np.add(column_and_row("b2"), 0.5) + markers.BORDER) * PITCH).astype(int).tolist(),
        25,
        (0, 0, 255),
        -1,
    )
    frame = photograph(table, HARDEST)
    found = locate(frame, 7, 7)
    red = np.argwhere(found.grid.patch(frame, 1, 1) @ (-0.5, -0.5, 1) > 120).mean(axis=0)
    assert len(found.markers) == 12 - len(hidden)
    assert abs(red - (PATCH - 1) / 2).max() < SQUARE / 15


def test_markers_along_one_side_are_not_enough_to_go_by():
    table = paper_kit().board.copy()
    table[PITCH * 6 // 10 :] = 128
    found = locate(photograph(table, Conditions()), 7, 7)
    assert (found.grid, len(found.markers)) == (None, 3)


def test_a_striped_sleeve_is_not_a_straight_road():
    assert score_scene(kit_reader(), random_scene(20_066, hands=3)) == {("covered", "unsure"): 3}


@pytest.mark.parametrize("seed", [4000, 4013, 4020])
def test_the_sheet_under_a_seal_is_read_in_a_blurred_frame(seed):
    scene = random_scene(seed)
    case = kit_case(scene.frame, scene.cards)
    stacks = {place: truth.sheets for place, truth in case.cards.items() if len(truth.sheets) == 2}
    found = read(kit_reader(), case, dict.fromkeys(stacks))
    assert stacks
    assert {place: it.sheets for place, it in found.items()} == stacks
