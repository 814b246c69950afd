"""The application in the test's own process, with time under the test's control."""

from companion.editions import Shelf
from companion.sensing.loop import SensingLoop
from companion.sensing.rig import Rig
from companion.table.equipment import Equipment
from companion.table.move_timer import MoveTimer
from companion.web.app import create_app


def client_for(rooms):
    sensors, shelf = SensingLoop(rooms, Rig(Equipment(rooms.database))), Shelf(rooms.host_key_file.parent)
    return create_app(rooms, shelf, sensors, lambda: "http://table.test:8000").test_client()


class MoveClock:
    """Runs the timer of seat moves on simulated seconds."""

    def __init__(self, rooms):
        self.now, self._timer = 0, MoveTimer(rooms)

    def wait(self, seconds):
        self._timer.step(self.now)
        for _ in range(seconds):
            self.now += 1
            self._timer.step(self.now)
