"""What systemd sees of the real server."""

import os
import re
import select
import socket
import subprocess
from http.client import HTTPException

from tests.support import PROJECT
from tests.support import puppet as deeds
from tests.support.games import auction_header
from tests.support.hosting import bearer
from tests.support.puppet import puppet
from tests.support.waiting import until

UNIT = (PROJECT / "systemd" / "cloudtable.service").read_text(encoding="utf-8")


def setting(key):
    return re.search(rf"(?m)^{key}=(.*)", UNIT)[1]


def heard(systemd):
    return [systemd.recv(100) for _ in iter(lambda: select.select([systemd], [], [], 0)[0], [])]


def test_it_reports_ready_then_alive_unless_stuck_then_stopping(tmp_path):
    log, name = tmp_path / "log", f"cloudtable-test-{os.getpid()}"
    env = {**os.environ, "NOTIFY_SOCKET": f"@{name}", "WATCHDOG_USEC": "400000"}
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd, log.open("w") as errors:
        systemd.bind(f"\0{name}")
        systemd.settimeout(30)
        with puppet(tmp_path, env, stderr=errors) as server:
            assert systemd.recv(100) == b"READY=1"
            assert server.get("/api/info").status_code == 200
            for jam, part in ((deeds.jam_the_tracker, "tracker"), (deeds.jam_the_server, "server")):
                assert systemd.recv(100) == b"WATCHDOG=1"
                server.do(jam)
                until(lambda part=part: f"Not answering: the {part}" in log.read_text())
                heard(systemd)
                assert not select.select([systemd], [], [], 0.5)[0]
                server.do(deeds.free)
            assert systemd.recv(100) == b"WATCHDOG=1"
        assert (heard(systemd)[-1], server.process.returncode) == (b"STOPPING=1", 0)


def after_stopping(status, folder):
    """What the unit's ExecStopPost asks of systemctl."""
    (folder / "systemctl").write_text('#!/bin/sh\necho "$@"\n')
    (folder / "systemctl").chmod(0o755)
    command = setting("ExecStopPost").removeprefix("+").replace("$$", "$")
    env = {"PATH": str(folder), "EXIT_STATUS": str(status)}
    return subprocess.run(command, shell=True, env=env, capture_output=True, text=True, check=True).stdout


def test_a_long_press_closes_the_journal_and_the_service_powers_off(tmp_path):
    with puppet(tmp_path, os.environ) as server:
        server.host(auction_header())
        server.do(deeds.hold_for_long)
        status = server.process.wait(30)
    assert not (tmp_path / "data" / "journal.sqlite3-wal").exists()
    assert setting("SuccessExitStatus") == setting("RestartPreventExitStatus") == str(status)
    assert after_stopping(status, tmp_path) == "--no-block poweroff\n"
    assert [after_stopping(other, tmp_path) for other in (0, 1, 2, "ABRT")] == [""] * 4


def breaks_off(game):
    try:
        with game.client.open("GET", f"/api/games/{game.id}/events", None, bearer(game.keys[0])) as stream:
            stream.read(1)
    except HTTPException:
        return True
    return False


def test_a_fault_is_logged_without_a_key_a_code_or_a_secret(tmp_path):
    with (tmp_path / "log").open("w") as errors, puppet(tmp_path, os.environ, stderr=errors) as server:
        game = server.host(auction_header())
        server.get(f"/join/{game.code}")
        server.request("GET", "/api/games", None, {"Content-Length": game.keys[0], **bearer(server.host_key)})
        server.do(deeds.fail_in_mid_stream)
        until(lambda: breaks_off(game))
        server.do(deeds.fail_and_quote_the_secrets)
        until(lambda: game.get(0).status_code == 500)
        assert game.get(0).json["key"] == "http.other"
        server.process.terminate()
        printed = server.printed + server.process.stdout.read()
    log = (tmp_path / "log").read_text()
    assert "GET /api/games/<game> failed" in log
    assert "A connection failed" in log
    assert "KeyError" in log
    for secret in (*game.keys.values(), game.code, "seventeen", "shallow"):
        assert secret not in log + printed
