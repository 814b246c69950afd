"""These tests check the pictures that are kept as evidence."""

from base64 import b64decode
from itertools import cycle

import numpy as np
import pytest

from companion.squares import column_and_row
from companion.storage.evidence import EvidenceStore
from tests.support.games import act, place, wizard_header
from tests.support.hosting import Hosted
from tests.support.photos import photo_of
from tests.support.rigs import rigged
from vision.decoding import decode
from vision.overlay import PIXELS

CORNER = ("corner", 180)


@pytest.fixture
def table(rooms):
    with rigged(rooms) as table:
        table.film(photo_of())
        table.run(0.6)
        yield table


@pytest.fixture
def game(table):
    game = Hosted(table.client, table.rooms.host_key, wizard_header(sensors=True))
    table.run(0.1)
    return game


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "data" / "evidence"


def show(table, seconds=0.8, **scene):
    table.film(photo_of(**scene))
    table.run(seconds)


def evidence(game, **question):
    found = game.post(0, "/desk", question).json
    return found["evidence"] and decode(b64decode(found["evidence"]))


def painted_out(picture, square):
    left, top = (PIXELS * it for it in column_and_row(square))
    return (
        np.ptp(picture[top + 16 : top + PIXELS - 16, left + 16 : left + PIXELS - 16], axis=(0, 1)).max() < 8
    )


def test_each_board_is_pictured_once_and_an_idle_table_writes_nothing(table, game, folder):
    table.run(1)
    assert not folder.exists()
    show(table, b1=CORNER)
    (kept,) = folder.iterdir()
    written = kept.stat().st_mtime_ns
    game.play(act(0, "end"))
    table.run(2)
    assert [(path, path.stat().st_mtime_ns) for path in folder.iterdir()] == [(kept, written)]
    picture = evidence(game)
    assert picture.shape == (7 * PIXELS, 7 * PIXELS, 3)
    assert not painted_out(picture, "b1")
    assert evidence(game, moment=0) is None
    assert evidence(game, tries=[place(1, "f7", "EW")]) is None

    # Moment 1 now means another board, which must not be shown this picture.
    room, take_back = table.rooms.sensed, act(0, "take-back")
    for line in (take_back, act(1, "consent", agree=True), take_back, place(0, "b1", "EW")):
        room.act(room.snapshot.match.read_line(line))
    assert evidence(game, moment=1) is None


def test_no_picture_is_taken_until_the_table_shows_the_games_board_at_rest(table, game):
    game.play(place(0, "b1", "SW"))
    for scene in ({}, {"b1": ("corner", 0)}, {"b1": CORNER, "hand": "b1"}):
        show(table, **scene)
        assert game.post(0, "/desk", {}).json["evidence_missing"]
    for hand, _ in zip(cycle(["a6", "b1"]), range(6)):
        show(table, 0.1, b1=CORNER, hand=hand)
    assert evidence(game) is None
    show(table, b1=CORNER, hand="a6")
    picture = evidence(game)
    assert (painted_out(picture, "a6"), painted_out(picture, "b1")) == (True, False)


def test_play_goes_on_when_no_picture_can_be_written(table, game, folder, caplog):
    folder.write_text("in the way")
    show(table, b1=CORNER)
    table.run(1)
    assert game.view()["cards"].keys() == {"b1"}
    assert evidence(game) is None
    assert caplog.text.count("could not be kept") == 1


def test_the_oldest_pictures_make_way_whatever_the_clock_says(tmp_path):
    (other := tmp_path / "notes.txt").write_text("not ours" * 100)
    for name in "zyxwv":
        EvidenceStore(tmp_path, max_bytes=30).add(name, name.encode() * 10)
    assert [EvidenceStore(tmp_path).get(name) for name in "zyx"] == [None, None, b"x" * 10]
    assert sum(path.stat().st_size for path in tmp_path.glob("*.jpg")) == 30
    assert other.exists()
