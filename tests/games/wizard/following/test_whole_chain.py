"""Cards get into these games only as bytes on a pseudo-terminal and pixels in a frame."""

import pytest

from companion.cli.simulated import simulated_table
from companion.games.wizard.editions import EditionStore
from companion.games.wizard.rules.cards import Face
from companion.sim.table import degrees_for
from companion.storage.calibration import Calibration
from tests.support.boxes import default_box
from tests.support.games import SMALL_EDITION, act, cast, wizard_header
from tests.support.hosting import Hosted
from tests.support.waiting import until


def notices(game):
    return [(notice["square"], notice["key"]) for notice in game.view()["notices"]]


@pytest.fixture
def table(rooms):
    with simulated_table(rooms, EditionStore(rooms.host_key_file.parent)) as (demo, _):
        yield demo.table


def test_a_game_is_won_through_the_sensors(client, rooms, table):
    game = Hosted(client, rooms.host_key, wizard_header(sensors=True))

    def lay(square, name, roads):
        table.lay(square, Face.named(name), degrees_for(Face.named(name), roads))
        assert until(lambda: game.view()["cards"].get(square)) == {"face": name, "roads": roads, "sheets": []}

    table.lay("a2", Face.named("corner-star"), 90)
    refusal, _ = until(lambda: game.view()["notices"])
    assert (refusal["params"]["rule"], refusal["params"]["why"]["key"]) == ("W5", "wizard.turned-away")
    assert game.view()["cards"] == {}
    table.rotate("a2", 270)
    until(lambda: game.view()["cards"] and not notices(game))
    assert game.view()["cards"]["a2"]["roads"] == "NE"
    game.play(act(0, "end"))

    for seat, square, name, roads in [
        (1, "g6", "straight", "NS"),
        (1, "g5", "tee-thorn-star", "NSW"),
        (0, "b2", "corner-magic-star-star", "SW"),
        (0, "b3", "tee-dragon-star-star-star", "NES"),
        (1, "f5", "straight-star", "EW"),
        (1, "e5", "corner", "NE"),
        (0, "c3", "straight", "EW"),
        (0, "d3", "corner", "SW"),
    ]:
        lay(square, name, roads)
        game.play(act(seat, "end"))
    spoilt = game.post(0, "/actions", act(0, "declare"))
    assert spoilt.status_code == 409
    assert "the dragon on b3" in spoilt.json["message"]

    game.play(act(1, "end"), act(1, "end"))
    game.play(act(0, "buy", spell="remove"), cast(0, "remove", at="b3"))
    assert until(lambda: notices(game)) == [("b3", "notice.take-off")]
    table.lift("b3")
    until(lambda: not notices(game))
    lay("b3", "cross-heart", "NESW")
    game.play(act(0, "end"), act(0, "declare"), act(0, "end"), act(1, "end"))
    assert game.view()["winners"] == [0]
    assert game.view()["verdicts"][0]["route"] == ["a1", "a2", "b2", "b3", "c3", "d3", "d4"]


def test_the_board_serves_the_newest_game_that_asked_for_it(client, rooms, table):
    older, newer, by_phone = (
        Hosted(client, rooms.host_key, wizard_header(sensors=it)) for it in (True, True, False)
    )
    table.lay("b1", Face("cross"), 0)
    until(lambda: newer.view()["cards"])
    assert older.view()["cards"] == by_phone.view()["cards"] == {}


def test_a_board_of_another_size_is_named(client, rooms, table):
    game = Hosted(client, rooms.host_key, wizard_header(sensors=True, edition=SMALL_EDITION))
    assert until(lambda: notices(game)) == [(None, "notice.board-size")]


def test_what_the_demo_is_taught_outlasts_a_restart_and_leaves_real_tags_alone(rooms):
    editions, forgotten = EditionStore(rooms.host_key_file.parent), Face("cross")
    with simulated_table(rooms, editions) as (_, companion):
        companion.tracker.call(lambda: companion.setup.forget_tags(forgotten))
        companion.tracker.call(lambda: companion.tracker.calibration.replace_ties({"b1": (2, 0)}))
    with simulated_table(rooms, editions) as (_, companion):
        calibration = companion.tracker.calibration
        assert (len(default_box(calibration).tags), calibration.ties) == (58, {"b1": (2, 0)})
    assert default_box(Calibration(rooms.database)).tags == {}
