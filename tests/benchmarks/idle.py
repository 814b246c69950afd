"""Measures the processor time that sensing takes while a game lies untouched on a board with no camera."""

import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from companion.games.registry import GAMES
from companion.hosting.rooms import Rooms
from companion.tracking.tracker import POLL_SECONDS
from tests.support.boards import SPACES, PythonFirmware, ntag
from tests.support.games import wizard_header
from tests.support.rigs import rigged

STEPS = 2000


def main():
    with (
        TemporaryDirectory() as folder,
        closing(Rooms(Path(folder), GAMES)) as rooms,
        rigged(rooms, PythonFirmware(SPACES)) as table,
    ):
        for number, square in enumerate(SPACES[:15]):
            table.board.lay(square, ntag(number))
            table.box.change_tags({ntag(number): "cross"})
        table.run(1)
        rooms.create(wizard_header(sensors=True, table_screen=True))
        table.run(1)
        table.devices.board.poll = lambda now: None  # so that the simulated board's own work is left out
        began = time.process_time()
        for _ in range(STEPS):
            table.tracker.step(table.now)
        each = (time.process_time() - began) / STEPS
    print(f"15 cards down: {1000 * each:.2f} ms a step, or {each / POLL_SECONDS:.1%} of one core")
