"""Times `serve` from its start to its first answer, with 1,000 finished games stored."""

import os
import time
from contextlib import closing
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from companion.games.registry import GAMES
from companion.hosting.rooms import Rooms
from companion.storage.layout import JOURNAL_FILE
from tests.support.bytecode import compile_as_installed
from tests.support.hosting import Hosted, running
from tests.support.in_process import server_for
from tests.support.scripts import script

STORED, STARTS = 1000, 11


def store_games(data):
    with closing(Rooms(data, GAMES)) as rooms:
        with rooms.database.transaction() as db:
            db.execute("PRAGMA synchronous = OFF")  # only to fill it sooner
        client = server_for(rooms).app.test_client()
        for header, actions in islice(cycle([script(seed) for seed in range(20)]), STORED):
            room = rooms.get(Hosted(client, rooms.host_key, header).id)
            for number, action in enumerate(actions):
                room.act(room.snapshot.match.read_line(action), f"{number:048}")  # as long as a page's key
            assert room.snapshot.match.over


def seconds_to_start(data):
    began = time.perf_counter()
    with running("serve", data) as server:
        assert server.get("/api/info").status_code == 200
        return time.perf_counter() - began


def report(name, data):
    spans = [seconds_to_start(data) for _ in range(STARTS)]
    print(f"{name}: median {median(spans):.2f} s, worst {max(spans):.2f} s (load {os.getloadavg()[0]:.1f})")


def main():
    compile_as_installed()
    with TemporaryDirectory() as scratch:
        data = Path(scratch)
        report("no games", data)
        store_games(data)
        report(f"{STORED} games, in {(data / JOURNAL_FILE).stat().st_size / 1e6:.0f} MB", data)
