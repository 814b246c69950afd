"""This module runs the application in the test's own process, with time under the test's control."""

from companion.cli.assembly import Companion
from companion.config import Config
from companion.devices.devices import Devices
from companion.games.wizard.editions import EditionStore
from companion.hosting.move_timer import MoveTimer
from companion.setup.phone.decoding import DecodeJpeg
from companion.storage.calibration import Calibration
from companion.web.server import Server


def assembled(rooms, devices=None, calibration=None):
    editions = EditionStore(rooms.host_key_file.parent)
    return Companion(rooms, editions, devices or Devices(), calibration or Calibration(rooms.database))


def stepped(companion, clock=lambda: 0):
    """Lets routes work with no tracker thread: each command has a round of its own, at the test's time."""
    tracker = companion.tracker

    def call(command):
        future = tracker.submit(command)
        tracker.step(clock())
        return future.result()

    tracker.call = call
    companion.phone.camera.clock, companion.phone.decode = clock, DecodeJpeg.run
    return companion


def client_for(rooms, companion=None):
    addresses = (lambda: "http://table.test:8000", lambda: "https://table.test:8443")
    return (companion or stepped(assembled(rooms))).app(*addresses).test_client()


def server_for(rooms, companion=None, config=None):
    config = (config or Config()).listening_on("127.0.0.1", 0)
    return Server(config, rooms, (companion or stepped(assembled(rooms))).app)


class MoveClock:
    """Runs the timer of seat moves on simulated seconds."""

    def __init__(self, rooms):
        self.now, self._timer = 0, MoveTimer(rooms)

    def wait(self, seconds):
        self._timer.step(self.now)
        for _ in range(seconds):
            self.now += 1
            self._timer.step(self.now)
