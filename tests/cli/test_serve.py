import json
import os
import pty
import re
import sqlite3
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import cv2
import numpy as np
import pytest

from tests.support.games import act, auction_header, bids, place, wizard_header
from tests.support.hosting import COMMAND, NO_HARDWARE, bearer, run, running


def scanned(printed):
    """Reads the QR code that was printed in half blocks, light on dark."""
    halves = {" ": (0, 0), "▀": (255, 0), "▄": (0, 255), "█": (255, 255)}
    lines = [line for line in printed.splitlines() if line and set(line) <= set(halves)]
    modules = np.array([[halves[char][half] for char in line] for line in lines for half in (0, 1)], np.uint8)
    picture = np.pad(np.kron(modules[:-1], np.ones((8, 8), np.uint8)), 32, constant_values=255)
    return cv2.QRCodeDetector().detectAndDecode(picture)[0]


def test_it_prints_its_address_and_keeps_the_key_out_of_logs(tmp_path):
    with running("serve", tmp_path / "new") as server:
        assert scanned(server.printed) == f"http://127.0.0.1:{server.port}/"
        assert server.host_key not in server.printed
        assert {path.stat().st_mode & 0o077 for path in (tmp_path / "new").iterdir()} == {0}


def test_at_a_terminal_the_link_carries_the_key(tmp_path):
    screen, terminal = pty.openpty()
    arguments = [COMMAND, "serve", "--host", "127.0.0.1", "--port", "0", "--data", tmp_path, *NO_HARDWARE]
    with (
        subprocess.Popen(arguments, stdout=terminal) as process,
        os.fdopen(screen, encoding="utf-8") as printed,
    ):
        os.close(terminal)
        try:
            link = next(line for line in printed if "http://" in line)
        finally:
            process.terminate()
        assert process.wait() == 0
    assert re.search(r"#key=(\S+)", link)[1] == (tmp_path / "host.key").read_text()


def test_after_a_kill_every_game_resumes_with_its_keys(tmp_path):
    with running("serve", tmp_path) as server:
        games = [
            server.host(auction_header()),
            server.host(wizard_header()),
            server.host(wizard_header(mode="dealt")),
        ]
        games[0].post(0, "/actions", act(0, "bid", power=9), Idempotency_Key="once")
        games[1].play(place(0, "b1", "EW"))
        games[2].play(act(0, "redraw"))
        before = [game.view(seat) for game in games for seat in game.keys]
        server.process.kill()
    with running("serve", tmp_path) as server:
        for game in games:
            game.client = server
        assert games[0].post(0, "/actions", act(0, "bid", power=9), Idempotency_Key="once").status_code == 200
        assert [game.view(seat) for game in games for seat in game.keys] == before
        games[0].play(act(1, "bid", power=4))
    stored = b"".join(path.read_bytes() for path in tmp_path.glob("journal*"))
    assert games[0].keys[0].encode() not in stored


def test_bids_sent_at_the_same_moment_all_count(tmp_path):
    with running("serve", tmp_path) as server, ThreadPoolExecutor(4) as pool:
        for _ in range(10):
            game = server.host(auction_header(("text", "seventeen", "refuse", "rebid", "usurp")))
            game.play(act(4, "keep"), act(0, "bid", power=4))
            barrier = threading.Barrier(4)

            def send(bid, game=game, barrier=barrier):
                barrier.wait()
                game.play(bid)

            list(pool.map(send, bids((1, 5), (2, 6), (3, 7), (4, 8))))
            assert [game.view(seat)["auctions"][0]["bids"][seat] for seat in range(5)] == [4, 5, 6, 7, 8]


def test_sigterm_ends_open_streams_and_exits_cleanly(tmp_path):
    with running("serve", tmp_path) as server:
        game = server.host(wizard_header())
        with server.open("GET", f"/api/games/{game.id}/events", None, bearer(game.keys[0])) as stream:
            assert json.loads(stream.readline().removeprefix(b"data: ")) == game.view(0)
            server.process.terminate()
            assert set(stream.read()) <= set(b":\n")
        assert server.process.wait() == 0


def test_a_body_past_the_limit_is_refused_without_waiting_for_it(tmp_path):
    with running("serve", tmp_path) as server:
        assert server.request("POST", "/api/games", b"", {"Content-Length": str(10**10)}).status_code == 413
        chunks = iter([json.dumps(wizard_header()).encode(), b" " * 64_000])
        assert server.request("POST", "/api/games", chunks, bearer(server.host_key)).status_code == 413


def test_a_port_or_a_data_folder_in_use_is_explained(tmp_path):
    with running("serve", tmp_path / "a") as server:
        same_port = run(
            "serve", "--host", "127.0.0.1", "--port", server.port, "--data", tmp_path / "b", *NO_HARDWARE
        )
        same_folder = run("serve", "--host", "127.0.0.1", "--port", 0, "--data", tmp_path / "a", timeout=60)
    assert (same_port.returncode, same_folder.returncode) == (2, 2)
    assert "--port" in same_port.stderr
    assert "Another cloudtable is using" in same_folder.stderr


@pytest.mark.parametrize("trouble", ["damaged", "newer"])
def test_a_journal_that_cannot_be_used_is_left_alone(tmp_path, trouble):
    journal = tmp_path / "journal.sqlite3"
    if trouble == "damaged":
        journal.write_bytes(b"not a database" * 99)
    else:
        sqlite3.connect(journal).execute("PRAGMA user_version = 99").connection.close()
    before = journal.read_bytes()
    result = run("serve", "--host", "127.0.0.1", "--port", 0, "--data", tmp_path)
    assert (result.returncode, journal.read_bytes()) == (2, before)
    assert "left as it is" in result.stderr


def test_serving_and_ruling_need_neither_posix_nor_a_camera():
    program = "import sys, companion.cli.main, companion.cli.serving; print(*sys.modules)"
    loaded = run("-c", program, command=sys.executable).stdout.split()
    assert "tornado" in loaded
    assert not {"cv2", "gpiozero", "companion.sim"} & set(loaded)
