"""These tests follow cards through the two debouncers and the fusion."""

import numpy as np
import pytest

from companion.devices.cameras import CameraFrame
from companion.games.wizard.following.board_model import EditionModel
from companion.games.wizard.following.seen import roads_of
from companion.games.wizard.rules.cards import Face
from companion.games.wizard.rules.edition import default_edition
from companion.sim.camera import TableCamera
from companion.sim.table import SimulatedTable
from companion.storage.calibration import Calibration
from companion.storage.database import Database
from companion.tracking.camera import CameraTracker
from companion.tracking.camera_debounce import CameraDebouncer
from companion.tracking.camera_state import Hints
from companion.tracking.fusion import Fusion
from companion.tracking.observation import EMPTY, NOTHING, UNKNOWN, Observation, SquareState
from companion.tracking.readers import ReaderDebouncer

MODEL = EditionModel(default_edition())


class Bench:
    """A Bench has a clock of its own, and a camera whose frames the test can spoil."""

    def __init__(self):
        self.table, self.now, self.spoil = SimulatedTable(default_edition()), 0.0, lambda frame: frame
        self.lens, self.camera = TableCamera(self.table), CameraTracker(Calibration(Database(None)))
        self.by_readers, self.by_camera, self.fusion = ReaderDebouncer(), CameraDebouncer(), Fusion()

    def run(self, seconds):
        for _ in range(round(seconds * 10)):
            self.now += 0.1
            readers, fused = self._round()
        cards = {at: roads_of(it) for at, it in fused.at_rest.items() if it.face}
        return cards | {at: "faulty" for at, it in readers.at_rest.items() if it == UNKNOWN}

    def _round(self):
        cards = {at: SquareState("card", it.face.name, tag=it.uid) for at, (it,) in self.table.stacks.items()}
        readers = self.by_readers.update(
            Observation(dict.fromkeys(MODEL.spaces, EMPTY) | cards, {}), self.now
        )
        hints = Hints({at: (it.face, self.by_readers.rests_at[at]) for at, it in cards.items()}, {})
        frame = self.spoil(CameraFrame(self.lens.expose(), self.now))
        seen = frame and self.by_camera.update(self.camera.update(frame, MODEL, hints), hints, self.now)
        return readers, self.fusion.merge(readers, seen or NOTHING, self.now, held_from=np.inf)


@pytest.fixture
def bench():
    bench = Bench()
    bench.table.lay("b1", Face("corner"), 90)
    return bench


def test_a_card_is_read_once_at_rest_and_again_when_rotated(bench):
    assert bench.run(0.2) == {}
    assert bench.run(0.4) == {"b1": "ES"}
    bench.table.rotate("b1")
    assert bench.run(0.5) == {"b1": "SW"}


def test_a_sliding_card_counts_only_where_it_rests(bench):
    for square, to in (("b1", "c1"), ("c1", "d1"), ("d1", "e1")):
        assert bench.run(0.2) == {}
        bench.table.move(square, to)
    assert bench.run(0.6) == {"e1": "ES"}


@pytest.mark.parametrize(
    "spoil",
    [
        lambda frame: None,
        lambda frame: frame._replace(taken_at=frame.taken_at / 100),
        lambda frame: frame._replace(picture=np.zeros_like(frame.picture)),
    ],
    ids=["no camera", "frames older than the move", "darkness"],
)
def test_without_a_good_frame_the_turn_is_unknown_until_there_is_one(bench, spoil):
    bench.spoil = spoil
    assert bench.run(4) == {"b1": None}
    bench.spoil = lambda frame: frame
    assert bench.run(1.3) == {"b1": "ES"}


def test_a_tag_that_vanishes_for_a_moment_is_no_event_and_one_that_flickers_on_holds_up_no_other(bench):
    bench.run(1)
    bench.table.lay("f7", Face("tee"), 0)
    seen = []
    for _ in range(12):
        for square, to, seconds in (("b1", "g4", 0.1), ("g4", "b1", 0.2)):
            bench.table.move(square, to)
            seen.append(bench.run(seconds))
    assert [it["b1"] for it in seen[:10]] == ["ES"] * 10
    assert seen[9] == {"b1": "ES", "f7": "NES"}
    assert seen[-1]["b1"] == "faulty"
    assert bench.run(1) == {"b1": "ES", "f7": "NES"}


def test_a_covered_card_keeps_its_turn(bench):
    bench.run(1)
    bench.spoil = lambda frame: frame._replace(picture=np.full_like(frame.picture, 150))
    assert bench.run(1) == {"b1": "ES"}
