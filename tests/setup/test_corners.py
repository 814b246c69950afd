"""These tests drag the board's corners on a photo."""

from dataclasses import replace

import numpy as np
import pytest

from tests.support.frames import HEIGHT, WIDTH, Conditions, corners_in_photo, laid_out, paper_kit, photograph
from tests.support.photos import lying
from tests.support.rigs import rigged
from vision.decoding import decode
from vision.pictures import encode

VIEW = Conditions(tilt=15, roll=92)
CORNERS = corners_in_photo(VIEW)


def jpeg(conditions):
    table = laid_out(paper_kit(), {"b1": lying("corner", 180)}, np.random.default_rng(0))
    return encode(photograph(table, conditions), ".jpg")


@pytest.fixture
def table(rooms):
    with rigged(rooms) as table:
        table.upload(jpeg(VIEW))
        yield table


def drag(table, corners):
    return table.ask("/camera/state", corners=(corners / (WIDTH, HEIGHT)).tolist()).json


def remarks(state):
    return [remark["key"] for remark in state["part"]["remarks"]]


def cards(state):
    return {square: it.get("roads") for square, it in state["seen"].items() if not it["empty"]}


def test_the_answer_and_the_picture_follow_the_corners_just_dragged(table):
    upright = decode(table.ask("/camera/board.jpg").data).astype(int)
    for quarters in (2, 0, 2, 0):
        state = drag(table, np.roll(CORNERS, quarters, axis=0))
        board = np.rot90(decode(table.ask("/camera/board.jpg").data), quarters)
        assert abs(board - upright)[:96, 96:192].mean() < 30
        assert state["seen"]["f7" if quarters else "b1"]["roads"] == ("NE" if quarters else "SW")


@pytest.mark.parametrize("error", [(10, 0), (-18, 18)])
def test_a_corner_that_is_a_little_off_is_put_right(table, error):
    state = drag(table, np.add(CORNERS, [(0, 0), (0, 0), error, (0, 0)]))
    assert (cards(state), remarks(state)) == ({"b1": "SW"}, ["camera.photo"])


def test_corners_far_from_the_board_are_named_as_the_cause(table):
    assert remarks(drag(table, CORNERS + 55))[-1] == "camera.misfit"


def test_a_photo_from_another_side_is_named_as_the_cause(table):
    drag(table, CORNERS)
    state = table.upload(jpeg(replace(VIEW, tilt=32, roll=200))).json
    assert remarks(state) == ["camera.other-angle"]
