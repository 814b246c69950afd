"""What the camera costs on one core, with 1080p frames."""

import time
from statistics import median

import numpy as np

from companion.games.wizard.edition import default_edition
from companion.games.wizard.map import column_and_row
from companion.sensing.background import background
from companion.sensing.camera.art import Art
from companion.sensing.camera.eye import Eye
from companion.sensing.camera.feeds import UsbCamera
from companion.sensing.rig import POLL_SECONDS
from companion.table.database import Database
from companion.table.equipment import Equipment
from tests.support.frames import SPACES, Conditions, laid_out, paper_kit, photograph, random_cards
from tests.support.usb import UsbDevice, plugged_in
from vision.locate import locate

BOARDS, IDLE_SECONDS = 12, 20


def timed(work, *arguments):
    began = time.process_time()
    work(*arguments)
    return 1000 * (time.process_time() - began)


def full_board(seed):
    """Every space has a card, and a quarter of them have sheets."""
    chance = np.random.default_rng(seed)
    cards = {}
    while len(cards) < len(SPACES):
        cards = random_cards(chance, len(SPACES), card_side=129, most_off_centre=0.05)
    return laid_out(paper_kit(), cards, chance), cards, Conditions.random(chance)


def main():
    art, boards, cards = Art(default_edition(), (), colourless=False), [], []

    def read_board(frame):
        grid = locate(frame, 7, 7).grid
        for square in SPACES:
            art.reader.read(grid.patch(frame, *column_and_row(square)), blanks=art.blanks[square])

    def confirm(frame, grid, square, name):
        art.reader.read(grid.patch(frame, *column_and_row(square)), name)

    for seed in range(BOARDS):
        table, laid, conditions = full_board(30_000 + seed)
        frame = photograph(table, conditions)
        boards.append(timed(read_board, frame))
        grid = locate(frame, 7, 7).grid
        cards += [timed(confirm, frame, grid, square, card.face.name) for square, card in laid.items()]
    print(f"one card, named: median {median(cards):.1f} ms, 95% within {np.percentile(cards, 95):.1f} ms")
    print(f"a full board, found and read: median {median(boards):.0f} ms; the first {boards[0]:.0f} ms")
    print(f"while nothing moves: {idle_share(table):.1%} of the core")


def idle_share(table):
    """Through the real feed, which decodes MJPG from a device that sends 30 frames a second."""
    device = UsbDevice(
        [photograph(table, Conditions(noise=4, seed=0, quality=quality)) for quality in (84, 85, 86)]
    )
    feed = UsbCamera(0)
    eye = Eye(feed, Equipment(Database(None)))

    def run(seconds):
        end = time.monotonic() + seconds
        while (now := time.monotonic()) < end:
            eye.look(default_edition(), now)
            eye.glances()
            time.sleep(POLL_SECONDS)

    with plugged_in(device), background("camera", feed.run):
        run(5)
        assert sum(glance.face is not None for glance in eye.glances().values()) == len(SPACES)
        return timed(run, IDLE_SECONDS) / 1000 / IDLE_SECONDS
