"""Wires a simulated table to the real sensing chain."""

from collections.abc import Iterator
from contextlib import contextmanager

from companion.games.wizard.edition import Edition, default_edition
from companion.kit.raster import face_picture
from companion.sensing.loop import SensingLoop
from companion.sensing.observer import Observer
from companion.sensing.readers import ReaderBoard
from companion.sim.camera import CORNERS, TableCamera
from companion.sim.demo import Demo
from companion.sim.readers import Firmware, serial_port
from companion.sim.table import Table, tagged_deck
from companion.table.rooms import Rooms
from vision.grid import Grid


@contextmanager
def simulated_table(rooms: Rooms, edition: Edition | None = None) -> Iterator[Demo]:
    """The sensors are told what a host would tell them: the port, the deck's tags and the board's corners."""
    edition = edition or default_edition()
    table = Table(edition)
    camera = TableCamera(table)
    demo = Demo(rooms, table, camera)
    grid = Grid(*edition.map.size, CORNERS)
    observer = Observer(tagged_deck(edition), camera, grid, face_picture)
    with serial_port(Firmware(table)) as port:
        loop = SensingLoop(rooms, ReaderBoard(port), observer)
        with loop.running():
            loop.ready.wait(timeout=10)
            try:
                yield demo
            finally:
                demo.stop_example()
