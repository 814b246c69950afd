"""A game is replayed only for someone with a key to it, and only once."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import pytest

from companion.games.registry import GAMES
from companion.hosting.journal import Journal
from companion.hosting.rooms import Rooms
from tests.support.games import auction_header
from tests.support.hosting import bearer

REQUESTS = 5


@pytest.fixture
def stored(tmp_path):
    with closing(Rooms(tmp_path / "data", GAMES)) as earlier:
        return [earlier.create(auction_header()).id for _ in range(2)]


@pytest.fixture
def replays(monkeypatch):
    """Lists each replay, and holds it a while in case others join it."""
    games, entries, together = [], Journal.entries, threading.Barrier(REQUESTS)

    def slowly(journal, game):
        games.append(game)
        with suppress(threading.BrokenBarrierError):
            together.wait(0.5)
        return entries(journal, game)

    monkeypatch.setattr(Journal, "entries", slowly)
    return games


def test_wrong_keys_replay_nothing_and_right_ones_share_one_replay(stored, client, rooms, replays):
    def statuses(key):
        def ask(_):
            return client.application.test_client().get(f"/api/games/{stored[0]}", headers=bearer(key))

        with ThreadPoolExecutor(REQUESTS) as pool:
            return {answer.status_code for answer in pool.map(ask, range(REQUESTS))}

    assert (statuses("wrong"), replays) == ({401}, [])
    assert (statuses(rooms.host_key), replays) == ({200}, stored[:1])


def test_one_games_replay_holds_up_no_other(stored, rooms, monkeypatch):
    entries, both = Journal.entries, threading.Barrier(2)
    monkeypatch.setattr(Journal, "entries", lambda *arguments: (both.wait(30), entries(*arguments))[1])
    with ThreadPoolExecutor(2) as pool:
        assert [room.id for room in pool.map(rooms.get, stored)] == stored
