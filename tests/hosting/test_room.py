from contextlib import closing

from companion.games.registry import GAMES
from companion.games.wizard.rules.actions import End, Place
from companion.hosting.rooms import Rooms
from tests.support.games import wizard_header

HEADER = wizard_header(table_screen=True, sensors=True)


def test_what_the_sensors_made_of_an_earlier_version_is_dropped(rooms):
    room = rooms.create(HEADER)
    seen = room.act(End(seat=0)).version
    now = room.act(End(seat=1)).version  # seat 1 also leads the next round
    card = Place(seat=1, at="f7", roads="EW", marks=())
    room.propose(card, seen)
    assert room.snapshot.view(None)["cards"] == {}
    room.propose(card, now)
    assert list(room.snapshot.view(None)["cards"]) == ["f7"]


def test_notices_do_not_outlive_a_restart_and_the_version_still_rises(tmp_path):
    with closing(Rooms(tmp_path, GAMES)) as rooms:
        rooms.create(HEADER).post_notices([{"square": None, "key": "notice.board-lost", "params": {}}])
    with closing(Rooms(tmp_path, GAMES)) as rooms:
        assert (rooms.sensed.snapshot.notices, rooms.sensed.snapshot.version) == ((), 2)
