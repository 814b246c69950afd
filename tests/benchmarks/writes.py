"""Measures what a simulated table writes in five minutes, with an untouched game and a phone following it."""

import re
import socket
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.crowd import stream
from tests.support.filmed import whole_table
from tests.support.games import wizard_header

SETTLING_SECONDS, IDLE_SECONDS = 10, 300


def written(server, data):
    """Returns the bytes sent to storage, the calls of write() on anything, and each file's time and size."""
    counters = dict(re.findall(r"(\w+): (\d+)", Path(f"/proc/{server.process.pid}/io").read_text()))
    files = {(path, path.stat().st_mtime_ns, path.stat().st_size) for path in data.rglob("*")}
    return int(counters["write_bytes"]), int(counters["syscw"]), files


def main():
    with TemporaryDirectory() as scratch, socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        folder = Path(scratch)
        systemd.bind(str(folder / "notify"))
        watched = {"NOTIFY_SOCKET": str(folder / "notify"), "WATCHDOG_USEC": "30000000"}
        with whole_table(folder, camera=True, **watched) as server:
            phone = stream(server.port, server.host(wizard_header(sensors=True)), 0)
            time.sleep(SETTLING_SECONDS)
            before, ends_at, beats = written(server, folder / "data"), time.monotonic() + IDLE_SECONDS, 0
            while time.monotonic() < ends_at:
                beats += systemd.recv(100) == b"WATCHDOG=1"
                assert phone.recv(1 << 16)
            after = written(server, folder / "data")
    print(
        f"idle for {IDLE_SECONDS} s and {beats} heartbeats: {after[0] - before[0]} bytes to storage, "
        f"{after[1] - before[1]} calls of write, {len(after[2] - before[2])} files changed"
    )
