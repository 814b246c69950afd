import numpy as np
import pytest

from companion.devices.cameras import CameraFrame
from companion.devices.protocol import TagReading, TagStatus
from companion.games.wizard.rules.cards import Face
from companion.games.wizard.rules.edition import default_edition
from companion.sensing.camera.eye import Eye
from companion.sensing.observer import Observer
from companion.sensing.wiring import Surface
from companion.sim.camera import TableCamera
from companion.sim.table import SimulatedTable, tagged_deck
from companion.storage.calibration import Calibration
from companion.storage.database import Database


class Bench:
    """An observer on a clock of its own, with a camera whose frames the test can spoil."""

    def __init__(self):
        self.table, self.now, self.spoil = SimulatedTable(default_edition()), 0.0, lambda frame: frame
        self.lens = TableCamera(self.table)
        self.tags = {uid: face.name for uid, face in tagged_deck(default_edition()).items()}
        self.observer, self.eye = Observer(), Eye(self, Calibration(Database(None)))

    def latest(self, busy):
        return self.spoil(CameraFrame(self.lens.expose(), self.now))

    def run(self, seconds):
        for _ in range(round(seconds * 10)):
            self.now += 0.1
            readings = {
                at: TagReading(TagStatus.TAG, stack[0].uid) for at, stack in self.table.stacks.items()
            }
            empty = dict.fromkeys(self.table.edition.map.spaces, TagReading(TagStatus.EMPTY))
            self.eye.look(default_edition(), self.now)
            at_rest, *_ = self.observer.observe(
                Surface(empty | readings), self.tags, self.now, self.eye.confirm
            )
        return {
            square: seen.roads if seen.face else "faulty"
            for square, seen in at_rest.items()
            if seen.reading.status
        }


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
