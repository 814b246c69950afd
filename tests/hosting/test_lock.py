"""One cloudtable at a time uses a data folder, whichever release each of them is."""

import subprocess
import sys

import pytest

from companion.storage.lock import FolderInUse, locked

# The first release locks a folder in this way. It then waits for the end of its input.
RELEASED = """
import sqlite3, sys
lock = sqlite3.connect(sys.argv[1], timeout=0, isolation_level=None)
try:
    lock.execute("PRAGMA journal_mode = OFF")
    lock.execute("BEGIN EXCLUSIVE")
except sqlite3.OperationalError as error:
    print(error.sqlite_errorname, flush=True)
else:
    print("locked", flush=True)
sys.stdin.read()
"""


def released_server(folder):
    command = [sys.executable, "-c", RELEASED, folder / "server.lock"]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def test_a_released_server_keeps_this_one_out_until_it_dies(tmp_path):
    with released_server(tmp_path) as other:
        assert other.stdout.readline() == "locked\n"
        with pytest.raises(FolderInUse), locked(tmp_path):
            pass
        other.kill()
    with locked(tmp_path):
        assert [path.name for path in tmp_path.iterdir()] == ["server.lock"]


def test_this_server_keeps_a_released_one_out_until_it_stops(tmp_path):
    with locked(tmp_path), released_server(tmp_path) as other:
        assert other.stdout.readline() == "SQLITE_BUSY\n"
    with released_server(tmp_path) as other:
        assert other.stdout.readline() == "locked\n"
