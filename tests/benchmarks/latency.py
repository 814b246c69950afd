"""Times a card from rest to the ruling on a phone, in real time, with the real firmware and one field."""

import json
import time
from contextlib import ExitStack, closing
from itertools import islice
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from types import SimpleNamespace

from companion.background import background
from companion.devices.devices import Devices
from companion.devices.reader_board import ReaderBoard
from companion.games.registry import GAMES
from companion.games.wizard.rules.cards import SHAPES, Face
from companion.games.wizard.rules.edition import default_edition
from companion.hosting.rooms import Rooms
from companion.sim.camera import TableCamera
from companion.sim.port import serial_port
from companion.sim.table import Arm, SimulatedTable, tagged_deck
from companion.storage.calibration import Calibration
from tests.support.boards import SPACES
from tests.support.boxes import default_box
from tests.support.chips import RealFirmware
from tests.support.games import act, wizard_header
from tests.support.hosting import Running, bearer
from tests.support.in_process import assembled, server_for

CARDS, HAND_SECONDS = 21, 0.2
SQUARE, FACE = "b1", Face("cross")


def serving(own, with_camera):
    data, edition = Path(own(TemporaryDirectory())), default_edition()
    rooms, table, firmware = (
        own(closing(Rooms(data, GAMES))),
        SimulatedTable(edition),
        own(closing(RealFirmware(SPACES))),
    )
    calibration = Calibration(rooms.database)
    default_box(calibration).change_tags({uid: face.name for uid, face in tagged_deck(edition).items()})
    readers = own(closing(ReaderBoard([own(serial_port(firmware))])))
    companion = assembled(
        rooms, Devices(readers, camera=TableCamera(table) if with_camera else None), calibration
    )
    server = server_for(rooms, companion)
    own(server.running())
    own(background("tracker", companion.tracker.run))
    client = Running(None, int(server.address().rpartition(":")[2]), data, "")
    return SimpleNamespace(table=table, firmware=firmware, client=client)


def lay(bench, square, face):
    bench.table.lay(square, face, 0)
    bench.firmware.lay(square, bench.table.stacks[square][0].uid)


def game_with(bench, down):
    faces = [face for face in default_edition().deck.elements() if face != FACE]
    cards = dict(zip([square for square in reversed(SPACES) if square != SQUARE][:down], faces, strict=False))
    for square, face in cards.items():
        lay(bench, square, face)
    game = bench.client.host(wizard_header(sensors=True))
    entered = {at: {"roads": SHAPES[face.shape], "marks": face.marks} for at, face in cards.items()}
    game.post(0, "/motions", act(0, "correct", cards=entered))
    game.post(1, "/motions", act(1, "consent", agree=True))
    time.sleep(4)
    assert (len(game.view()["cards"]), game.view()["notices"]) == (down, [])
    return game


def one_card(bench, game, chance):
    with bench.client.open("GET", f"/api/games/{game.id}/events", None, bearer(game.keys[1])) as stream:
        bench.table.arm = Arm(-3 + 1j, 1.5 + 0.5j)
        time.sleep(chance.uniform(0.2, 0.7))  # so that it lands anywhere in the sweep
        lay(bench, SQUARE, FACE)
        began = time.perf_counter()
        time.sleep(HAND_SECONDS)
        bench.table.arm = None
        next(
            line
            for line in islice(stream, 20)
            if line.startswith(b"data:") and SQUARE in json.loads(line[5:])["cards"]
        )
        span = 1000 * (time.perf_counter() - began)
    game.post(0, "/motions", act(0, "take-back"))
    bench.table.lift(SQUARE)
    bench.firmware.clear(SQUARE)
    time.sleep(1.5)
    return span


def main():
    for with_camera in (True, False):
        for down in (15, len(SPACES) - 1):
            with ExitStack() as stack:
                bench, chance = serving(stack.enter_context, with_camera), Random(0)
                game = game_with(bench, down)
                spans = [one_card(bench, game, chance) for _ in range(CARDS)]
            senses = "readers and camera" if with_camera else "readers alone"
            print(
                f"simulated, {senses}, {down} down: median {median(spans):.0f} ms, worst {max(spans):.0f} ms"
            )
