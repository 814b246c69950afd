"""Runs a real server on a simulated table: a reader board, a panel on mock pins and a 1080p camera."""

import os
import sys
from contextlib import closing, contextmanager

import cv2
import numpy as np

from companion.sim.port import serial_port
from tests.support.boards import SPACES, PythonFirmware
from tests.support.frames import Conditions, laid_out, paper_kit, photograph, random_cards
from tests.support.hosting import bearer, running
from tests.support.puppet import MOCK_PINS
from tests.support.waiting import until

_RPICAM_VID = f"""#!{sys.executable}
import itertools, pathlib, sys, time
if "--list-cameras" in sys.argv:
    sys.exit(print("0 : imx708 [4608x2592 10-bit RGGB]"))
for path in itertools.cycle(sorted(pathlib.Path(__file__).parent.glob("*.jpg"))):
    sys.stdout.buffer.write(path.read_bytes())
    sys.stdout.flush()
    time.sleep(1 / 12)
"""


def show(folder, cards, seed):
    """Shows the camera a board with this many cards from now on. No two frames in a row are alike."""
    chance = np.random.default_rng(seed)
    table = laid_out(paper_kit(), random_cards(chance, cards, card_side=129, most_off_centre=0.05), chance)
    frame = photograph(table, Conditions.random(np.random.default_rng(1)))
    for number in range(7):
        noisy = cv2.add(frame, chance.normal(0, 2, frame.shape).astype(np.int8), dtype=cv2.CV_8U)
        (folder / "next").write_bytes(cv2.imencode(".jpg", noisy, [cv2.IMWRITE_JPEG_QUALITY, 85])[1])
        (folder / "next").replace(folder / f"{number}.jpg")


@contextmanager
def whole_table(folder, camera, **env):
    if camera:
        show(folder, cards=0, seed=0)
        (folder / "rpicam-vid").write_text(_RPICAM_VID)
        (folder / "rpicam-vid").chmod(0o755)
    env = {**os.environ, **MOCK_PINS, "PATH": f"{folder}:{os.environ['PATH']}", **env}
    with closing(PythonFirmware(SPACES)) as board, serial_port(board) as port:
        config = folder / "config.toml"
        config.write_text(
            f'board.ports = ["{port}"]\npanel.enabled = true\n' + camera * 'camera.device = "ribbon"'
        )
        with running("serve", folder / "data", flags=("--config", config), env=env) as server:
            key = bearer(server.host_key)
            until(lambda: server.get("/setup/state", key).json["board"])
            until(lambda: not camera or server.get("/camera/state", key).json["found"])
            yield server
