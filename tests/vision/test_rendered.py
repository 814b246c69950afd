"""The printed kit through a poor camera. `make bench ARGS=rendered` is the long run of the first two."""

from collections import Counter
from random import Random

import cv2
import numpy as np
import pytest

from companion.games.wizard.cards import Face
from companion.games.wizard.map import column_and_row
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
from tests.support.scoring import judged, reader_of, score, score_covered
from vision import markers
from vision.locate import locate

HARDEST = Conditions(tilt=35, tilt_towards=130, roll=100, fill=0.8, barrel=0.15, blur=2, noise=7, quality=50)


def test_a_sample_of_random_frames():
    counts = sum((score(random_scene(seed), Random(seed)) for seed in range(2000, 2003)), Counter())
    assert {result for work, result in counts if work in ("named", "empty")} == {"right"}
    assert counts["nothing named", "right"] >= 0.95 * counts["named", "right"] > 50
    assert counts["nothing named", "wrong"] == counts["misnamed", "answered"] == 0


def test_nothing_is_said_of_a_square_under_a_hand_or_a_sleeve():
    counts = sum((score_covered(random_scene(seed, hands=4)) for seed in range(2100, 2103)), Counter())
    assert counts == {("covered", "unsure"): 12}


def results(cards, frame):
    read = reader_of(frame)
    return Counter(
        judged(it, card, True) for at, card in cards.items() for it in (read(at), read(at, card.face.name))
    )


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
    assert results(cards, frame) == {"right": 12}


@pytest.mark.parametrize(
    "conditions",
    [
        Conditions(blur=7),
        Conditions(glare=1, seed=3),
        Conditions(exposure=0.02, noise=5),
        Conditions(bands=0.5),
    ],
    ids=["out of focus", "glare", "darkness", "flicker in bands"],
)
def test_beyond_the_limits_it_is_unsure_and_never_wrong(conditions):
    chance = np.random.default_rng(1)
    cards = random_cards(chance, 30, card_side=129)
    table = laid_out(paper_kit(), cards, chance)
    grid = locate(
        photograph(table, Conditions(seed=conditions.seed)), 7, 7
    ).grid  # found before things went bad
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(
            "tests.support.scoring.locate", lambda *_: locate(table[:9, :9], 7, 7)._replace(grid=grid)
        )
        found = results(cards, photograph(table, conditions))
    assert found["unsure"]
    assert not found["wrong"]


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
    assert abs(red - 47.5).max() < 4  # pixels, of which a square has 60


def test_markers_along_one_side_are_not_enough_to_go_by():
    table = paper_kit().board.copy()
    table[PITCH * 6 // 10 :] = 128
    found = locate(photograph(table, Conditions()), 7, 7)
    assert (found.grid, len(found.markers)) == (None, 3)


def test_a_striped_sleeve_is_not_a_straight_road():
    assert score_covered(random_scene(20_066, hands=3)) == {("covered", "unsure"): 3}
