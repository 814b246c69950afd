"""The application in the test's own process, with time under the test's control."""

from companion.config import Config
from companion.games.wizard.editions import EditionStore
from companion.hosting.move_timer import MoveTimer
from companion.sensing.loop import SensingLoop
from companion.sensing.rig import Rig
from companion.storage.calibration import Calibration
from companion.web.app import create_app
from companion.web.server import Server


def app_for(rooms, sensors=None, address=lambda: "http://table.test:8000"):
    sensors = sensors or SensingLoop(rooms, Rig(Calibration(rooms.database)))
    return create_app(rooms, EditionStore(rooms.host_key_file.parent), sensors, address)


def client_for(rooms):
    return app_for(rooms).test_client()


def server_for(rooms, sensors=None, config=None):
    config = (config or Config()).listening_on("127.0.0.1", 0)
    return Server(config, rooms.watchers, lambda address: app_for(rooms, sensors, address))


class MoveClock:
    """Runs the timer of seat moves on simulated seconds."""

    def __init__(self, rooms):
        self.now, self._timer = 0, MoveTimer(rooms)

    def wait(self, seconds):
        self._timer.step(self.now)
        for _ in range(seconds):
            self.now += 1
            self._timer.step(self.now)
