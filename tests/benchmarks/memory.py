"""Measures the server's resident memory over 500 games, and with a camera. The hardware is simulated."""

import re
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.budgets import MEMORY_WITHOUT_A_CAMERA
from tests.support import PROJECT
from tests.support.bytecode import compile_as_installed
from tests.support.crowd import stream
from tests.support.filmed import show, whole_table
from tests.support.games import wizard_header
from tests.support.hosting import bearer
from tests.support.scripts import script

GAMES, EVERY = 500, 100
BOARDS, SECONDS_A_BOARD = 20, 3


def megabytes(pid, field):
    return int(re.search(rf"{field}:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) * 1024 / 1e6


def usage(server):
    """Describes the server's memory, and apart from it that of the processes that it has started."""
    pid = server.process.pid
    children = (
        it for path in Path(f"/proc/{pid}/task").glob("*/children") for it in path.read_text().split()
    )
    return (
        f"{megabytes(pid, 'VmRSS'):.1f} MB, and at most {megabytes(pid, 'VmHWM'):.1f} MB"
        f" (its child processes: {sum(megabytes(child, 'VmRSS') for child in children):.1f} MB)"
    )


def play(server, header, actions):
    """Plays a game while each seat and the table screen follow it."""
    game = server.host(header)
    for path in (
        "/",
        "/text/en.json",
        "/text/ja.json",
        f"/join/{game.code}/qr.svg",
        "/art/card/tee-star.svg",
    ):
        assert server.get(path).status_code == 200
    streams = [stream(server.port, game, seat) for seat in game.keys]
    for action in actions:
        game.play(action)
        for client in streams:
            client.recv(1 << 16)
    for client in streams:
        client.close()


def load_every_file(server):
    web = PROJECT / "companion" / "web"
    for path in (web / "static").rglob("*.*"):
        assert server.get(f"/{path.relative_to(web)}", {"Accept-Encoding": "gzip"}).status_code == 200


def without_a_camera(folder):
    with whole_table(folder, camera=False) as server:
        print(f"no camera, at the start: {usage(server)}", flush=True)
        load_every_file(server)
        for number in range(1, GAMES + 1):
            play(server, *script(number))
            if number % EVERY == 0:
                print(f"no camera, after {number} games: {usage(server)}", flush=True)
        print(
            f"no camera, the peak: {MEMORY_WITHOUT_A_CAMERA.verdict(megabytes(server.process.pid, 'VmHWM'))}"
        )


def with_a_camera(folder):
    with whole_table(folder, camera=True) as server:
        print(f"camera, at the start: {usage(server)}", flush=True)
        load_every_file(server)
        for number in range(1, BOARDS + 1):
            server.host(wizard_header(sensors=True))
            show(folder, cards=44, seed=number)
            time.sleep(SECONDS_A_BOARD)
            assert server.get("/camera/board.jpg", bearer(server.host_key)).status_code == 200
            for seed in range(5 * number, 5 * number + 5):
                play(server, *script(seed))
            if number % 5 == 0:
                print(
                    f"camera, after {number} full boards and {5 * number} games: {usage(server)}",
                    flush=True,
                )


def main():
    compile_as_installed()
    for measure in (without_a_camera, with_a_camera):
        with TemporaryDirectory() as folder:
            measure(Path(folder))
