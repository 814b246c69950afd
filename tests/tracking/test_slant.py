"""These tests follow cards through the JPEG frames of a phone that leans at 45 degrees."""

from collections import Counter

import numpy as np
import pytest

from companion.games.wizard.rules.cards import Face
from companion.sim.camera import TableCamera
from companion.sim.lenses import FULL_HD, HD, PhoneLens
from companion.sim.table import Arm, SimulatedTable
from tests.support.slant import MODEL, Scene
from vision.advice import advice
from vision.board import BoardReader
from vision.focus import FocusWatch, Sharpness
from vision.locate import locate


@pytest.fixture
def scene():
    scene = Scene()
    scene.table.lay("c1", Face("tee"), 90)
    scene.table.lay_sheet("c1", "seal")
    return scene


def test_a_knock_under_an_arm_and_a_hunt_for_focus_change_no_reading(scene):
    scene.run(0.5)
    scene.camera.knock(scene.chance)
    scene.table.arm, scene.defocus, scene.exposure = Arm(1 + 10j, 0.5 + 4j), 2.5, 0.6
    scene.run(1.25)
    assert scene.state.grid
    assert scene.state.markers < 12
    scene.table.arm, scene.defocus = None, 0
    scene.run(0.75)
    assert (scene.unread(), scene.misread) == ([], set())


def test_what_was_read_in_a_blur_is_read_again_though_nothing_moves(scene):
    scene.defocus = 1.6
    scene.run(0.5)
    blurred, since = scene.state.readings["c1"], scene.state.still_since["c1"]
    scene.defocus = 0.9
    scene.run(0.75)
    assert scene.state.still_since["c1"] == since
    assert scene.state.readings["c1"] is not blurred


def test_a_blur_that_lasts_is_read_in_the_end(scene):
    scene.run(0.5)
    scene.defocus = 1.2
    scene.table.lay("d7", Face("corner"), 0)
    assert 3 <= scene.wait(lambda: scene.verdict("d7") == "right") < 4


def test_a_bold_sleeve_does_not_make_the_usual_picture_seem_blurred():
    watch, usual, with_sleeve = FocusWatch(), Sharpness(0.5, 0.2), Sharpness(0.65, 0.3)
    frames = [usual] * 8 + [with_sleeve] * 4 + [usual, Sharpness(0.4, 0.1)]
    assert [watch.accepts(it, at / 2) for at, it in enumerate(frames)] == [True] * 13 + [False]


def test_squares_that_an_arm_has_only_crossed_are_not_read_again(scene, monkeypatch):
    scene.run(0.5)
    counts, read = Counter(), BoardReader.read
    monkeypatch.setattr(BoardReader, "read", lambda *given: counts.update(list(given[3])) or read(*given))
    scene.table.arm = Arm(1 + 10j, 4.5 + 0.5j)
    scene.run(0.125)
    scene.table.lay("e1", Face("cross"), 0)
    scene.table.arm = None
    scene.run(0.5)
    assert (counts[4, 0], scene.unread()) == (1, [])
    assert [place for place in counts if place[1] > 1] == []  # beyond the card's own neighbours


def test_a_card_keeps_its_face_under_a_sheet_that_could_hide_a_star_but_lends_it_to_no_other(scene):
    scene.table.lay("d6", Face("cross"), 0)
    scene.run(0.5)
    scene.table.lay_sheet("d6", "heart")
    scene.run(0.5)
    assert scene.verdict("d6") == "right"
    card = scene.table.pick_up("d6")
    scene.run(0.5)
    scene.table.put_down("d6", card)
    scene.run(0.5)
    assert scene.verdict("d6") == "sheets only"


@pytest.mark.parametrize(
    ("size", "tilt", "expected"),
    [(HD, 45, []), (FULL_HD[::-1], 45, []), (HD[::-1], 45, ["far"]), (FULL_HD, 24, ["steep"])],
)
def test_a_slant_draws_advice_only_where_it_spoils_the_reading(size, tilt, expected):
    lens = PhoneLens.leaning(MODEL.size, 90, size, tilt)
    frame = TableCamera(SimulatedTable(MODEL.edition), lens=lens).expose()
    assert list(advice(frame, locate(frame, *MODEL.size).grid)) == expected


@pytest.mark.parametrize("heading", [0, 90, 135])
def test_the_simulated_phone_is_a_pinhole_at_45_degrees(heading):
    lens = PhoneLens.leaning(MODEL.size, heading)
    x, y, _ = (centre := np.linalg.solve(lens.homography(), (640, 360, 1))) / centre[2]
    assert np.hypot(x - lens.position[0], y - lens.position[1]) == pytest.approx(lens.position[2])
