"""Wires a simulated table to the real sensing chain."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from companion.background import background
from companion.devices.reader_board import ReaderBoard
from companion.games.wizard.rules.edition import Edition, default_edition
from companion.hosting.rooms import Rooms
from companion.sensing.camera.eye import Eye
from companion.sensing.loop import SensingLoop
from companion.sensing.rig import Rig
from companion.sim.camera import TableCamera
from companion.sim.demo import Demo
from companion.sim.port import serial_port
from companion.sim.readers import board_under
from companion.sim.table import SimulatedTable, tagged_deck
from companion.storage.calibration import Calibration
from companion.storage.database import Database


@contextmanager
def simulated_table(rooms: Rooms, edition: Edition | None = None) -> Iterator[tuple[Demo, SensingLoop]]:
    """The sensors are told what a host would tell them: the port, and the deck's tags."""
    edition = edition or default_edition()
    table = SimulatedTable(edition)
    camera = TableCamera(table)
    demo = Demo(rooms, table, camera)
    with (
        closing(Database(None)) as scratch,  # so that a real deck's tags in the same folder are left alone
        serial_port(board_under(table)) as port,
        closing(ReaderBoard([port])) as board,
    ):
        calibration = Calibration(scratch)
        calibration.change_tags({uid: face.name for uid, face in tagged_deck(edition).items()})
        loop = SensingLoop(rooms, Rig(calibration, board, eye=Eye(camera, calibration), edition=edition))
        with background("sensing", loop.run):
            loop.ready.wait(timeout=10)
            try:
                yield demo, loop
            finally:
                demo.stop_example()
