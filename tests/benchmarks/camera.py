"""Measures what the camera costs on one core, with 1080p frames."""

import time
from statistics import median

import numpy as np

from companion.background import background
from companion.devices.cameras import UsbCamera
from companion.devices.devices import Devices
from companion.games.wizard.following.board_model import EditionModel
from companion.games.wizard.rules.edition import default_edition
from companion.squares import column_and_row
from companion.storage.calibration import Calibration
from companion.storage.database import Database
from companion.tracking.square_tracker import SquareTracker
from companion.tracking.status import Focus
from companion.tracking.tracker import POLL_SECONDS
from tests.benchmarks.rendered import kit_readers
from tests.support.frames import SPACES, Conditions, laid_out, paper_kit, photograph, random_cards
from tests.support.usb import UsbDevice, plugged_in
from vision.locate import locate

BOARDS, IDLE_SECONDS = 12, 20


def timed(work, *arguments):
    began = time.process_time()
    work(*arguments)
    return 1000 * (time.process_time() - began)


def full_board(seed):
    """Lays a card on every space, and sheets on a quarter of them."""
    chance = np.random.default_rng(seed)
    cards = {}
    while len(cards) < len(SPACES):
        cards = random_cards(chance, len(SPACES), card_side=129, most_off_centre=0.05)
    return laid_out(paper_kit(), cards, chance), cards, Conditions.random(chance)


def main():
    def read_board(reader, frame):
        reader.read(frame, locate(frame, 7, 7).grid, dict.fromkeys(map(column_and_row, SPACES)))

    tables = [full_board(30_000 + seed) for seed in range(BOARDS)]
    for name, reader in kit_readers().items():
        boards, cards = [], []
        for table, laid, conditions in tables:
            frame = photograph(table, conditions)
            boards.append(timed(read_board, reader, frame))
            grid = locate(frame, 7, 7).grid
            cards += [
                timed(reader.read, frame, grid, {column_and_row(at): it.face.name}) for at, it in laid.items()
            ]
        print(f"{name}, a named card: median {median(cards):.1f} ms, 95% in {np.percentile(cards, 95):.1f}")
        print(f"{name}, a full board: median {median(boards):.0f} ms; the first {boards[0]:.0f} ms")
    print(f"while nothing moves: {idle_share(tables[-1][0]):.1%} of the core")


def idle_share(table):
    """Returns the share of a core that a still board costs, through the real MJPG feed at 30 frames/s."""
    device = UsbDevice(
        [photograph(table, Conditions(noise=4, seed=0, quality=quality)) for quality in (84, 85, 86)]
    )
    feed = UsbCamera(0)
    tracker, focus = (
        SquareTracker(Devices(camera=feed), Calibration(Database(None))),
        Focus(EditionModel(default_edition())),
    )

    def run(seconds):
        end = time.monotonic() + seconds
        while (now := time.monotonic()) < end:
            status = tracker.update(focus, now)
            time.sleep(POLL_SECONDS)
        return status

    with plugged_in(device), background("camera", feed.run):
        assert sum(state.content == "card" for state in run(5).squares.at_rest.values()) == len(SPACES)
        return timed(run, IDLE_SECONDS) / 1000 / IDLE_SECONDS
